import { FieldError, LIMITS } from '../../math/checks.js';

/**
 * A program's own value, which is kept as it is. Its lists and plain objects must be shallow enough
 * for a file.
 */
export function checkData(field: string, value: unknown): unknown {
  if (!isPlain(value)) return value;
  const seen = new Set([value]);
  for (let depth = 0, level = [value]; level.length > 0; depth++) {
    const items = level.flatMap((holder) => Object.values(holder));
    if (depth === LIMITS.nesting && items.length > 0) {
      throw new FieldError(field, `nested more than ${LIMITS.nesting} levels deep`);
    }
    level = items.filter((item) => isPlain(item) && !seen.has(item) && seen.add(item));
  }
  return value;
}

function isPlain(value: unknown): value is object {
  return Array.isArray(value) || (value as object | null)?.constructor === Object;
}
