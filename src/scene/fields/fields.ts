import { checkObject } from '../../math/checks.js';
import { unknownKey } from '../../math/keys.js';
import type { Check, Checks } from '../../math/rules.js';

/** For each field, its check and its default. */
export type Declarations<T> = { readonly [Key in keyof T]-?: readonly [Check<T[Key]>, T[Key]] };

interface Settable<T> {
  settings: T;
  set(patch: Partial<T>): unknown;
}

/**
 * The fields of one kind of thing. Its properties, their checks, its part of a scene file and of
 * the JSON Schema all follow from these.
 */
export class Fields<T extends object> {
  readonly keys: readonly (keyof T & string)[];
  readonly checks: Checks<T>;
  readonly defaults: T;

  constructor(declarations: Declarations<T>) {
    const keys = (this.keys = Object.keys(declarations) as (keyof T & string)[]);
    const column = (at: number): unknown =>
      Object.fromEntries(keys.map((key) => [key, declarations[key][at]]));
    this.checks = column(0) as Checks<T>;
    // The spread gives V8 a plain shape, which each patched copy then shares.
    this.defaults = { ...(column(1) as T) };
  }

  /** A checked copy of one value. `undefined` gives the default. */
  check<Key extends keyof T & string>(key: Key, value: unknown): T[Key] {
    return value === undefined ? this.defaults[key] : this.checks[key](key, value);
  }

  /** A copy of `current` with `patch` applied. `others` are the keys that the caller deals with. */
  patched(current: T, patch: object, others: readonly string[] = []): T {
    const next = { ...current };
    const given = checkObject('options', patch);
    for (const key of Object.keys(given) as (keyof T & string)[]) {
      if (Object.hasOwn(this.checks, key)) next[key] = this.check(key, given[key]);
      else if (!others.includes(key)) throw unknownKey(key, [...others, ...this.keys]);
    }
    return next;
  }

  /**
   * Gives a class a property for each field that it lacks, so that `thing.opacity = 0.5` goes through
   * `set`. `readers` are for those that give more than what was set.
   */
  expose<Thing extends Settable<T>>(
    prototype: Thing,
    readers: Partial<Record<keyof T, (thing: Thing) => unknown>> = {},
  ): void {
    for (const key of this.keys.filter((one) => !Object.hasOwn(prototype, one))) {
      const read = readers[key];
      Object.defineProperty(prototype, key, {
        get(this: Thing) {
          return read ? read(this) : this.settings[key];
        },
        set(this: Settable<T>, value: unknown) {
          if (value !== this.settings[key]) this.set({ [key]: value } as Partial<T>);
        },
      });
    }
  }
}
