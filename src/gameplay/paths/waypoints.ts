import type { Point2, Point3 } from '../../math/shapes.js';
import { isShortLeg, LEVEL_SLACK } from '../movers/walk.js';
import { isLevelAndBare } from '../world/column.js';
import type { Footing } from './footing.js';
import type { Start } from './start.js';
import type { Steps } from './steps.js';
import { Straightener } from './straighten.js';
import type { Stop } from './straighten.js';

/** Where a walker's feet go along a path's nodes. `end` is the grid point that was asked for. */
export function waypointsOf(start: Start, nodes: number[], end: Point2 | undefined): Point3[] {
  const { steps, feet, point } = start;
  const exit = start.exits.get(nodes[1]);
  if (exit) {
    return [feet, ...exit.points, ...pointsOnFloors(steps, undefined, nodes.slice(1), end)];
  }
  if (steps.graph.isLoose(start.node)) return [feet, ...stepWithinCell(start, end)];
  return pointsOnFloors(steps, point && { x: point.x, y: point.y, z: feet.z }, nodes, end);
}

/** A start on no open floor goes only as far in its own cell as is free. */
export function stepWithinCell({ steps, feet }: Start, end: Point2 | undefined): Point3[] {
  const { footing } = steps;
  const goal = end ?? footing.middleOf(footing.cellUnder(feet));
  const reached = footing.walkOnGround(feet, goal);
  const isThere = goal.x === feet.x && goal.y === feet.y;
  return reached === null || isThere ? [] : [reached];
}

function pointsOnFloors(
  steps: Steps,
  from: Point3 | undefined,
  nodes: number[],
  end: Point2 | undefined,
): Point3[] {
  const { graph, rules, footing } = steps;
  const { entity, offset } = footing;
  const box = entity?.getBox();
  const leeway = (cells: number, side = cells): number =>
    Math.min(0.5, Math.max(0, (cells - side) / 2));
  const line = new Straightener(steps, {
    x: leeway(rules.width, box && box.x1 - box.x0),
    y: leeway(rules.length, box && box.y1 - box.y0),
  });
  const stopAt = (node: number, { x, y }: Point2): Stop => ({
    node,
    x: x - offset.x,
    y: y - offset.y,
  });
  const pointOf = ({ node, x, y }: Stop): Point3 => ({
    x: x + offset.x,
    y: y + offset.y,
    z: line.levelAt(node, x, y),
  });

  let stops = nodes.map((node) => ({ node, x: graph.xOf(node) + 0.5, y: graph.yOf(node) + 0.5 }));
  const last = stops[stops.length - 1];
  if (from) stops.unshift(stopAt(nodes[0], from));
  let reached: Point3 | null = null;
  if (end && entity === null) stops.push(stopAt(last.node, end));
  else if (end) {
    const stop = line.fit(stopAt(last.node, end));
    const isSure = isLevelAndBare(steps.unit.traitsOn(last.node));
    reached = isSure ? pointOf(stop) : footing.walkOnGround(pointOf(last), pointOf(stop));
    if (reached) stops.push(stop);
  }
  // Unpulled, it only spares the walk to the last cell's middle and back.
  const fixed = rules.smooth ? 0 : Math.max(0, stops.length - 3);
  if (rules.smooth || end) stops = [...stops.slice(0, fixed), ...line.pull(stops.slice(fixed))];
  stops = stops.filter(({ x, y }, i) => i === 0 || x !== stops[i - 1].x || y !== stops[i - 1].y);
  const points = stops.map(pointOf);
  if (from && entity) points[0] = from;
  if (reached) points[points.length - 1] = reached;
  // It goes by the middle of its own cell only if it has to.
  const isByMiddle = from && points.length > 2 && stops[1].node === nodes[0];
  if (isByMiddle && goesStraight(footing, from, points[2])) points.splice(1, 1);
  return points;
}

function goesStraight(footing: Footing, from: Point3, to: Point3): boolean {
  const end = isShortLeg(from, to) ? footing.walkOnGround(from, to) : null;
  return end !== null && Math.abs(end.z - to.z) <= LEVEL_SLACK;
}
