import { FieldError, LIMITS, show } from '../../math/checks.js';
import { isRecord } from '../fields.js';
import { InputError } from '../input-error.js';
import { keepUnknownKeys } from './unknown-keys.js';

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

  /** The values of those keys that are present. The scene checks them. */
  pick<T extends object>(keys: readonly string[]): T {
    const picked: Record<string, unknown> = {};
    for (const key of keys) if (this.values[key] !== undefined) picked[key] = this.values[key];
    if ('data' in picked) this.checkNesting('data', picked.data);
    return picked as T;
  }

  list(key: string): unknown[] {
    const value = this.values[key] ?? [];
    if (!Array.isArray(value)) throw this.error(key, `expected a list, got ${show(value)}`);
    return value;
  }

  child(key: string): Section {
    return new Section(this.values[key] ?? {}, this.placeOf(key), this.warnings);
  }

  children(key: string): Section[] {
    return this.list(key).map(
      (value, i) => new Section(value, this.placeOf(`${key}[${i}]`), this.warnings),
    );
  }

  /** The members of an object whose keys are names. */
  named(key: string): [string, Section][] {
    return Object.entries(this.child(key).values).map(([name, value]) => [
      name,
      new Section(value, this.placeOf(`${key}[${show(name)}]`), this.warnings),
    ]);
  }

  /** Warns of each key that is not `known`, and keeps it with `owner` for saving. */
  keepRest(owner: object, known: readonly string[]): void {
    const rest = Object.entries(this.values).filter(([key]) => !known.includes(key));
    for (const [key, value] of rest) {
      this.checkNesting(key, value);
      if (this.warnings.length < MAX_WARNINGS) {
        this.warnings.push(`${this.placeOf(key)}: unknown key, kept as it is`);
      }
    }
    keepUnknownKeys(owner, rest);
  }

  /** Free-form JSON must stay shallow enough to be saved again. */
  checkNesting(field: string, value: unknown): void {
    let level = [value];
    for (let depth = 0; level.length > 0; depth++) {
      if (depth > LIMITS.nesting) {
        throw this.error(field, `nested more than ${LIMITS.nesting} levels deep`);
      }
      level = level.flatMap((item) =>
        typeof item === 'object' && item ? Object.values(item) : [],
      );
    }
  }

  private placeOf(field: string): string {
    return this.place && field ? `${this.place}.${field}` : this.place || field;
  }
}
