import { floorSnapped } from '../../math/shapes.js';
import type { Footprint, Point2 } from '../../math/shapes.js';
import { Entity } from '../../entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkEntity, checkSpot, isInRange } from '../checks.js';
import type { Spot } from '../checks.js';
import { BlockList } from '../world/block-list.js';
import { NOISE, takesRoom } from '../world/block.js';
import type { Block } from '../world/block.js';
import { Column } from '../world/column.js';
import { NONE, STEP_X, STEP_Y } from './floor-graph.js';
import type { FloorGraph } from './floor-graph.js';
import type { Rules } from './options.js';
import type { Steps } from './steps.js';

/** What a pick gives: `cell` is the place, and `point` has the level. */
export interface Picked {
  cell: Point2;
  point: { z: number };
}

/** A cell, the cell that an entity stands on, or a pick's hit. */
export type Place = Spot | Entity | Picked;

export interface Start {
  node: number;
  /** A bit for each direction in which the first step may go. */
  exits: number;
}

const blocks = new BlockList();
const column = new Column();

/** The grid cell of a place. For an entity, that under the back corner of a unit of this size. */
export function gridCellOf(scene: Scene, field: string, place: Place, rules: Rules): Spot {
  if (place instanceof Entity) {
    const { x0, y0, z0, x1, y1 } = checkEntity(field, place, scene).getBox();
    const x = floorSnapped((x0 + x1 - rules.width + 1) / 2);
    return { x, y: floorSnapped((y0 + y1 - rules.length + 1) / 2), z: z0 };
  }
  const { x, y, z } = readCell(field, place);
  return { ...scene.projection.cellToGrid({ x, y }), z };
}

/** A cell or a hit, as whole numbers and a level. */
export function readCell(field: string, place: Spot | Picked): Spot {
  const isHit = typeof place === 'object' && place !== null && 'cell' in place && 'point' in place;
  const { x, y, z } = checkSpot(field, isHit ? { ...place.cell, z: place.point.z } : place);
  return { x: floorSnapped(x), y: floorSnapped(y), z };
}

/** The node of a grid cell at exactly this level, or `NONE`. */
export function nodeAt(graph: FloorGraph, { x, y }: Point2, z: number): number {
  let node = graph.lowest(x, y);
  while (node !== NONE && Math.abs(graph.floorOf(node).z - z) > NOISE) node = graph.above(node);
  return node;
}

/** Finds where a query starts, and tells the graph what does not block it. */
export function findStart({ graph, rules, unit }: Steps, from: Place): Start | null {
  const { scene } = graph;
  const cell = gridCellOf(scene, 'from', from, rules);
  const entities = new Set<Entity>();
  const leaveOut = (entity: Entity): void => {
    if (takesRoom(entity)) entities.add(entity);
    entity.children.forEach(leaveOut);
  };
  rules.ignore.forEach(leaveOut);
  if (from instanceof Entity) leaveOut(from);
  if (!isInRange(cell)) return null;
  const counts = (entity: Entity): boolean => takesRoom(entity) && !entities.has(entity);

  const { x, y } = cell;
  column.survey(blocks.gatherCell(scene, x, y, counts), x, y);
  const floor = column.choose(cell.z, rules.height);
  if (floor === undefined) return null;
  const { z } = floor;

  const area = { x0: x, y0: y, x1: x + rules.width, y1: y + rules.length };
  blocks.clear().addMap(scene, x, y, area.x1 - 1, area.y1 - 1);
  const top = Math.max(z, cell.z ?? z) + Math.max(rules.height, 2 * NOISE);
  const inTheWay = blocks
    .addEntities(scene, area, counts)
    .keep((block) => block.z0 < top - NOISE && (block.z1 > z + NOISE || isFlatSolidAt(block, z)))
    .toArray();
  for (const block of inTheWay) {
    if (block.entity && !block.walkable && coversAMiddle(block, area)) entities.add(block.entity);
  }
  // The unit may stand beside a thin wall, in a cell that paths would not enter.
  const fences = inTheWay.filter((block) => !coversAMiddle(block, area));
  const origin = from instanceof Entity ? from : middleOf(area);
  const exits = exitsBetween(fences, origin, middleOf(area));
  graph.setExceptions({ entities, start: fences.length > 0 ? area : null });
  const node = nodeAt(graph, cell, z);
  return node !== NONE && unit.fits(node) ? { node, exits } : null;
}

function isFlatSolidAt(block: Block, z: number): boolean {
  return !block.walkable && block.z0 >= z - NOISE;
}

function middleOf({ x0, y0, x1, y1 }: Footprint): Point2 {
  return { x: (x0 + x1) / 2, y: (y0 + y1) / 2 };
}

function coversAMiddle(block: Block, area: Footprint): boolean {
  const x = Math.max(area.x0, Math.ceil(block.x0 - 0.5)) + 0.5;
  const y = Math.max(area.y0, Math.ceil(block.y0 - 0.5)) + 0.5;
  return x <= Math.min(block.x1, area.x1) && y <= Math.min(block.y1, area.y1);
}

function exitsBetween(fences: Block[], origin: Point2, middle: Point2): number {
  let exits = 0;
  for (let direction = 0; direction < 8; direction++) {
    const [x, y] = [middle.x + STEP_X[direction], middle.y + STEP_Y[direction]];
    const [x0, x1] = [Math.min(origin.x, x), Math.max(origin.x, x)];
    const [y0, y1] = [Math.min(origin.y, y), Math.max(origin.y, y)];
    const isShut = fences.some((fence) => !fence.walkable && fence.overlaps(x0, y0, x1, y1));
    if (!isShut) exits |= 1 << direction;
  }
  return exits;
}
