/** Finds the size of a cell's diamond from the pictures that fill a cell, and above all from floors. */
import type { Outline } from './outline.js';

export interface TileSize {
  tileWidth: number;
  tileHeight: number;
}

/** A picture of something square, whose lower edge is a V with equal arms. */
export interface Square {
  outline: Outline;
  /** The slope of its arms. */
  slope: number;
  width: number;
  /** The x of its middle, and the y of its top and bottom vertices. */
  middle: number;
  top: number;
  bottom: number;
  isFloor: boolean;
}

export interface Diamond extends TileSize {
  /** The pictures that fill a cell. */
  cells: Square[];
}

/** A floor's outline is at most this many diamonds high. */
const THICKEST_FLOOR = 1.4;

export function findDiamond(outlines: readonly Outline[], given: Partial<TileSize>): Diamond {
  const squares = outlines.flatMap((outline) => squareOf(outline) ?? []);
  const filled = ({ width, outline }: Square): number => Math.min(1, width / outline.width);
  const wideFloors = squares.filter((square) => square.isFloor && filled(square) > 0.85);
  const likely =
    wideFloors.length > 0
      ? wideFloors
      : squares.filter((square) => square.isFloor || filled(square) > 0.7);
  const near = (width: number): Square[] =>
    squares.filter((square) => Math.abs(square.width - width) <= 2 + width / 25);
  // One picture that fills its canvas outweighs the many views of a large crate.
  const votes = ({ width }: Square): number =>
    near(width).reduce((sum, one) => sum + (one.isFloor ? 4 : 1) * filled(one) ** 16, 0);
  const widths = [...new Map(likely.map((one) => [Math.round(one.width), one])).values()];
  const commonest = widths.sort((a, b) => votes(b) - votes(a) || b.width - a.width).at(0);
  const cells = near(given.tileWidth ?? commonest?.width ?? -Infinity);
  const floors = cells.filter(({ isFloor }) => isFloor);
  const surest = floors.length > 0 ? floors : cells;

  const tileWidth = given.tileWidth ?? widthOf(surest, outlines);
  const slopes = surest.length > 0 ? surest : outlines.flatMap(straightArmsOf);
  const slope = median(slopes.map((one) => one.slope)) ?? 0.5;
  const isUsual = Math.abs(slope - 0.5) * tileWidth < 0.75 + tileWidth / 200;
  const tileHeight = isUsual ? tileWidth / 2 : Math.max(1, Math.round(tileWidth * slope));
  return { tileWidth, tileHeight: given.tileHeight ?? tileHeight, cells };
}

export function median(values: readonly number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function widthOf(cells: Square[], outlines: readonly Outline[]): number {
  const pictures = cells.length > 0 ? cells.map(({ outline }) => outline) : outlines;
  const canvas = median(pictures.map(({ width }) => width)) ?? 64;
  const width = median(cells.map((cell) => cell.width)) ?? canvas;
  // The tips of a diamond are too thin to cover their last pixels.
  return Math.abs(width - canvas) <= 1 ? canvas : 2 * Math.round(width / 2);
}

interface Arm {
  slope: number;
  isStraight: boolean;
  columns: number;
}

function squareOf(outline: Outline): Square | null {
  const { left, right, starts, ends } = outline;
  const arms = armsOf(outline);
  const inked = right - left;
  const isEven = Math.abs(arms[0].columns - arms[1].columns) <= 2 + inked / 12;
  if (!isEven || !arms.every(({ isStraight }) => isStraight)) return null;
  const slope = (arms[0].slope + arms[1].slope) / 2;
  if (Math.abs(arms[0].slope - arms[1].slope) > slope / 5) return null;
  const columns = [...ends.keys()].filter((column) => ends[column] >= 0);
  const drop = (column: number): number => slope * Math.abs(column + 0.5 - inked / 2);
  const top = middleMean(columns.map((column) => starts[column] - drop(column)));
  const bottom = middleMean(columns.map((column) => ends[column] + drop(column)));
  // A flat diamond is as wide as its edges say, and a slab as wide as its sides.
  const flatWidth = (bottom - top) / slope;
  // One that is wider than its canvas has been trimmed, or else is drawn to overlap its neighbours.
  const fits =
    flatWidth <= outline.width + 1 || (inked % 4 !== 0 && Math.round(flatWidth) % 4 === 0);
  const isFlat = fits && flatWidth >= inked && flatWidth <= inked + 1 / slope + 1;
  const isFloor = bottom - top <= THICKEST_FLOOR * slope * inked;
  const width = isFlat ? flatWidth : inked;
  return { outline, slope, width, middle: (left + right) / 2, top, bottom, isFloor };
}

function straightArmsOf(outline: Outline): Arm[] {
  return armsOf(outline).filter(({ isStraight, columns }) => isStraight && columns >= 16);
}

/** The lower edge on each side of its lowest point. */
function armsOf({ ends, bottom }: Outline): [Arm, Arm] {
  const apex = Math.round((ends.indexOf(bottom) + ends.lastIndexOf(bottom) + 1) / 2);
  return [lineThrough(ends.slice(0, apex)), lineThrough(ends.slice(apex).reverse())];
}

/** By least squares, without the ends, which may be rounded off. */
function lineThrough(heights: Int32Array): Arm {
  const columns = heights.length;
  const points = heights.subarray(Math.ceil(columns / 16), columns - Math.ceil(columns / 16));
  const count = points.length;
  if (count < 4) return { slope: 0, isStraight: false, columns };
  const mean = points.reduce((sum, y) => sum + y, 0) / count;
  const from = (i: number): number => i - (count - 1) / 2;
  const slope =
    points.reduce((sum, y, i) => sum + (y - mean) * from(i), 0) / ((count ** 3 - count) / 12);
  const squares = points.reduce((sum, y, i) => sum + (y - mean - slope * from(i)) ** 2, 0);
  const isStraight = Math.sqrt(squares / count) < 0.45 + columns / 70 && slope > 0.2 && slope < 1.1;
  return { slope, isStraight, columns };
}

/** The mean of all but the lowest and the highest quarter. */
function middleMean(values: number[]): number {
  const quarter = values.length >> 2;
  const middle = values.sort((a, b) => a - b).slice(quarter, values.length - quarter);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}
