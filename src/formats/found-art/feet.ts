/** Where the middle of its cell lies in each picture of a pack. */
import type { Pair } from '../../scene/fields/kinds.js';
import { type Diamond, median } from './diamond.js';
import type { Outline } from './outline.js';
import { groundOf, hullOf, type Sighting } from './sighting.js';

/**
 * Most packs draw all their things on canvases of one width, with the cell in one place above the
 * bottom edge. A picture of another width is on its own.
 */
export class Feet {
  /** The width of the common canvas, or 0 without one. */
  private readonly canvas: number;
  private readonly x: number;
  private readonly aboveBottom: number;

  /** `things` holds the outlines of each thing's views. */
  constructor(
    private readonly diamond: Diamond,
    things: readonly Outline[][],
  ) {
    const { cells, tileHeight } = diamond;
    const outlines = things.flat();
    const canvas = median(
      (cells.length > 0 ? cells.map((one) => one.outline) : outlines).map(({ width }) => width),
    );
    const onCanvas = things.filter((views) =>
      views.every(({ width, area }) => width === canvas && area > 0),
    );
    const isCommon =
      cells.length > 0 || (onCanvas.flat().length > 2 && 2 * onCanvas.length > things.length);
    this.canvas = isCommon ? (canvas ?? 0) : 0;
    const cellsOnCanvas = cells.filter(({ outline }) => outline.width === canvas);
    this.x = median(cellsOnCanvas.map(({ middle }) => middle)) ?? this.canvas / 2;

    // Things stand on top of the floors, or beside them on their bases.
    const tops = cellsOnCanvas
      .filter(({ isFloor }) => isFloor)
      .map(({ outline, top }) => outline.height - top - tileHeight / 2);
    const bases = cellsOnCanvas.map(
      ({ outline, bottom }) => outline.height - bottom + tileHeight / 2,
    );
    const levels = [...byFrequency(tops), ...byFrequency(bases)];
    if (levels.length === 0) levels.push(tileHeight / 2, ...byFrequency(this.groundsOf(onCanvas)));
    const isCell = new Set(cells.map(({ outline }) => outline));
    const standing = onCanvas.filter(([first]) => !isCell.has(first));
    const scores = levels.map((level) => this.score(standing, level));
    // The first that is about as good as any, since levels a pixel apart score alike.
    this.aboveBottom = levels[scores.findIndex((score) => score >= 0.9 * Math.max(...scores))];
  }

  /** Whether the picture says where in the cell its thing stands. */
  isPlaced(outline: Outline): boolean {
    return outline.width === this.canvas;
  }

  /** For a picture on its own, the feet lie under the middle of its box. */
  sighting(outline: Outline, turn: number, anchor?: Pair): Sighting {
    const placed = this.sightingAt(outline, this.aboveBottom, turn);
    if (anchor) return { ...placed, x: anchor[0], y: anchor[1] };
    if (this.isPlaced(outline) || outline.area === 0) return placed;
    const { x0, y0, x1, y1 } = hullOf(placed);
    const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
    return {
      ...placed,
      x: Math.round(placed.x + (x - y) * placed.halfWidth),
      y: Math.round(placed.y + (x + y) * placed.halfHeight),
    };
  }

  private sightingAt(outline: Outline, aboveBottom: number, turn = 0): Sighting {
    const { tileWidth, tileHeight } = this.diamond;
    const y = outline.height - aboveBottom;
    return { outline, x: this.x, y, halfWidth: tileWidth / 2, halfHeight: tileHeight / 2, turn };
  }

  /** The height above the bottom edge at which each thing with four views stands. */
  private groundsOf(things: readonly Outline[][]): number[] {
    return things
      .filter((views) => views.length === 4)
      .map((views) => groundOf(views.map((outline) => hullOf(this.sightingAt(outline, 0)))))
      .map((level) => (level * this.diamond.tileHeight) / 2);
  }

  /** On the right level, things keep within their cells, and lie on its edges or in its middle. */
  private score(things: readonly Outline[][], level: number): number {
    const slack = 1 / 64 + 1 / this.diamond.tileHeight;
    const scoreOf = (low: number, high: number): number => {
      if (Math.max(-low, high) > 0.5 + slack) return 0;
      return Math.min(0.5 - high, low + 0.5, Math.abs(low + high) / 2) < slack ? 2 : 1;
    };
    let score = 0;
    for (const outline of things.flat()) {
      const { x0, y0, x1, y1 } = hullOf(this.sightingAt(outline, level));
      score += scoreOf(x0, x1) * scoreOf(y0, y1);
    }
    const agreeing = this.groundsOf(things).filter(
      (ground) => Math.abs(ground - level) < slack * this.diamond.tileHeight,
    );
    return score + 16 * agreeing.length;
  }
}

/** The few commonest values, in whole pixels, and the commonest first. */
function byFrequency(values: number[]): number[] {
  const counts = new Map<number, number>();
  for (const whole of values.map(Math.round)) counts.set(whole, (counts.get(whole) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, 4);
}

/** The feet of a figure on its own: on its lowest row, in the picture's middle if it stands over that. */
export function feetOfCard(outline: Outline): Pair {
  const { width, height, left, top, bottom, ends, area } = outline;
  if (area === 0) return [width / 2, height];
  const isLow = (end: number): boolean => end >= bottom - (bottom - top) / 4;
  const [from, to] = [left + ends.findIndex(isLow), left + ends.findLastIndex(isLow) + 1];
  const isOverMiddle = from <= width / 2 && width / 2 <= to;
  return [Math.round(isOverMiddle ? width / 2 : (from + to) / 2), bottom];
}
