import type { Spot } from '../../math/points.js';
import { emptyBox } from '../../math/shapes.js';
import type { CellRange, Footprint, Point2 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { checkEntity, isInRange } from '../checks.js';
import { BlockList } from '../world/block-list.js';
import { NOISE } from '../world/block.js';
import { Column } from '../world/column.js';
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

function nodesBeside({ graph, rules, unit }: Steps, entity: Entity): number[] {
  if (entity.slot < 0) return [];
  const { z0 } = entity.getBox();
  // Only the parts that it can touch count.
  const taken: CellRange[] = [];
  for (let part = 0; part < entity.partCount; part++) {
    const box = entity.getPartBox(part, emptyBox());
    if (box.z0 <= z0 || box.z0 < z0 + rules.height) taken.push(cornersOver(box, rules));
  }
  const nodes: number[] = [];
  const reach = reachOf(rules);
  const offer = (x: number, y: number): void => {
    if (taken.some((at) => x >= at.minX && x <= at.maxX && y >= at.minY && y <= at.maxY)) return;
    for (let node = graph.lowest(x, y); node !== NONE; node = graph.above(node)) {
      if (unit.fits(node) && Math.abs(unit.levelOn(node) - z0) <= reach) nodes.push(node);
    }
  };
  for (const { minX, minY, maxX, maxY } of taken) {
    for (let x = minX; x <= maxX; x++) for (const y of [minY - 1, maxY + 1]) offer(x, y);
    for (let y = minY; y <= maxY; y++) for (const x of [minX - 1, maxX + 1]) offer(x, y);
  }
  return nodes;
}
