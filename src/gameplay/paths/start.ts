import type { Box, Footprint, Point2, Point3 } from '../../math/shapes.js';
import { Entity } from '../../scene/entities/entity.js';
import { isInRange } from '../checks.js';
import { BlockList } from '../world/block-list.js';
import { NOISE, takesRoom } from '../world/block.js';
import type { Block } from '../world/block.js';
import { Column, isLevelAndBare, KERB } from '../world/column.js';
import { farExits, nearExits } from './exits.js';
import type { Exit } from './exits.js';
import { NONE } from './pages.js';
import { readPlace } from './places.js';
import type { Place } from './places.js';
import { pocketOf } from './pocket.js';
import type { Steps } from './steps.js';

export interface Start {
  /** The open floor that it is on, or else the graph's loose node. */
  node: number;
  feet: Point3;
  /** The grid point that was given, where that matters. */
  point: Point2 | undefined;
  steps: Steps;
  /** What does not block a query from here. */
  absent: ReadonlySet<Entity>;
  /** The ways out that a scout has found, by the open floors that they lead to. */
  exits: Map<number, Exit>;
}

/** A start as it was given, before the graph is asked. */
export interface Origin {
  /** The grid cell, and the level of the floor there, if it has one. */
  floor: Point3 | null;
  entity: Entity | null;
  point: Point2 | undefined;
  /** What does not block a query from here. */
  absent: ReadonlySet<Entity>;
  /** Something is in its cells, such as a thin wall, but nothing is in their middles. */
  isFenced: boolean;
}

const blocks = new BlockList();
const column = new Column();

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

/** Finds where a query starts, and makes the graph leave out what does not block it. */
export function startAt(
  steps: Steps,
  field: string,
  from: Place,
  absent: ReadonlySet<Entity>,
): Start | null {
  const origin = readOrigin(steps, field, from, absent);
  if (origin === null) return null;
  steps.graph.leaveOut(origin.absent, steps.rules);
  return locate(steps, origin);
}

/** Reads where a query starts. What it leaves out is `absent` itself, unless that has to grow. */
export function readOrigin(
  { graph, rules }: Steps,
  field: string,
  from: Place,
  absent: ReadonlySet<Entity>,
): Origin | null {
  const { scene } = graph;
  const cell = readPlace(scene, field, from, rules);
  if (!isInRange(cell)) return null;
  const entity = from instanceof Entity ? from : null;
  const own = absentees(entity ? [entity] : []);
  const counts = (other: Entity): boolean =>
    takesRoom(other) && !absent.has(other) && !own.has(other);

  const { x, y, point } = cell;
  column.survey(blocks.gatherCell(scene, x, y, counts), x, y);
  const floor = column.choose(cell.z, rules.height);
  const z = floor?.z ?? cell.z ?? 0;

  const area = { x0: x, y0: y, x1: x + rules.width, y1: y + rules.length };
  blocks.clear().addMap(scene, x, y, area.x1 - 1, area.y1 - 1);
  const top = Math.max(z, cell.z ?? z) + Math.max(rules.height, 2 * NOISE);
  const inTheWay = blocks
    .addEntities(scene, area, counts)
    .keep((block) => block.z0 < top - NOISE && (block.z1 > z + NOISE || isFlatSolidAt(block, z)))
    .toArray();
  const box = entity?.getBox();
  let isBlocked = floor?.closed ?? true;
  for (const block of inTheWay.filter((one) => coversAMiddle(one, area))) {
    if (block.walkable) isBlocked ||= block.z0 > z;
    else if (block.entity === null) isBlocked = true;
    else if (box === undefined || isInside(box, block)) own.add(block.entity);
  }
  const hasMore = [...own].some((other) => !absent.has(other));
  return {
    floor: floor === undefined ? null : { x, y, z },
    entity,
    point,
    absent: hasMore ? new Set([...absent, ...own]) : absent,
    isFenced: !isBlocked && inTheWay.some((block) => !coversAMiddle(block, area)),
  };
}

/** Finds an origin in the graph, which must leave out what the origin does. */
export function locate(steps: Steps, origin: Origin): Start | null {
  const { floor, entity, point, absent, isFenced } = origin;
  const { graph, unit, footing } = steps;
  const startOn = (node: number, feet: Point3): Start => {
    if (node !== NONE) return { node, feet, point, steps, absent, exits: new Map() };
    const loose = graph.looseNode(footing.cellUnder(feet));
    return { node: loose, feet, point, steps, absent, exits: nearExits(steps, feet) };
  };
  let node = floor === null ? NONE : steps.nodeAt(floor);
  if (node !== NONE && !unit.fits(node)) node = NONE;
  if (entity !== null) {
    const { x, y, z } = entity;
    // On a bare and level floor, nothing can lie between its feet and the middle.
    const isBare = node !== NONE && isLevelAndBare(unit.traitsOn(node));
    if (isBare && z === unit.levelOn(node)) return startOn(node, { x, y, z });
    const feet = footing.restingPlace({ x, y, z });
    if (feet !== null) return startOn(footing.nodeUnder(feet), feet);
  }
  if (floor === null || (node === NONE && !isFenced)) return null;
  return startOn(node, { ...footing.middleOf(floor), z: floor.z });
}

/**
 * Gives an entity its longer ways out, to the nodes that are not `isKnown`. They are expensive to
 * find, so they wait until the others have been tried. True if any is new.
 */
export function widen(start: Start, isKnown?: (node: number) => boolean): boolean {
  const { exits } = start;
  const before = exits.size;
  for (const [node, exit] of longerExits(start)) {
    if (!exits.has(node) && !isKnown?.(node)) exits.set(node, exit);
  }
  return exits.size > before;
}

function longerExits({ steps, feet, node }: Start): Iterable<[number, Exit]> {
  const { entity } = steps.footing;
  const { graph, rules } = steps;
  if (entity === null) return [];
  if (graph.isLoose(node)) {
    const exits = farExits(steps, feet, rules);
    if (exits.size > 0) return exits;
    // From the top of a crate or a wall, the only way may be further down than a path would choose.
    return farExits(steps, feet, { maxClimb: Math.max(rules.maxClimb, KERB), maxDrop: Infinity });
  }
  // A unit that goes from cell to cell can be hemmed in. One that goes anywhere squeezes out.
  const pocket = rules.smooth || rules.exact ? pocketOf(steps, node) : null;
  if (pocket === null) return [];
  return [...farExits(steps, feet, rules)].filter(([end]) => !pocket.has(end));
}

function isFlatSolidAt(block: Block, z: number): boolean {
  return !block.walkable && block.z0 >= z - NOISE;
}

/** One that only stands beside a solid, or on it, has to go round it. */
function isInside(box: Box, block: Block): boolean {
  const isWithin = block.overlapsFootprint(box) || block.covers(box.x0, box.y0);
  return (
    isWithin &&
    block.z0 < Math.max(box.z1 - NOISE, box.z0 + NOISE) &&
    (block.z1 > box.z0 + NOISE || isFlatSolidAt(block, box.z0))
  );
}

function coversAMiddle(block: Block, area: Footprint): boolean {
  const x = Math.max(area.x0, Math.ceil(block.x0 - 0.5)) + 0.5;
  const y = Math.max(area.y0, Math.ceil(block.y0 - 0.5)) + 0.5;
  return x <= Math.min(block.x1, area.x1) && y <= Math.min(block.y1, area.y1);
}
