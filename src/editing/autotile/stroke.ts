import { LIMITS } from '../../math/checks.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import type { Canvas } from './canvas.js';
import { CORNERS, EDGES, edgesAt, flipSides, sideToward, STEPS } from './sides.js';
import type { Pattern, Terrain } from './sides.js';
import type { TerrainSet } from './terrain-set.js';

export interface Cell extends Pattern {
  x: number;
  y: number;
  /** What it showed. `null` for a hole or a foreign tile, which only painting on it changes. */
  before: string | null;
  isPainted: boolean;
}

const ROW = 8 * LIMITS.coordinate;

/** One edit, worked out on copies of the cells. The tiles themselves say what is painted where. */
export class Stroke {
  private readonly cells = new Map<number, Cell>();

  constructor(
    private readonly canvas: Canvas,
    private readonly set: TerrainSet,
  ) {}

  /** The cells that need another tile. */
  changed(): Cell[] {
    return [...this.cells.values()].filter(
      (cell) => (cell.isPainted || cell.before !== null) && this.keyOf(cell) !== cell.before,
    );
  }

  at(x: number, y: number): Cell {
    let cell = this.cells.get(y * ROW + x);
    if (!cell) this.cells.set(y * ROW + x, (cell = this.read(x, y)));
    return cell;
  }

  /** With `crosses`, other terrains keep the sides that this one does not need. */
  paint(places: readonly (readonly number[])[], terrain: Terrain, crosses: boolean): void {
    const { background, hasEdges } = this.set;
    const cells = places
      .filter(([x, y]) => this.canvas.get(x, y) !== undefined)
      .map(([x, y]) => this.at(x, y));
    for (const cell of cells) {
      cell.isPainted = true;
      if (hasEdges) cell.center = terrain;
    }
    for (const cell of cells) {
      for (const side of this.set.usedSides) {
        if (!hasEdges || terrain === background) this.put(cell, side, terrain);
        else if (this.around(cell, side).every(([other]) => holds(other, terrain))) {
          this.join(cell, side, terrain);
        } else if (!crosses) this.put(cell, side, background);
      }
    }
  }

  /** Gives a side to a terrain, in every cell that shares it. */
  put(cell: Cell, side: number, terrain: Terrain): void {
    for (const [other, itsSide] of this.around(cell, side)) other.sides[itsSide] = terrain;
  }

  /** In a mixed set a corner needs the edges that meet there. */
  private join(cell: Cell, side: number, terrain: Terrain): void {
    this.put(cell, side, terrain);
    if (!CORNERS.includes(side)) return;
    for (const [other, corner] of this.around(cell, side)) {
      for (const edge of edgesAt(corner)) other.sides[edge] = terrain;
    }
  }

  /** The two cells at an edge or the four at a corner, each with its own name for that side. */
  private around({ x, y }: Cell, side: number): [Cell, number][] {
    return SHARERS[side].map(([dx, dy, itsSide]) => [this.at(x + dx, y + dy), itsSide]);
  }

  private read(x: number, y: number): Cell {
    const { background, members, hasEdges } = this.set;
    const value = this.canvas.get(x, y);
    const member = members.get((value ?? 0) & TILE_ID_MASK);
    const blank = Array<Terrain>(8).fill(background);
    const cell: Cell = { x, y, sides: blank, center: background, before: null, isPainted: false };
    if (member) {
      cell.sides = flipSides(member.sides, value!);
      if (hasEdges) cell.center = member.center ?? this.set.foregroundOf(member)[0] ?? background;
      if (hasEdges && this.isLone(cell) && this.set.standIns(cell.center).includes(member)) {
        cell.sides = blank;
      }
    }
    if (member || (value === 0 && background === null)) cell.before = this.keyOf(cell);
    return cell;
  }

  /** No neighbour takes up what reaches its edges. */
  private isLone({ x, y, sides }: Cell): boolean {
    return EDGES.every((edge) => {
      if (sides[edge] === this.set.background) return true;
      const value = this.canvas.get(x + STEPS[edge][0], y + STEPS[edge][1]) ?? 0;
      const other = this.set.members.get(value & TILE_ID_MASK);
      return !other || flipSides(other.sides, value)[(edge + 4) % 8] !== sides[edge];
    });
  }

  private keyOf({ sides, center }: Cell): string {
    return `${this.set.keyOf(sides)} ${center}`;
  }
}

function holds(cell: Cell, terrain: Terrain): boolean {
  if (cell.before === null && !cell.isPainted) return false;
  return cell.center === terrain || cell.sides.includes(terrain);
}

/** For each side, the steps to the cells that share it, and which of their sides it is. */
const SHARERS = STEPS.map(([dx, dy]) =>
  [...new Set([0, dx])].flatMap((x) =>
    [...new Set([0, dy])].map((y) => [x, y, sideToward(dx - 2 * x, dy - 2 * y)]),
  ),
);
