import type { CellRange, Rect } from './shapes.js';

/** What a scene may hold. Past these, it refuses. */
export const LIMITS = Object.freeze({
  /** Cells from the origin, along either axis. */
  coordinate: 250_000,
  /** Levels above or below the ground. */
  height: 1024,
  /** Cells in one terrain or one layer of a file. */
  cells: 8192 * 8192,
  /** Pixels along one side of an image. */
  imageSide: 32_768,
  /** Pixels in one image. */
  imagePixels: 2 ** 27,
  /** Levels of nesting in `data`, and of parents above an entity. */
  nesting: 256,
});

/** A bad value given to a call. File readers turn `field` into a place in the file. */
export class FieldError extends RangeError {
  /** The argument or key at fault, such as `size[1]`. */
  readonly field: string;
  /** The cause alone, without the field. */
  readonly reason: string;

  constructor(field: string, reason: string) {
    super(`${field}: ${reason}`);
    this.field = field;
    this.reason = reason;
  }
}

/** A short form of any value, for an error message. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

export function unexpected(field: string, expected: string, value: unknown): FieldError {
  return new FieldError(field, `expected ${expected}, got ${show(value)}`);
}

export function checkNumber(field: string, value: unknown, min = -1e9, max = 1e9): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw unexpected(field, `a number from ${min} to ${max}`, value);
}

export function checkFinite(field: string, value: unknown): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw unexpected(field, 'a number', value);
}

/** A number that is not negative. `Infinity` means no limit. */
export function checkLimit(field: string, value: unknown): number {
  if (typeof value === 'number' && value >= 0) return value;
  throw unexpected(field, 'a number that is 0 or more', value);
}

export function checkCoordinate(field: string, value: unknown): number {
  return checkNumber(field, value, -LIMITS.coordinate, LIMITS.coordinate);
}

export function checkInteger(field: string, value: unknown, min: number, max: number): number {
  if (Number.isInteger(value)) return checkNumber(field, value, min, max);
  throw unexpected(field, `a whole number from ${min} to ${max}`, value);
}

export function checkPositive(field: string, value: unknown, max = 1e9): number {
  if (typeof value === 'number' && value > 0 && value <= max) return value;
  throw unexpected(field, `a number above 0 and at most ${max}`, value);
}

export function checkBoolean(field: string, value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  throw unexpected(field, 'true or false', value);
}

export function checkName(field: string, value: unknown): string {
  if (typeof value === 'string' && value !== '') return value;
  throw unexpected(field, 'a name', value);
}

export function checkText(field: string, value: unknown): string {
  if (typeof value === 'string') return value;
  throw unexpected(field, 'text', value);
}

export function checkChoice<T extends string | number | boolean>(
  field: string,
  value: unknown,
  choices: readonly T[],
): T {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw unexpected(field, `one of ${choices.map(show).join(', ')}`, value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkObject(field: string, value: unknown): Record<string, unknown> {
  if (isRecord(value)) return value;
  throw unexpected(field, 'an object', value);
}

/** A function, or nothing. */
export function checkFunction<T>(field: string, value: T): T {
  if (value === undefined || typeof value === 'function') return value;
  throw unexpected(field, 'a function', value);
}

export function checkList(field: string, value: unknown, min: number, max = min): unknown[] {
  if (Array.isArray(value) && value.length >= min && value.length <= max) return value;
  const count = min === max ? min : max === Infinity ? `${min} or more` : `${min} to ${max}`;
  throw unexpected(field, `a list of ${count}`, value);
}

export function checkCell(x: number, y: number): void {
  checkInteger('x', x, -LIMITS.coordinate, LIMITS.coordinate);
  checkInteger('y', y, -LIMITS.coordinate, LIMITS.coordinate);
}

/** A block of cells that is small enough to be filled. */
export function checkCellRange(range: CellRange): void {
  checkObject('range', range);
  for (const key of ['minX', 'minY', 'maxX', 'maxY'] as const) {
    checkInteger(`range.${key}`, range[key], -LIMITS.coordinate, LIMITS.coordinate);
  }
  const cells = Math.max(0, range.maxX - range.minX + 1) * (range.maxY - range.minY + 1);
  if (cells > LIMITS.cells) {
    throw new FieldError('range', `holds ${cells} cells, and the limit is ${LIMITS.cells}`);
  }
}

/** A copy of a rectangle whose sides are not negative. */
export function checkRect(field: string, value: unknown): Rect {
  const { x, y, width, height } = checkObject(field, value);
  return {
    x: checkFinite(`${field}.x`, x),
    y: checkFinite(`${field}.y`, y),
    width: checkLimit(`${field}.width`, width),
    height: checkLimit(`${field}.height`, height),
  };
}
