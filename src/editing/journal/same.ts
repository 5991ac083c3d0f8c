import { LIMITS } from '../../math/checks.js';
import { isContainer } from '../../formats/scene-file/json-fault.js';

/** `data` at its deepest, within the deepest key of a scene file or a patch. */
export const MAX_DEPTH = LIMITS.nesting + 8;

/** Lists and plain objects are compared by what they hold, and all else by identity. */
export function isSame(a: unknown, b: unknown, depth = 0): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (!isContainer(a) || !isContainer(b) || depth > MAX_DEPTH) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!isSame(a[i], b[i], depth + 1)) return false;
    return true;
  }
  // It runs for all `data` at every commit, so it makes no lists of keys.
  let unmatched = 0;
  for (const key in a) {
    if (a[key] === undefined) continue;
    if (!Object.hasOwn(b, key) || !isSame(a[key], b[key], depth + 1)) return false;
    unmatched++;
  }
  for (const key in b) if (b[key] !== undefined) unmatched--;
  return unmatched === 0;
}

/** A 32-bit hash, which is equal for values that are the same. Patches hold it, so it must not change. */
export function fingerprint(value: unknown, depth = 0): number {
  if (!isContainer(value) || depth > MAX_DEPTH) {
    const isPrintable = ['string', 'number', 'boolean'].includes(typeof value);
    return hashText(isPrintable ? JSON.stringify(value) : 'null');
  }
  if (Array.isArray(value)) {
    return hashText(`[${Array.from(value, (item) => fingerprint(item, depth + 1)).join()}]`);
  }
  const keys = givenKeys(value).toSorted();
  return hashText(`{${keys.map((key) => `${key}:${fingerprint(value[key], depth + 1)}`).join()}}`);
}

function givenKeys(record: Record<string, unknown>): string[] {
  return Object.keys(record).filter((key) => record[key] !== undefined);
}

/** FNV-1a, over UTF-16 code units. */
function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
