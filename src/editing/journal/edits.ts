import { checkInteger, checkList, checkText, FieldError } from '../../math/checks.js';
import { isContainer } from '../../formats/scene-file/json-fault.js';
import type { Path } from '../../formats/scene-file/json-fault.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { fingerprint, isSame, MAX_DEPTH } from './same.js';

/**
 * `[path]` deletes a key, `[path, value]` sets one, and `[path, start, count, items]` splices a list.
 * `[path, 'was', fingerprint]` comes before edits that go by places in a list, and checks that list.
 */
export type Edit =
  [Path] | [Path, unknown] | [Path, 'was', number] | [Path, number, number, unknown[]];

/** A list of up to so many simple values is set whole, which suits any scene. */
const SHORT_LIST = 16;

/** The edits that turn one saved form into another. */
export function editsBetween(a: unknown, b: unknown, path: Path = [], edits: Edit[] = []): Edit[] {
  if (a === b) return edits;
  if (isPlainObject(a) && isPlainObject(b)) {
    for (const key of Object.keys(a)) if (!Object.hasOwn(b, key)) edits.push([[...path, key]]);
    for (const key of Object.keys(b)) {
      if (!Object.hasOwn(a, key)) edits.push([[...path, key], b[key]]);
      else if (a[key] !== b[key]) editsBetween(a[key], b[key], [...path, key], edits);
    }
  } else if (!isSame(a, b)) {
    if (Array.isArray(a) && Array.isArray(b) && !isShort(b)) addListEdits(a, b, path, edits);
    else edits.push([path, b]);
  }
  return edits;
}

function addListEdits(a: unknown[], b: unknown[], path: Path, edits: Edit[]): void {
  const isWithinList = path.some((step) => typeof step === 'number');
  if (!isWithinList) edits.push([path, 'was', fingerprint(a)]);
  if (a.length === b.length) {
    b.forEach((item, i) => a[i] !== item && editsBetween(a[i], item, [...path, i], edits));
    return;
  }
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(a[head], b[head])) head++;
  while (head + tail < shorter && isSame(a.at(-1 - tail), b.at(-1 - tail))) tail++;
  edits.push([path, head, a.length - head - tail, b.slice(head, b.length - tail)]);
}

function isPlainObject(value: unknown): value is Json {
  return isContainer(value) && !Array.isArray(value);
}

function isShort(list: unknown[]): boolean {
  return list.length <= SHORT_LIST && !list.some(isContainer);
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
    const steps = checkList(`${at}[0]`, path, 1, MAX_DEPTH);
    const keyIn = (holder: object, depth: number): string | number =>
      Array.isArray(holder)
        ? checkInteger(`${at}[0][${depth}]`, steps[depth], 0, holder.length - 1)
        : checkText(`${at}[0][${depth}]`, steps[depth]);
    let holder: object = result;
    const isOnList = operands.length > 1;
    const isSplice = isOnList && operands[0] !== 'was';
    for (let depth = 0; depth < steps.length - (isOnList ? 0 : 1); depth++) {
      const key = keyIn(holder, depth);
      let inner: unknown = Object.hasOwn(holder, key) ? Reflect.get(holder, key) : null;
      if (!isContainer(inner)) {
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
    else if (isOnList) checkIsAsItWas(at, steps, holder, operands[1]);
    else if (operands.length === 1) put(holder, keyIn(holder, steps.length - 1), operands[0]);
    else if (Array.isArray(holder)) throw new FieldError(at, 'a list has no key to delete');
    else Reflect.deleteProperty(holder, keyIn(holder, steps.length - 1));
    touched.add(steps[0] as string);
  }
  return [result, touched];
}

function checkIsAsItWas(field: string, path: unknown[], list: object, expected: unknown): void {
  if (fingerprint(list) === expected) return;
  throw new FieldError(
    field,
    `the list ${path.join('.')} is not as it was when the patch was made`,
  );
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
