import { checkChoice, checkInteger, checkList, checkNumber, checkObject } from './checks.js';
import { checkPositive, isRecord } from './checks.js';
import { checkSpelling } from './keys.js';

/** What a check was built from. The reader of scene files and their JSON Schema follow it. */
export type Rule =
  | { is: 'number' | 'integer' | 'positive'; min: number; max: number }
  | { is: 'choice'; choices: readonly unknown[] }
  | { is: 'nullable'; of: Check<unknown> }
  | { is: 'either'; one: Check<unknown>; list: Check<unknown> }
  | { is: 'list'; of: Check<unknown>; min: number; max: number }
  | { is: 'tuple'; of: readonly Check<unknown>[]; min: number }
  | { is: 'record'; of: AnyChecks; required?: readonly string[]; defaults?: object }
  | { is: 'table'; of: Check<unknown> };

/** Returns a checked copy of a value, or throws a `FieldError`. */
export type Check<T> = ((field: string, value: unknown) => T) & { rule?: Rule };
export type Checks<T> = { readonly [Key in keyof T]-?: Check<T[Key]> };
export type AnyChecks = Readonly<Record<string, Check<unknown>>>;

export function ruled<T>(rule: Rule, check: Check<T>): Check<T> {
  check.rule = rule;
  return check;
}

export function numberIn(min: number, max: number): Check<number> {
  return ruled({ is: 'number', min, max }, (field, value) => checkNumber(field, value, min, max));
}

export function integerIn(min: number, max: number): Check<number> {
  return ruled({ is: 'integer', min, max }, (field, value) => checkInteger(field, value, min, max));
}

export function positiveUpTo(max: number): Check<number> {
  return ruled({ is: 'positive', min: 0, max }, (field, value) => checkPositive(field, value, max));
}

/** How far past its end a tween may swing. An elastic one goes 0.37 past. */
const OVERSHOOT = 0.5;

/** As `numberIn`, but a value a little out of range counts as the end of the range. */
export function tweenedIn(min: number, max: number): Check<number> {
  return ruled({ is: 'number', min, max }, (field, value) =>
    typeof value === 'number' && value > min - OVERSHOOT && value < max + OVERSHOOT
      ? Math.min(max, Math.max(min, value))
      : checkNumber(field, value, min, max),
  );
}

export function oneOf<const T extends string | number | boolean>(choices: readonly T[]): Check<T> {
  return ruled({ is: 'choice', choices }, (field, value) => checkChoice(field, value, choices));
}

export function orNull<T>(of: Check<T>): Check<T | null> {
  return ruled({ is: 'nullable', of }, (field, value) =>
    value === null ? null : of(field, value),
  );
}

/** One plain value, or else a list or an object. */
export function oneOrList<A, B>(one: Check<A>, list: Check<B>): Check<A | B> {
  return ruled<A | B>({ is: 'either', one, list }, (field, value) =>
    (typeof value === 'object' ? list : one)(field, value),
  );
}

export function listOf<T>(of: Check<T>, min = 0, max = Infinity): Check<T[]> {
  return ruled({ is: 'list', of, min, max }, (field, value) =>
    Array.from(checkList(field, value, min, max), (item, i) => of(`${field}[${i}]`, item)),
  );
}

/** A list with a check for each place. Those past the first `min` may be left out. */
export function tupleOf<T extends readonly unknown[]>(
  of: readonly Check<T[number]>[],
  min = of.length,
): Check<T> {
  return ruled({ is: 'tuple', of, min }, (field, value) => {
    const items = checkList(field, value, min, of.length);
    return checkEach(of, min, items, (i) => `${field}[${i}]`) as readonly unknown[] as T;
  });
}

function checkEach<T>(
  of: readonly Check<T>[],
  min: number,
  items: unknown[],
  fieldOf: (i: number) => string,
): T[] {
  let count = of.length;
  while (count > min && items[count - 1] === undefined) count--;
  const checked = new Array<T>(count);
  for (let i = 0; i < count; i++) checked[i] = of[i](fieldOf(i), items[i]);
  return checked;
}

/** As `tupleOf`, for a point, which may also be given as `{ x, y, z }`. */
export function pointOf<T extends readonly number[]>(
  of: readonly Check<number>[],
  min = of.length,
): Check<T> {
  const asList = tupleOf<T>(of, min);
  return ruled(asList.rule as Rule, (field, value) => {
    if (!isRecord(value)) return asList(field, value);
    const { x, y, z } = value;
    const numbers = checkEach(of, min, [x, y, z], (i) => `${field}.${'xyz'[i]}`);
    return numbers as readonly number[] as T;
  });
}

/** An object. Its copy leaves out what is absent, `null`, or as in `defaults`. */
export function recordOf<T extends object>(
  checks: Checks<T>,
  required: readonly (keyof T & string)[] = [],
  defaults: Partial<T> = {},
): Check<T> {
  const keys = Object.keys(checks) as (keyof T & string)[];
  return ruled({ is: 'record', of: checks, required, defaults }, (field, value) => {
    const given = checkObject(field || 'options', value);
    checkSpelling(given, keys, field);
    const copy = {} as T;
    for (const key of keys) {
      if ((given[key] ?? defaults[key]) === defaults[key] && !required.includes(key)) continue;
      copy[key] = checks[key](field ? `${field}.${key}` : key, given[key]);
    }
    return copy;
  });
}

/** An object whose keys are names of the user's own. */
export function tableOf<T>(of: Check<T>): Check<Record<string, T>> {
  return ruled({ is: 'table', of }, (field, value) =>
    Object.fromEntries(
      Object.entries(checkObject(field, value)).map(([name, item]) => [
        name,
        of(`${field}[${JSON.stringify(name)}]`, item),
      ]),
    ),
  );
}
