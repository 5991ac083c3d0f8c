import { LIMITS } from '../../math/checks.js';
import { isContainer } from '../../formats/scene-file/json-fault.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { isSame } from './same.js';

/** `data` that has no end, such as an object that contains itself. It is held, and not copied. */
class Endless {
  constructor(readonly value: object) {}
}

const endless = new WeakMap<object, Endless>();

/**
 * A copy of `data`, which the program may go on to change in place. Lists and plain objects are
 * copied. Anything else, such as an entity or a `Set`, is held as it is.
 */
export function snapshot(data: unknown): unknown {
  if (!isContainer(data) || hasEnd(data, LIMITS.nesting)) return unpack(data);
  if (!endless.has(data)) endless.set(data, new Endless(data));
  return endless.get(data);
}

/** Whether `data` is still as a snapshot has it. */
export function isAsTaken(data: unknown, taken: unknown): boolean {
  return taken instanceof Endless ? snapshot(data) === taken : isSame(data, taken);
}

/** A copy of something with snapshots in it, for the scene to own. */
export function unpack(value: unknown): unknown {
  if (value instanceof Endless) return value.value;
  if (!isContainer(value)) return value;
  if (Array.isArray(value)) return Array.from(value, (item) => unpack(item));
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([key, item]) => [key, unpack(item)]));
}

/** A saved form with a snapshot of its `data`. */
export function frozen(json: Json): Json {
  return 'data' in json ? { ...json, data: snapshot(json.data) } : json;
}

function hasEnd(value: unknown, levelsLeft: number): boolean {
  if (!isContainer(value)) return true;
  return Object.values(value).every((item) => levelsLeft > 0 && hasEnd(item, levelsLeft - 1));
}
