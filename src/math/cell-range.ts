import type { CellRange } from './shapes.js';

/** Past every cell of a scene, and still a small integer to the engine. */
export const FAR = 2 ** 29;

export const ALL_CELLS: Readonly<CellRange> = { minX: -FAR, minY: -FAR, maxX: FAR, maxY: FAR };

/** A block with no cells, to include some in. */
export function noCells(): CellRange {
  return { minX: FAR, minY: FAR, maxX: -FAR, maxY: -FAR };
}

export function holds({ minX, minY, maxX, maxY }: CellRange, x: number, y: number): boolean {
  return x >= minX && x <= maxX && y >= minY && y <= maxY;
}

export function includeCell(range: CellRange, x: number, y: number): void {
  if (x < range.minX) range.minX = x;
  if (x > range.maxX) range.maxX = x;
  if (y < range.minY) range.minY = y;
  if (y > range.maxY) range.maxY = y;
}

/** `other` must have cells. */
export function includeCells(range: CellRange, other: CellRange): void {
  includeCell(range, other.minX, other.minY);
  includeCell(range, other.maxX, other.maxY);
}

export function grown({ minX, minY, maxX, maxY }: CellRange, by: number): CellRange {
  return { minX: minX - by, minY: minY - by, maxX: maxX + by, maxY: maxY + by };
}

export function overlap(a: CellRange, b: CellRange): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}
