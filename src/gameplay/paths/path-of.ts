import type { Point3 } from '../../math/shapes.js';
import type { Goals } from './goals.js';
import type { Finish, Path } from './range.js';
import type { Start } from './start.js';
import { stepWithinCell, waypointsOf } from './waypoints.js';

export function pathOf(start: Start, nodes: number[], cost: number, goals: Goals): Path {
  const { steps } = start;
  const cells = nodes.map((node) => steps.cellOf(node));
  const isLoose = steps.graph.isLoose(start.node);
  if (!isLoose && !steps.rules.smooth && !steps.rules.exact) return { cells, cost };
  const end = goals.get(nodes[nodes.length - 1])?.point;
  return { cells: withExit(start, nodes, cells), cost, points: waypointsOf(start, nodes, end) };
}

export const justCells: Finish = (_nodes, cells) => ({ cells });

/** For a start on no open floor. It asks the scene now, since a range is read later. */
export function byWayOfExits(start: Start): Finish {
  const { steps, feet, exits } = start;
  const { projection } = steps.graph.scene;
  const withinCell = stepWithinCell(start, undefined);
  const middleOf = (cell: Point3): Point3 => ({
    ...steps.footing.middleOf(projection.cellToGrid(cell)),
    z: cell.z,
  });
  return (nodes, cells) => {
    const wayOut = nodes.length === 1 ? withinCell : exits.get(nodes[1])!.points;
    const points = [feet, ...wayOut, ...cells.slice(1).map(middleOf)];
    return { cells: withExit(start, nodes, cells), points };
  };
}

/** Adds the cells that are passed on the way to the first open floor. */
function withExit({ exits }: Start, nodes: number[], [first, ...rest]: Point3[]): Point3[] {
  return [first, ...(exits.get(nodes[1])?.cells ?? []), ...rest];
}
