import { emptyBox } from '../../math/shapes.js';
import type { CellRange } from '../../math/shapes.js';
import type { Entity } from '../../entities/entity.js';
import { checkEntity, isInRange } from '../checks.js';
import type { Spot } from '../checks.js';
import { BlockList } from '../world/block-list.js';
import { NOISE } from '../world/block.js';
import { Column } from '../world/column.js';
import { NONE } from './floor-graph.js';
import { gridCellOf, nodeAt } from './start.js';
import type { Place } from './start.js';
import type { Steps } from './steps.js';

/** A place, or any cell that shares an edge with an entity's footprint. */
export type Goal = Place | { beside: Entity };

/** A checked goal: a grid cell, or the entity to stand beside. */
export type Target = Spot | { beside: Entity };

const blocks = new BlockList();
const column = new Column();

export function readGoals({ graph, rules }: Steps, to: Goal | readonly Goal[]): Target[] {
  const read = (field: string, goal: Goal): Target =>
    typeof goal === 'object' && goal !== null && 'beside' in goal
      ? { beside: checkEntity(`${field}.beside`, goal.beside, graph.scene) }
      : gridCellOf(graph.scene, field, goal, rules);
  if (!Array.isArray(to)) return [read('to', to as Goal)];
  return to.map((goal: Goal, i) => read(`to[${i}]`, goal));
}

/** The nodes on which a path may end. */
export function findGoals(steps: Steps, targets: Target[]): Set<number> {
  const { unit, rules } = steps;
  const nodes = targets.flatMap((target) =>
    'beside' in target ? nodesBeside(steps, target.beside) : nodeOf(steps, target),
  );
  return new Set(
    nodes.filter(
      (node) => node !== NONE && unit.fits(node) && (rules.canStop?.(steps.cellOf(node)) ?? true),
    ),
  );
}

/** The floor is chosen first, so that a taken one does not send the unit to another storey. */
function nodeOf({ graph, rules, unit }: Steps, cell: Spot): number {
  if (!isInRange(cell)) return NONE;
  const { x, y, z } = cell;
  // A large unit's level is that of its highest cell, which need not be this one.
  if (z !== undefined && rules.width * rules.length > 1) {
    for (let node = graph.lowest(x, y); node !== NONE; node = graph.above(node)) {
      if (unit.fits(node) && unit.levelOn(node) === z) return node;
    }
  }
  column.survey(blocks.gatherCell(graph.scene, x, y, graph.counts), x, y);
  const floor = column.choose(z, rules.height);
  return floor === undefined ? NONE : nodeAt(graph, cell, floor.z);
}

function nodesBeside({ graph, rules, unit }: Steps, entity: Entity): number[] {
  if (entity.slot < 0) return [];
  const { z0 } = entity.getBox();
  // The back corners at which the unit would overlap each part that it can touch.
  const taken: CellRange[] = [];
  for (let part = 0; part < entity.partCount; part++) {
    const box = entity.getPartBox(part, emptyBox());
    if (box.z0 > z0 && box.z0 >= z0 + rules.height) continue;
    const [minX, minY] = [Math.floor(box.x0 + NOISE), Math.floor(box.y0 + NOISE)];
    taken.push({
      minX: minX - rules.width + 1,
      minY: minY - rules.length + 1,
      maxX: Math.max(minX, Math.floor(box.x1 - NOISE)),
      maxY: Math.max(minY, Math.floor(box.y1 - NOISE)),
    });
  }
  const nodes: number[] = [];
  const reach = Math.max(rules.maxClimb, 0.5) + NOISE;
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
