/** Keys that this release does not know, by the part of the scene that they were found on. */
const unknown = new WeakMap<object, Record<string, unknown>>();

export function keepUnknownKeys(owner: object, entries: [string, unknown][]): void {
  if (entries.length > 0) unknown.set(owner, Object.fromEntries(entries));
}

export function unknownKeysOf(owner: object): Record<string, unknown> | undefined {
  return unknown.get(owner);
}
