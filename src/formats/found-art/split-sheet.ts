import type { Pixels } from '../../scene/art/stamp.js';

const SMALLEST_CELL = 12;
/** Neighbours whose channels differ by less than this, in all, belong to one picture. */
const SAME_SURFACE = 48;
/** The share of a usual line's joined pixels that a line between two cells may have. */
const TOUCHING = 0.12;

/** Cuts a sheet into its pictures, by their places in reading order. Empty cells are left out. */
export function splitSheet(sheet: Pixels): Map<number, Pixels> {
  const columns = cutsOf(joinsOf(sheet, 'x'));
  const rows = cutsOf(joinsOf(sheet, 'y'));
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

/** The narrowest even cells whose borders cut through nothing, or else the stretches between empty lines. */
function cutsOf(joins: Int32Array): [from: number, to: number][] {
  const { length } = joins;
  const inked = joins.filter((count) => count > 0);
  const most = (TOUCHING * inked.reduce((sum, count) => sum + count, 0)) / (inked.length || 1);
  for (let size = SMALLEST_CELL; 2 * size <= length + 2; size++) {
    const count = Math.round(length / size);
    // The last cell may lack its spacing, or have a margin.
    if (Math.abs(count * size - length) > 2) continue;
    const starts = Array.from({ length: count }, (_, cell) => cell * size);
    if (starts.some((start) => joins[start] > most)) continue;
    return starts.map((start) => [start, Math.min(length, start + size)]);
  }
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
