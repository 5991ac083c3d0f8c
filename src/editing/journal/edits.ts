import { checkInteger, checkList, checkText, FieldError, isRecord } from '../../math/checks.js';
import { LIMITS } from '../../math/checks.js';
import type { Json } from '../../formats/scene-file/saved-form.js';

type Path = (string | number)[];

/** `[path]` deletes a key, `[path, value]` sets one, and `[path, start, count, items]` splices a list. */
export type Edit = [Path] | [Path, unknown] | [Path, number, number, unknown[]];

/** `data` at its deepest, within the deepest key of a scene file. */
const LONGEST_PATH = LIMITS.nesting + 8;

/** The edits that turn one JSON value into another. */
export function editsBetween(a: unknown, b: unknown, path: Path = [], edits: Edit[] = []): Edit[] {
  if (a === b) return edits;
  if (isRecord(a) && isRecord(b)) {
    for (const key of Object.keys(a)) if (!Object.hasOwn(b, key)) edits.push([[...path, key]]);
    for (const key of Object.keys(b)) {
      if (!Object.hasOwn(a, key)) edits.push([[...path, key], b[key]]);
      else if (a[key] !== b[key]) editsBetween(a[key], b[key], [...path, key], edits);
    }
  } else if (!Array.isArray(a) || !Array.isArray(b) || isPoint(b)) {
    if (!isSame(a, b)) edits.push([path, b]);
  } else if (a.length === b.length) {
    b.forEach((item, i) => a[i] !== item && editsBetween(a[i], item, [...path, i], edits));
  } else {
    const shorter = Math.min(a.length, b.length);
    let [head, tail] = [0, 0];
    while (head < shorter && isSame(a[head], b[head])) head++;
    while (head + tail < shorter && isSame(a.at(-1 - tail), b.at(-1 - tail))) tail++;
    edits.push([path, head, a.length - head - tail, b.slice(head, b.length - tail)]);
  }
  return edits;
}

/** It is shorter whole than as an edit for each number. */
function isPoint(list: unknown[]): boolean {
  return list.length <= 4 && list.every((item) => typeof item === 'number');
}

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  }
  if (!isRecord(a) || !isRecord(b)) return false;
  const keys = Object.keys(a);
  if (keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => Object.hasOwn(b, key) && isSame(a[key], b[key]));
}

/**
 * A copy of `json` with edits from anyone applied, and the top-level keys that they touch. What
 * they leave alone is shared with `json`.
 */
export function edited(json: Json, field: string, edits: unknown): [Json, Set<string>] {
  const result = { ...json };
  const copies = new Set<unknown>([result]);
  const spliced = new Set<object>();
  const touched = new Set<string>();
  for (const [i, edit] of checkList(field, edits, 0, Infinity).entries()) {
    const at = `${field}[${i}]`;
    const [path, ...operands] = checkList(at, edit, 1, 4);
    const steps = checkList(`${at}[0]`, path, 1, LONGEST_PATH);
    const keyIn = (holder: object, depth: number): string | number =>
      Array.isArray(holder)
        ? checkInteger(`${at}[0][${depth}]`, steps[depth], 0, holder.length - 1)
        : checkText(`${at}[0][${depth}]`, steps[depth]);
    let holder: object = result;
    const isSplice = operands.length > 1;
    for (let depth = 0; depth < steps.length - (isSplice ? 0 : 1); depth++) {
      const key = keyIn(holder, depth);
      let inner: unknown = Object.hasOwn(holder, key) ? Reflect.get(holder, key) : null;
      if (typeof inner !== 'object' || inner === null) {
        throw new FieldError(at, `the scene has no ${steps.slice(0, depth + 1).join('.')} to edit`);
      }
      if (!copies.has(inner))
        copies.add((inner = Array.isArray(inner) ? [...inner] : { ...inner }));
      holder = put(holder, key, inner as object);
    }
    // Each splice costs the list's length, so many on one would take time out of all proportion.
    if (isSplice && spliced.size === spliced.add(holder).size) {
      throw new FieldError(at, 'a list may be spliced only once');
    }
    if (isSplice) splice(at, checkList(at, holder, 0, Infinity), operands);
    else if (operands.length === 1) put(holder, keyIn(holder, steps.length - 1), operands[0]);
    else if (Array.isArray(holder)) throw new FieldError(at, 'a list has no key to delete');
    else Reflect.deleteProperty(holder, keyIn(holder, steps.length - 1));
    touched.add(steps[0] as string);
  }
  return [result, touched];
}

/** Also under a key such as `__proto__`. */
function put<T>(holder: object, key: string | number, value: T): T {
  Object.defineProperty(holder, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
  return value;
}

function splice(field: string, list: unknown[], operands: unknown[]): void {
  const start = checkInteger(`${field}[1]`, operands[0], 0, list.length);
  const count = checkInteger(`${field}[2]`, operands[1], 0, list.length - start);
  const items = checkList(`${field}[3]`, operands[2], 0, Infinity);
  for (const item of items.concat(list.splice(start).slice(count))) list.push(item);
}
