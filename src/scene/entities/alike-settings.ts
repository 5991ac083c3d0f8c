const latest = new WeakMap<object, { settings: object; values: unknown[] }>();

/**
 * The settings of the last entity that was added with this art, if they are the same. Settings are
 * most of an entity's memory, and a crowd's are mostly alike.
 */
export function alikeSettings<T extends object>(art: object, settings: T): T {
  const last = latest.get(art);
  if (last && hasValues(settings, last.values)) return last.settings as T;
  latest.set(art, { settings, values: Object.values(settings) });
  return settings;
}

/** V8 runs this loop ten times as fast as `Object.values`. */
function hasValues<T extends object>(settings: T, values: unknown[]): boolean {
  let i = 0;
  for (const key in settings) if (settings[key] !== values[i++]) return false;
  return true;
}
