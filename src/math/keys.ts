import { checkObject, FieldError } from './checks.js';

/** One slip away from `tile` and `data`, but more likely a program's own keys. */
const ORDINARY_WORDS = new Set(['title', 'date']);

/**
 * Refuses a key that looks like a slip for a known key which is absent. Any other extra key is
 * ignored, so that a program may pass a wider object.
 */
export function checkSpelling(options: object, known: readonly string[], field = ''): void {
  for (const key in checkObject(field || 'options', options)) {
    if (known.includes(key) || ORDINARY_WORDS.has(key)) continue;
    const meant = nearestKey(key, known);
    if (meant !== undefined && !(meant in options)) throw unknownKey(key, known, field);
  }
}

/** Refuses every key that is not known. */
export function checkKeys(options: unknown, known: readonly string[], field = ''): void {
  for (const key of Object.keys(checkObject(field || 'options', options))) {
    if (!known.includes(key)) throw unknownKey(key, known, field);
  }
}

export function unknownKey(key: string, known: readonly string[], within = ''): FieldError {
  const meant = nearestKey(key, known);
  const advice = meant === undefined ? `there are ${known.join(', ')}` : `did you mean ${meant}?`;
  return new FieldError(within ? `${within}.${key}` : key, `no such option; ${advice}`);
}

/** The known key that differs from `key` only by case, dashes and underscores, and one slip. */
export function nearestKey(key: string, known: readonly string[]): string | undefined {
  const typed = key.toLowerCase().replace(/(?<=.)[-_]/g, '');
  return (
    known.find((name) => name.toLowerCase() === typed) ??
    known.find((name) => isOneSlip(typed, name.toLowerCase()))
  );
}

/** One letter added, lost or changed, or two swapped. Short words and first letters differ by design. */
function isOneSlip(a: string, b: string): boolean {
  if (Math.max(a.length, b.length) < 4 || a[0] !== b[0]) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restsMatch = (skipA: number, skipB: number): boolean =>
    a.slice(at + skipA) === b.slice(at + skipB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restsMatch(2, 2);
  return isSwap || restsMatch(1, 0) || restsMatch(0, 1) || restsMatch(1, 1);
}
