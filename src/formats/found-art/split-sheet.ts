import type { Pixels } from '../../scene/art/stamp.js';

const SMALLEST_CELL = 12;
/** Neighbours whose channels differ by less than this, in all, belong to one picture. */
const SAME_SURFACE = 48;
/** The share of a usual line's joined pixels that a line between two cells may have. */
const TOUCHING = 0.12;
/** The most that borders may have on average, where pictures stand shoulder to shoulder. */
const CROWDED = 0.75;

type Span = [from: number, to: number];

/** Cuts a sheet into its pictures, by their places in reading order. Empty cells are left out. */
export function splitSheet(sheet: Pixels, tileWidth?: number): Map<number, Pixels> {
  const [across, down] = [joinsOf(sheet, 'x'), joinsOf(sheet, 'y')];
  const columns = likeliestCells(across, tileWidth) ?? cleanCells(across) ?? stretches(across);
  const rows = cleanCells(down) ?? likeliestCells(down) ?? stretches(down);
  const pictures = new Map<number, Pixels>();
  for (const [row, [top, bottom]] of rows.entries()) {
    for (const [column, [left, right]] of columns.entries()) {
      const picture = cutOut(sheet, left, top, right - left, bottom - top);
      const isEmpty = picture.data.every((value, at) => at % 4 !== 3 || value === 0);
      if (!isEmpty) pictures.set(row * columns.length + column, picture);
    }
  }
  return pictures;
}

/** For each column or row, how many of its pixels carry on a surface from the one before. */
function joinsOf({ width, height, data }: Pixels, axis: 'x' | 'y'): Int32Array {
  const joins = new Int32Array(axis === 'x' ? width : height);
  const back = 4 * (axis === 'x' ? 1 : width);
  for (let y = axis === 'y' ? 1 : 0; y < height; y++) {
    for (let x = axis === 'x' ? 1 : 0; x < width; x++) {
      const at = 4 * (y * width + x);
      if (data[at + 3] < 128 || data[at - back + 3] < 128) continue;
      let difference = 0;
      for (let i = at; i < at + 3; i++) difference += Math.abs(data[i] - data[i - back]);
      if (difference < SAME_SURFACE) joins[axis === 'x' ? x : y]++;
    }
  }
  return joins;
}

/** The sizes of cell that fill a length, those that do so exactly first. The last cell may lack its spacing, or have a margin. */
function sizesOf(length: number): number[] {
  const sizes = Array.from({ length: (length >> 1) + 2 }, (_, size) => size).slice(SMALLEST_CELL);
  const rest = (size: number): number => Math.abs(Math.round(length / size) * size - length);
  return [
    ...sizes.filter((size) => rest(size) === 0),
    ...sizes.filter((size) => rest(size) > 0 && rest(size) <= 2),
  ];
}

function cellsOf(length: number, size: number): Span[] {
  return Array.from({ length: Math.round(length / size) }, (_, cell) => [
    cell * size,
    Math.min(length, (cell + 1) * size),
  ]);
}

function meanOf(counts: Int32Array | number[]): number {
  return [...counts].reduce((sum, count) => sum + count, 0) / (counts.length || 1);
}

/** The smallest cells whose borders cut through nothing. */
function cleanCells(joins: Int32Array): Span[] | undefined {
  const most = TOUCHING * meanOf(joins.filter((count) => count > 0));
  return sizesOf(joins.length)
    .map((size) => cellsOf(joins.length, size))
    .find((cells) => cells.every(([border]) => joins[border] <= most));
}

/** The cells whose borders are least likely to cut so little by chance. None is smaller than `least`. */
function likeliestCells(joins: Int32Array, least = 0): Span[] | undefined {
  const [first, last] = [joins.findIndex(Boolean), joins.findLastIndex(Boolean)];
  const usual = meanOf(joins.subarray(first, last + 1));
  let [best, bestScore]: [Span[] | undefined, number] = [undefined, 0];
  for (const size of sizesOf(joins.length).filter((one) => one >= least)) {
    const cells = cellsOf(joins.length, size);
    const borders = cells.map(([border]) => border).filter((at) => at > first && at < last);
    const share = meanOf(borders.map((border) => joins[border])) / usual;
    const score = (1 - share) * Math.sqrt(borders.length);
    // Few borders prove little, so they must be all but clean.
    const most = borders.length < 3 ? CROWDED / 2 : CROWDED;
    if (share <= most && score > bestScore) [best, bestScore] = [cells, score];
  }
  return best;
}

/** What lies between empty lines. */
function stretches(joins: Int32Array): Span[] {
  const { length } = joins;
  const starts = [0];
  for (let line = 1, last = -1; line < length; line++) {
    if (joins[line] === 0) continue;
    if (last >= 0 && line - last > 2) starts.push((last + line) >> 1);
    last = line;
  }
  return starts.map((start, i) => [start, starts[i + 1] ?? length]);
}

function cutOut(sheet: Pixels, left: number, top: number, width: number, height: number): Pixels {
  const data = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    const from = 4 * ((top + y) * sheet.width + left);
    data.set(sheet.data.subarray(from, from + 4 * width), 4 * y * width);
  }
  return { width, height, data };
}
