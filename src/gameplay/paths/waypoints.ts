import type { Point2, Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Start } from './start.js';
import type { Steps } from './steps.js';
import { Straightener } from './straighten.js';
import type { Stop } from './straighten.js';

/** From the middle of the cell under a unit's back corner to its feet. */
export function feetOffset(entity: Entity | null, width: number, length: number): Point2 {
  const offset = { x: (width - 1) / 2, y: (length - 1) / 2 };
  if (entity === null) return offset;
  const { x0, y0, x1, y1 } = entity.getBox();
  return { x: offset.x + (entity.x - (x0 + x1) / 2), y: offset.y + (entity.y - (y0 + y1) / 2) };
}

/** Where a walker's feet go along a path's nodes. `end` is the grid point that was asked for. */
export function waypointsOf(
  steps: Steps,
  start: Start,
  nodes: number[],
  end: Point2 | undefined,
): Point3[] {
  const { graph, rules } = steps;
  const { entity } = start;
  const offset = feetOffset(entity, rules.width, rules.length);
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

  let stops = nodes.map((node) => ({ node, x: graph.xOf(node) + 0.5, y: graph.yOf(node) + 0.5 }));
  const last = stops[stops.length - 1];
  if (start.point)
    stops.splice(0, nodes.length > 1 || end ? 1 : 0, stopAt(start.node, start.point));
  if (end) stops.push(entity ? line.fit(stopAt(last.node, end)) : stopAt(last.node, end));
  // Beside a thin wall, only the first step is known to be free. Unpulled, it only spares the
  // walk to the last cell's middle and back.
  const fixed = Math.max(Number(start.isFenced), rules.smooth ? 0 : stops.length - 3);
  if (fixed < stops.length && (rules.smooth || end)) {
    stops = [...stops.slice(0, fixed), ...line.pull(stops.slice(fixed))];
  }
  return stops
    .filter(({ x, y }, i) => i === 0 || x !== stops[i - 1].x || y !== stops[i - 1].y)
    .map(({ node, x, y }) => ({ x: x + offset.x, y: y + offset.y, z: line.levelAt(node, x, y) }));
}
