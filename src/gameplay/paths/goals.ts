import type { Spot } from '../../math/points.js';
import { emptyBox } from '../../math/shapes.js';
import type { CellRange, Footprint, Point2 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { checkEntity, isInRange } from '../checks.js';
import { BlockList } from '../world/block-list.js';
import { belongsTo, NOISE, takesRoom } from '../world/block.js';
import { Column } from '../world/column.js';
import { reachesMiddle, RIM } from '../world/fences.js';
import { NONE } from './pages.js';
import type { Rules } from './options.js';
import { readPlace } from './places.js';
import type { Place } from './places.js';
import type { Steps } from './steps.js';

/** A place, or any cell that shares an edge with an entity's footprint. */
export type Goal = Place | { beside: Entity };

/** A checked goal: one grid cell, or those at which a unit would overlap the entity to stand beside. */
export interface Target extends CellRange {
  z: number | undefined;
  beside?: Entity;
  /** The grid point to end on. */
  point?: Point2;
}

/** The nodes on which a path may end, each with the goal that it meets. */
export type Goals = ReadonlyMap<number, Target>;

const blocks = new BlockList();
const column = new Column();

export function readGoals({ graph, rules }: Steps, to: Goal | readonly Goal[]): Target[] {
  const read = (field: string, goal: Goal): Target => {
    if (typeof goal === 'object' && goal !== null && 'beside' in goal) {
      const beside = checkEntity(`${field}.beside`, goal.beside, graph.scene);
      const box = beside.getBox();
      return { ...cornersOver(box, rules), z: box.z0, beside };
    }
    const { x, y, z, point } = readPlace(graph.scene, field, goal, rules);
    return { minX: x, minY: y, maxX: x, maxY: y, z, point: rules.exact ? point : undefined };
  };
  if (!Array.isArray(to) || typeof to[0] === 'number') return [read('to', to as Goal)];
  return to.map((goal: Goal, i) => read(`to[${i}]`, goal));
}

export function findGoals(steps: Steps, targets: Target[]): Map<number, Target> {
  const goals = new Map<number, Target>();
  for (const target of targets) {
    const { minX: x, minY: y, z, beside } = target;
    for (const node of beside ? nodesBeside(steps, beside) : [nodeOf(steps, { x, y, z })]) {
      if (node !== NONE && steps.unit.fits(node) && steps.canStopOn(node)) goals.set(node, target);
    }
  }
  return goals;
}

/** The goal that a start on no open floor meets where it is, if there is one. */
export function targetAt(
  { graph, rules }: Steps,
  targets: Target[],
  loose: number,
): Target | undefined {
  const [x, y, { z }] = [graph.xOf(loose), graph.yOf(loose), graph.floorOf(loose)];
  return targets.find((target) => {
    const dx = Math.max(target.minX - x, x - target.maxX, 0);
    const dy = Math.max(target.minY - y, y - target.maxY, 0);
    if (target.beside) return dx + dy === 1 && Math.abs(target.z! - z) <= reachOf(rules);
    if (dx + dy > 0) return false;
    column.survey(blocks.gatherCell(graph.scene, x, y, graph.counts), x, y);
    const floor = column.choose(target.z, rules.height);
    return floor !== undefined && Math.abs(floor.z - z) <= floor.relief + NOISE;
  });
}

/** How far above or below an entity's feet a floor is still beside it. */
function reachOf(rules: Rules): number {
  return Math.max(rules.maxClimb, 0.5) + NOISE;
}

/** The floor is chosen first, so that a taken one does not send the unit to another storey. */
function nodeOf(steps: Steps, cell: Spot): number {
  if (!isInRange(cell)) return NONE;
  const { graph, rules, unit } = steps;
  const { x, y, z } = cell;
  // A large unit's level is that of its highest cell, which need not be this one.
  if (z !== undefined && rules.width * rules.length > 1) {
    for (let node = graph.lowest(x, y); node !== NONE; node = graph.above(node)) {
      if (unit.fits(node) && unit.levelOn(node) === z) return node;
    }
  }
  column.survey(blocks.gatherCell(graph.scene, x, y, graph.counts), x, y);
  const floor = column.choose(z, rules.height);
  return floor === undefined ? NONE : steps.nodeAt({ x, y, z: floor.z });
}

/** The back corners at which a unit's square would meet a solid. Across a wall on an edge, the range is empty. */
function cornersBlocked({ x0, y0, x1, y1 }: Footprint, rules: Rules): CellRange {
  const { width, length, rimX, rimY } = rules;
  return {
    minX: Math.floor(x0 + rimX + NOISE) - width + 1,
    minY: Math.floor(y0 + rimY + NOISE) - length + 1,
    maxX: Math.floor(x1 - rimX - NOISE),
    maxY: Math.floor(y1 - rimY - NOISE),
  };
}

/** The back corners at which a unit would overlap a footprint. */
function cornersOver({ x0, y0, x1, y1 }: Footprint, rules: Rules): CellRange {
  const [minX, minY] = [Math.floor(x0 + NOISE), Math.floor(y0 + NOISE)];
  return {
    minX: minX - rules.width + 1,
    minY: minY - rules.length + 1,
    maxX: Math.max(minX, Math.floor(x1 - NOISE)),
    maxY: Math.max(minY, Math.floor(y1 - NOISE)),
  };
}

/** The back corners that an entity keeps a unit from. Only the parts that the unit can touch count. */
function cornersTaken(entity: Entity, rules: Rules): CellRange[] {
  const whole = entity.getBox();
  const parts = Array.from({ length: entity.partCount }, (_, i) =>
    entity.getPartBox(i, emptyBox()),
  );
  const low = parts.filter(({ z0 }) => z0 <= whole.z0 || z0 < whole.z0 + rules.height);
  if (!takesRoom(entity)) return low.map((box) => cornersOver(box, rules));
  const isEmpty = (at: CellRange): boolean => at.minX > at.maxX || at.minY > at.maxY;
  const taken = low.map((box) => cornersBlocked(box, rules)).filter((at) => !isEmpty(at));
  if (taken.length > 0) return taken;
  // A wall or a door is reached from its two sides, and a post on a corner from the cells round it.
  const { minX, minY, maxX, maxY } = cornersBlocked(whole, rules);
  const isPost = minX > maxX && minY > maxY;
  return [isPost ? { minX, maxX, minY: maxY, maxY: minY } : { minX, minY, maxX, maxY }];
}

function nodesBeside(steps: Steps, entity: Entity): number[] {
  if (entity.slot < 0) return [];
  const { graph, rules, unit } = steps;
  const { z0 } = entity.getBox();
  const taken = cornersTaken(entity, rules);
  const nodes: number[] = [];
  const reach = reachOf(rules);
  const offer = (x: number, y: number, dx: number, dy: number, isThin: boolean): void => {
    if (taken.some((at) => x >= at.minX && x <= at.maxX && y >= at.minY && y <= at.maxY)) return;
    for (let node = graph.lowest(x, y); node !== NONE; node = graph.above(node)) {
      if (!unit.fits(node) || Math.abs(unit.levelOn(node) - z0) > reach) continue;
      if (isThin || !isWalledOff(steps, node, dx, dy, entity)) nodes.push(node);
    }
  };
  for (const { minX, minY, maxX, maxY } of taken) {
    const isThin = minX > maxX || minY > maxY;
    for (let x = minX; x <= maxX; x++) {
      offer(x, minY - 1, 0, 1, isThin);
      offer(x, maxY + 1, 0, -1, isThin);
    }
    for (let y = minY; y <= maxY; y++) {
      offer(minX - 1, y, 1, 0, isThin);
      offer(maxX + 1, y, -1, 0, isThin);
    }
  }
  return nodes;
}

/** Whether a thin wall stands between a node and an entity on its side (dx, dy). */
function isWalledOff(
  { graph, rules, unit }: Steps,
  node: number,
  dx: number,
  dy: number,
  entity: Entity,
): boolean {
  const { width, length, height } = rules;
  const middle = { x: graph.xOf(node) + width / 2, y: graph.yOf(node) + length / 2 };
  const edge = { x: middle.x + (dx * width) / 2, y: middle.y + (dy * length) / 2 };
  const [halfX, halfY] = [dx === 0 ? width / 2 - RIM : RIM, dy === 0 ? length / 2 - RIM : RIM];
  const gap = { x0: edge.x - halfX, y0: edge.y - halfY, x1: edge.x + halfX, y1: edge.y + halfY };
  const [minX, minY, maxX, maxY] = [gap.x0, gap.y0, gap.x1, gap.y1].map(Math.floor);
  const [farX, farY] = [Math.floor(edge.x + dx / 2), Math.floor(edge.y + dy / 2)];
  const feet = unit.levelOn(node);
  // A shut door is in the way even of a path that would open it.
  const counts = (other: Entity): boolean =>
    !belongsTo(other, entity) && graph.counts(other) !== false;
  return blocks
    .clear()
    .addMap(graph.scene, minX, minY, maxX, maxY)
    .addEntities(graph.scene, gap, counts)
    .toArray()
    .filter(
      (block) =>
        !block.isGround && block.overlapsFootprint(gap) && !reachesMiddle(block, farX, farY),
    )
    .some((block) => block.z0 < feet + height - NOISE && block.z1 > feet + NOISE);
}
