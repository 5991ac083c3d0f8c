import { FieldError } from '../math/checks.js';
import type { Checks } from '../math/rules.js';

export { orNull } from '../math/rules.js';
export type { Check, Checks } from '../math/rules.js';
export { checkSize } from './kinds.js';
export type { Size } from './kinds.js';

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
