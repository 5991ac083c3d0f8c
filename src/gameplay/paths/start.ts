import { checkPoint } from '../../math/points.js';
import type { PointLike, Spot } from '../../math/points.js';
import { floorSnapped } from '../../math/shapes.js';
import type { Footprint, Point2, Point3 } from '../../math/shapes.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkEntity, isInRange } from '../checks.js';
import { BlockList } from '../world/block-list.js';
import { NOISE, takesRoom } from '../world/block.js';
import type { Block } from '../world/block.js';
import { Column } from '../world/column.js';
import { NONE, STEP_X, STEP_Y } from './floor-graph.js';
import type { Exceptions, FloorGraph } from './floor-graph.js';
import type { Rules } from './options.js';

/** What a pick gives: `cell` is the place, and `point` has the level. */
export interface Picked {
  cell: Point2;
  point: { x?: number; y?: number; z: number };
}

/** A cell, the cell that an entity stands on, or a pick's hit. */
export type Place = PointLike | Entity | Picked;

/** A place as the grid cell under a unit's back corner. */
export interface GridPlace extends Spot {
  /** The grid point within it, where that matters. */
  point?: Point2;
}

export interface Start {
  /** The grid cell, and the level of the floor there. */
  floor: Point3;
  /** `NONE` until it is located. */
  node: number;
  entity: Entity | null;
  point: Point2 | undefined;
  /** What does not block a query from here. */
  exceptions: Exceptions;
  /** It is beside a thin wall, in a cell that paths would not enter. */
  isFenced: boolean;
  /** A bit for each direction in which the first step may go. */
  exits: number;
}

const blocks = new BlockList();
const column = new Column();

export function readPlace(scene: Scene, field: string, place: Place, rules: Rules): GridPlace {
  const cornerUnder = (x: number, y: number): Point2 => ({
    x: floorSnapped(x - (rules.width - 1) / 2),
    y: floorSnapped(y - (rules.length - 1) / 2),
  });
  if (place instanceof Entity) {
    const { x0, y0, z0, x1, y1 } = checkEntity(field, place, scene).getBox();
    return { ...cornerUnder((x0 + x1) / 2, (y0 + y1) / 2), z: z0, point: place };
  }
  const { z, ...cell } = readCell(field, place);
  const corner = scene.projection.cellToGrid(cell);
  // A staggered map's columns and rows have no fractions.
  const given = isHit(place) ? place.point : scene.projection.stagger ? null : place;
  if (!rules.exact || given === null || (isHit(place) && place.point.x === undefined)) {
    return { ...corner, z };
  }
  const { x, y } = checkPoint(field, given);
  // A hit on a cliff lies on the very edge of its cell, and one on a sprite may lie outside it.
  const within = (value: number, low: number): number =>
    Math.min(Math.max(value, low), low + 1 - 2 * NOISE);
  const point = { x: within(x, corner.x), y: within(y, corner.y) };
  return { ...cornerUnder(point.x, point.y), z, point };
}

/** A cell or a hit, as whole numbers and a level. */
export function readCell(field: string, place: PointLike | Picked): Spot {
  const { x, y, z } = checkPoint(field, isHit(place) ? { ...place.cell, z: place.point.z } : place);
  return { x: floorSnapped(x), y: floorSnapped(y), z };
}

function isHit(place: PointLike | Picked): place is Picked {
  return typeof place === 'object' && place !== null && 'cell' in place && 'point' in place;
}

/** Those of some entities and their children that would be in the way. */
export function absentees(entities: readonly Entity[]): Set<Entity> {
  const found = new Set<Entity>();
  const leaveOut = (entity: Entity): void => {
    if (takesRoom(entity)) found.add(entity);
    entity.children.forEach(leaveOut);
  };
  entities.forEach(leaveOut);
  return found;
}

/** Finds where a query starts. Its exceptions are `absent` itself, unless it has more. */
export function findStart(
  { graph, rules }: { graph: FloorGraph; rules: Rules },
  field: string,
  from: Place,
  absent: ReadonlySet<Entity>,
): Start | null {
  const { scene } = graph;
  const cell = readPlace(scene, field, from, rules);
  if (!isInRange(cell)) return null;
  const entity = from instanceof Entity ? from : null;
  const own = absentees(entity ? [entity] : []);
  const counts = (other: Entity): boolean =>
    takesRoom(other) && !absent.has(other) && !own.has(other);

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
    if (block.entity && !block.walkable && coversAMiddle(block, area)) own.add(block.entity);
  }
  const fences = inTheWay.filter((block) => !coversAMiddle(block, area));
  const isFenced = fences.length > 0;
  const hasMore = [...own].some((other) => !absent.has(other));
  const entities = hasMore ? new Set([...absent, ...own]) : absent;
  return {
    floor: { x, y, z },
    node: NONE,
    entity,
    point: cell.point,
    exceptions: { entities, start: isFenced ? area : null },
    isFenced,
    exits: exitsBetween(fences, entity ?? middleOf(area), middleOf(area)),
  };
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
