import { LIMITS, show } from '../../math/checks.js';

export type Path = (string | number)[];

/** A value that JSON would drop or change, and the way to it. */
export interface JsonFault {
  path: Path;
  what: string;
}

/** A list, or an object of no class. It may come from another frame. */
export function isContainer(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return true;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The first fault in a value. A key whose value is `undefined` is none, since it reads the same. */
export function findJsonFault(value: unknown, maxDepth: number = LIMITS.nesting): JsonFault | null {
  return faultWithin(value, [], maxDepth);
}

/** A path as a program would write it, such as `data.bag[2]`. */
export function placeOf(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`));
  return steps.join('').replace(/^\./, '');
}

function faultWithin(value: unknown, holders: object[], maxDepth: number): JsonFault | null {
  if (!isContainer(value)) return isJsonLeaf(value) ? null : { path: [], what: describe(value) };
  if (holders.includes(value)) return { path: [], what: 'an object that contains itself' };
  const isList = Array.isArray(value);
  holders.push(value);
  for (const key of isList ? value.keys() : Object.keys(value)) {
    if (holders.length > maxDepth) {
      return { path: [], what: `a value nested more than ${LIMITS.nesting} levels deep` };
    }
    const item = value[key];
    const fault = item === undefined && !isList ? null : faultWithin(item, holders, maxDepth);
    if (fault) return { path: [key, ...fault.path], what: fault.what };
  }
  holders.pop();
  return null;
}

function isJsonLeaf(value: unknown): boolean {
  const type = typeof value;
  return value === null || type === 'string' || type === 'boolean' || Number.isFinite(value);
}

function describe(value: unknown): string {
  if (typeof value === 'object') return `an object of the class ${value?.constructor?.name}`;
  return typeof value === 'number' || value === undefined ? show(value) : `a ${typeof value}`;
}
