import type { PointLike } from '../../math/points.js';
import type { Point3 } from '../../math/shapes.js';
import { readCell } from './places.js';
import type { Picked } from './places.js';

export interface Path {
  /** Both ends included. */
  cells: Point3[];
  cost: number;
  /**
   * Where the walker's feet go, in grid space. A mover follows these. A path has them with `smooth`
   * or `exact`, and from a start that is on no open floor.
   */
  points?: Point3[];
}

export interface PathWithPoints extends Path {
  points: Point3[];
}

export interface RangeCell extends Point3 {
  cost: number;
}

/** The cells that a unit can stop on, cheapest first, as they were when it was asked for. */
export interface MovementRange extends Array<RangeCell> {
  /** The cheapest path to a cell, or `null` if the range has no floor there within a level of `z`. */
  pathTo(cell: PointLike | Picked): Path | null;
}

/** A cell that the search passed through, and the way back from it. */
export interface Trail {
  node: number;
  cell: RangeCell;
  before: Trail | undefined;
}

/** Makes a path, but for its cost, of a search's nodes and their cells. */
export type Finish = (nodes: number[], cells: Point3[]) => Omit<Path, 'cost'>;

/** How far a point may be from a floor and still mean it. */
const LEVEL_SLACK = 1;

export function makeRange(stops: Trail[], finish: Finish): MovementRange {
  const pathTo = (place: PointLike | Picked): Path | null => {
    const { x, y, z } = readCell('cell', place);
    const distance = ({ cell }: Trail): number => (z === undefined ? cell.z : Math.abs(cell.z - z));
    const [end] = stops
      .filter(({ cell }) => cell.x === x && cell.y === y)
      .sort((a, b) => distance(a) - distance(b));
    if (end === undefined || (z !== undefined && distance(end) > LEVEL_SLACK)) return null;
    const nodes: number[] = [];
    const cells: Point3[] = [];
    for (let trail: Trail | undefined = end; trail; trail = trail.before) {
      nodes.push(trail.node);
      cells.push({ x: trail.cell.x, y: trail.cell.y, z: trail.cell.z });
    }
    return { ...finish(nodes.reverse(), cells.reverse()), cost: end.cell.cost };
  };
  // Not enumerable, so that the range is still a plain list to compare, copy or send.
  const cells = stops.map(({ cell }) => ({ ...cell }));
  return Object.defineProperty(cells, 'pathTo', { value: pathTo }) as MovementRange;
}
