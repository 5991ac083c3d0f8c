import { checkList, FieldError, isRecord, show } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { AnyChecks, Check, Rule } from '../../math/rules.js';
import { checkData } from '../../scene/fields/data.js';
import { InputError } from '../input-error.js';
import { keepUnknownKeys } from './saved-form.js';

/** Past this many, further unknown keys are kept without a warning each. */
const MAX_WARNINGS = 100;

/** One JSON object of a scene file, which knows its place in that file. */
export class Section {
  readonly values: Readonly<Record<string, unknown>>;
  private readonly place: string;
  private readonly warnings: string[];

  constructor(value: unknown, place: string, warnings: string[]) {
    this.place = place;
    this.warnings = warnings;
    if (!isRecord(value)) throw this.error('', `expected an object, got ${show(value)}`);
    this.values = value;
  }

  error(field: string, reason: string): InputError {
    return new InputError(reason, { place: this.placeOf(field) || undefined });
  }

  /** Runs a call into the scene, and reports a bad value at its place in the file. */
  attempt<T>(call: () => T, fieldOf = (field: string): string => field): T {
    try {
      return call();
    } catch (error) {
      throw error instanceof FieldError ? this.error(fieldOf(error.field), error.reason) : error;
    }
  }

  /** The values that are present, without unknown keys at any depth. The scene checks them. */
  pick<T extends object>(checks: AnyChecks): T {
    return this.attempt(() => knownKeys('', this.values, checks)) as T;
  }

  /** One value, checked; `undefined` if it is absent. */
  get<T>(key: string, check: Check<T>): T | undefined {
    const value = this.values[key];
    if (value === undefined) return undefined;
    return this.attempt(() => check(key, knownPart(key, value, check)));
  }

  list(key: string): unknown[] {
    return this.attempt(() => checkList(key, this.values[key] ?? [], 0, Infinity));
  }

  child(key: string): Section {
    return this.within(key, this.values[key] ?? {});
  }

  children(key: string): Section[] {
    return Array.from(this.list(key), (value, i) => this.within(`${key}[${i}]`, value));
  }

  /** Another object, whose errors name it as a part of this one. */
  within(field: string, value: unknown): Section {
    return new Section(value, this.placeOf(field), this.warnings);
  }

  /**
   * Warns of each key that `checks` lacks, and keeps it with `owner` for saving. Those of a nested
   * object stay with the scene's copy of that object, which `copies` holds under the same key.
   */
  keepRest(owner: object, checks: AnyChecks, copies: object = owner): void {
    const rest = Object.entries(this.values).filter(([key]) => !Object.hasOwn(checks, key));
    for (const [key, value] of rest) this.attempt(() => checkData(key, value));
    for (const [key] of rest.slice(0, Math.max(0, MAX_WARNINGS - this.warnings.length))) {
      this.warnings.push(`${this.placeOf(key)}: unknown key, kept as it is`);
    }
    keepUnknownKeys(owner, rest);
    this.keepNestedRest(checks, copies);
  }

  /** As `keepRest`, for nested objects alone. */
  keepNestedRest(checks: AnyChecks, copies: object): void {
    for (const [key, value] of Object.entries(this.values)) {
      if (typeof value !== 'object' || !Object.hasOwn(checks, key)) continue;
      if (holdsRecords(checks[key]))
        this.keepNested(key, value, checks[key], Reflect.get(copies, key));
    }
  }

  private keepNested(field: string, value: unknown, check: Check<unknown>, copy: unknown): void {
    const rule = ruleOf(check);
    if (rule?.is === 'record' && isRecord(value) && isRecord(copy)) {
      this.within(field, value).keepRest(copy, rule.of);
    } else if (rule?.is === 'table' && isRecord(value) && isRecord(copy)) {
      for (const [key, item] of Object.entries(value)) {
        this.keepNested(`${field}[${JSON.stringify(key)}]`, item, rule.of, copy[key]);
      }
    } else if (rule?.is === 'list' && Array.isArray(value) && Array.isArray(copy)) {
      value.forEach((item, i) => this.keepNested(`${field}[${i}]`, item, rule.of, copy[i]));
    }
  }

  private placeOf(field: string): string {
    return this.place && field ? `${this.place}.${field}` : this.place || field;
  }
}

function withoutNull(check: Check<unknown>): Check<unknown> {
  return check.rule?.is === 'nullable' ? check.rule.of : check;
}

/** The rule for a value that is a list or an object. */
function ruleOf(check: Check<unknown>): Rule | undefined {
  const { rule } = withoutNull(check);
  return rule?.is === 'either' ? rule.list.rule : rule;
}

/** Whether a value that passes is an object with known keys, or a list or a table of them. */
function holdsRecords(check: Check<unknown>): boolean {
  const rule = ruleOf(check);
  return (
    rule?.is === 'record' ||
    ((rule?.is === 'list' || rule?.is === 'table') && holdsRecords(rule.of))
  );
}

function knownKeys(within: string, values: Record<string, unknown>, checks: AnyChecks): object {
  const known: Record<string, unknown> = {};
  for (const key of Object.keys(values)) {
    if (!Object.hasOwn(checks, key) || values[key] === undefined) continue;
    known[key] = knownPart(within + key, values[key], checks[key]);
  }
  return known;
}

/** A file's value as the scene takes it. */
export function knownPart(field: string, value: unknown, check: Check<unknown>): unknown {
  // JSON has no hexadecimal, so a number in place of a colour is a slip.
  if (typeof value === 'number' && withoutNull(check) === checkColor) {
    throw new FieldError(field, `expected a colour such as "#406040", got ${value}`);
  }
  const rule = ruleOf(check);
  if (rule?.is === 'record' && isRecord(value)) return knownKeys(`${field}.`, value, rule.of);
  if (rule?.is === 'table' && isRecord(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        knownPart(`${field}[${JSON.stringify(key)}]`, item, rule.of),
      ]),
    );
  }
  if (rule?.is !== 'list' || !Array.isArray(value)) return value;
  return value.map((item, i) => knownPart(`${field}[${i}]`, item, rule.of));
}
