const latest = new WeakMap<object, object>();

/**
 * The settings of the last entity that was added with this art, if they are the same. Settings are
 * most of an entity's memory, and a crowd's are mostly alike.
 */
export function alikeSettings<T extends object>(art: object, settings: T): T {
  const last = latest.get(art) as T | undefined;
  if (last && areAlike(Object.values(last), Object.values(settings))) return last;
  latest.set(art, settings);
  return settings;
}

function areAlike(a: unknown[], b: unknown[]): boolean {
  return a.every((value, i) => value === b[i]);
}
