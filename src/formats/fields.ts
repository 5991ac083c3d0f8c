import { isRecord } from '../math/checks.js';
import { InputError, type InputPlace } from './input-error.js';

export interface NumberRule {
  /** The value of a missing field. Without one, the field is required. */
  fallback?: number;
  min?: number;
  max?: number;
}

const DEFAULT_MAGNITUDE = 2 ** 32;

/**
 * Checked access to one object of another tool's file. Numbers and flags may be strings, as XML
 * attributes are, and each error names the object as its author knows it: `layer "Walls": opacity`.
 */
export class Fields {
  readonly values: Readonly<Record<string, unknown>>;

  constructor(
    value: unknown,
    readonly file: string,
    readonly place = '',
  ) {
    if (!isRecord(value)) throw this.error(`expected an object, got ${describe(value)}`);
    this.values = value;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  get(key: string): unknown {
    return (Object.hasOwn(this.values, key) ? this.values[key] : undefined) ?? undefined;
  }

  number(key: string, rule: NumberRule = {}): number {
    return this.numeric(key, rule, 'a number', Number.isFinite);
  }

  integer(key: string, rule: NumberRule = {}): number {
    return this.numeric(key, rule, 'a whole number', Number.isInteger);
  }

  flag(key: string, fallback: boolean): boolean {
    const value = this.get(key) ?? fallback;
    if (value === true || value === 1 || value === '1' || value === 'true') return true;
    if (value === false || value === 0 || value === '0' || value === 'false') return false;
    throw this.mismatch(key, 'true or false');
  }

  string(key: string, fallback?: string): string {
    const value = this.get(key) ?? fallback;
    if (typeof value !== 'string') throw this.mismatch(key, 'a string');
    return value;
  }

  /** One of `choices`; the first if the field is missing or empty. */
  choice<const T extends string>(key: string, choices: readonly T[]): T {
    const value = this.get(key) || choices[0];
    const choice = choices.find((candidate) => candidate === value);
    if (choice === undefined) throw this.mismatch(key, `one of ${choices.join(', ')}`);
    return choice;
  }

  /** An array's items; none if the field is missing. */
  list(key: string): unknown[] {
    const value = this.get(key) ?? [];
    if (!Array.isArray(value)) throw this.mismatch(key, 'an array');
    return value;
  }

  /** An array of objects; none if the field is missing. */
  children(key: string): Fields[] {
    return this.list(key).map((item, index) => this.within(item, `${key}[${index}]`));
  }

  /** A nested object; an empty one if the field is missing. */
  child(key: string): Fields {
    return this.within(this.get(key) ?? {}, key);
  }

  /** Another object, whose errors name it as a part of this one. */
  within(value: unknown, name: string): Fields {
    return new Fields(value, this.file, this.at(name).place);
  }

  at(key = ''): InputPlace {
    return { file: this.file, place: [this.place, key].filter(Boolean).join(': ') || undefined };
  }

  error(reason: string, key?: string): InputError {
    return new InputError(reason, this.at(key));
  }

  mismatch(key: string, expected: string): InputError {
    return this.error(`expected ${expected}, got ${describe(this.get(key))}`, key);
  }

  private numeric(
    key: string,
    { fallback, min = -DEFAULT_MAGNITUDE, max = DEFAULT_MAGNITUDE }: NumberRule,
    kind: string,
    isKind: (value: number) => boolean,
  ): number {
    const raw = this.get(key);
    if (raw === undefined && fallback !== undefined) return fallback;
    const value = typeof raw === 'string' && raw.trim() !== '' ? Number(raw) : raw;
    if (typeof value !== 'number' || !isKind(value)) throw this.mismatch(key, kind);
    if (value < min) throw this.mismatch(key, `${min} or more`);
    if (value > max) throw this.mismatch(key, `${max} or less`);
    return value;
  }
}

/** A value as an error message shows it: short, and on one line. */
export function describe(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (Array.isArray(value)) return 'an array';
  if (isRecord(value)) return 'an object';
  const text = JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}
