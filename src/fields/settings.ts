import { checkList, checkNumber, FieldError, LIMITS } from '../math/checks.js';

/** Returns a checked copy of a value, or throws a `FieldError`. */
export type Check<T> = (field: string, value: unknown) => T;
export type Checks<T> = { readonly [Key in keyof T]-?: Check<T[Key]> };

/** `[width, length, height]` in grid units, or only the footprint. */
export type Size = readonly [number, number] | readonly [number, number, number];

export function orNull<T>(check: Check<T>): Check<T | null> {
  return (field, value) => (value === null ? null : check(field, value));
}

export const checkAnything: Check<unknown> = (_field, value) => value;

export const checkOpacity: Check<number> = (field, value) => checkNumber(field, value, 0, 1);

export function checkSize(field: string, value: unknown): Size {
  const [width, length, height] = checkList(field, value, 2, 3);
  const footprint = [
    checkNumber(`${field}[0]`, width, 0, LIMITS.coordinate),
    checkNumber(`${field}[1]`, length, 0, LIMITS.coordinate),
  ] as const;
  if (height === undefined) return footprint;
  return [...footprint, checkNumber(`${field}[2]`, height, 0, LIMITS.height)];
}

/**
 * A copy of `current` with `patch` applied. An `undefined` value restores the default. Nothing is
 * changed if a value is bad.
 */
export function applyPatch<T extends object>(
  current: T,
  patch: Partial<T>,
  checks: Checks<T>,
  defaults: T,
): T {
  const next = { ...current };
  for (const key of Object.keys(patch) as (keyof T & string)[]) {
    if (!Object.hasOwn(checks, key)) throw new FieldError(key, 'no such setting');
    next[key] = patch[key] === undefined ? defaults[key] : checks[key](key, patch[key]);
  }
  return next;
}

interface Settable<T> {
  settings: T;
  set(patch: Partial<T>): unknown;
}

/** Gives a class a property for each setting, so that `thing.opacity = 0.5` goes through `set`. */
export function exposeSettings<T extends object>(prototype: Settable<T>, defaults: T): void {
  for (const key of Object.keys(defaults) as (keyof T)[]) {
    Object.defineProperty(prototype, key, {
      get(this: Settable<T>) {
        return this.settings[key];
      },
      set(this: Settable<T>, value: T[keyof T]) {
        if (value !== this.settings[key]) this.set({ [key]: value } as Partial<T>);
      },
    });
  }
}
