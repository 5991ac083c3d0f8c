// Finding buildings among a scene's entities. Nothing is kept: the walls are all the state there is.
import type { Entity, Footprint, Patch, Scene, WallPlace } from 'dimetric';
import { beside, boxAround, cellAt, cellsIn, centerOf, grown, HAIR, keyOf } from '../../grid.js';
import { SIDES, snapTo, type Cell, type Side } from '../../grid.js';

/** More pieces than any one building has. It ends the search along a city wall. */
const MAX_PIECES = 20_000;

export const isWall = ({ structure }: Entity): boolean =>
  structure === 'wall' || structure === 'door' || structure === 'window';

export const isRoof = ({ image }: Entity): boolean => /^kit\/.*(roof|gable)/.test(image ?? '');

export const isPiece = (entity: Entity): boolean => entity.structure !== null || isRoof(entity);

/** The level that a wall stands on. */
export const baseOf = (wall: Entity): number => snapTo(wall.getBox().z0, 2 ** -10);

/** The pieces that touch one, and those that touch them. */
export function buildingOf(scene: Scene, start: Entity): Entity[] {
  const pieces = new Set(isPiece(start) ? [start] : []);
  for (const piece of pieces) {
    if (pieces.size > MAX_PIECES) break;
    for (const near of scene.entitiesIn(grown(piece.getBox(), 0.05))) {
      if (isPiece(near) && !near.transient) pieces.add(near);
    }
  }
  return [...pieces];
}

/** The edge that a wall stands on. */
export function placeOf(wall: Entity): Required<WallPlace> {
  const box = wall.getBox();
  const { x, y } = centerOf(box);
  const z = baseOf(wall);
  return box.x1 - box.x0 > box.y1 - box.y0
    ? { x: Math.floor(x), y: Math.round(y), side: '-y', z }
    : { x: Math.round(x), y: Math.floor(y), side: '-x', z };
}

export function endsOf({ x, y, side }: WallPlace): [number, number][] {
  return [[x, y], side === '-y' ? [x + 1, y] : [x, y + 1]];
}

export interface Top {
  /** The walls of the highest storey, and the level at which they end. */
  walls: Entity[];
  z: number;
  /** What they enclose. */
  cells: Cell[];
  roof: Entity[];
}

export function topOf(pieces: Entity[]): Top | null {
  const all = pieces.filter(isWall);
  if (all.length === 0) return null;
  const base = all.reduce((highest, wall) => Math.max(highest, baseOf(wall)), -Infinity);
  const walls = all.filter((wall) => baseOf(wall) > base - HAIR);
  const box = boxAround(walls.map((wall) => wall.getBox()));
  const roof = pieces.filter((piece) => isRoof(piece) && piece.z > box.z1 - HAIR);
  return { walls, z: snapTo(box.z1, 2 ** -10), cells: enclosedBy(walls, box), roof };
}

/** The cells that cannot be walked to from outside. */
function enclosedBy(walls: Entity[], area: Footprint): Cell[] {
  const edges = new Set(walls.map(placeOf).map((place) => `${keyOf(place)}${place.side}`));
  const isShut = (cell: Cell, side: Side): boolean =>
    edges.has(`${keyOf(side[0] === '-' ? cell : beside(cell, side))}-${side[1]}`);
  const low = cellAt({ x: area.x0 - 1, y: area.y0 - 1 });
  const high = cellAt({ x: area.x1 + 1, y: area.y1 + 1 });
  const all = cellsIn({ minX: low.x, minY: low.y, maxX: high.x, maxY: high.y });
  const inside = new Map(all.map((cell) => [keyOf(cell), cell]));
  const outside = [low];
  for (const cell of outside) {
    for (const side of SIDES) {
      const next = beside(cell, side);
      if (!isShut(cell, side) && inside.delete(keyOf(next))) outside.push(next);
    }
  }
  return [...inside.values()];
}

export interface Storey {
  z: number;
  /** Round all its walls. */
  area: Footprint;
  height: number;
}

/** Each level that walls stand on, lowest first. */
export function storeysOf(scene: Scene): Storey[] {
  const byLevel = new Map<number, Entity[]>();
  for (const wall of scene.entities.filter(isWall)) {
    const z = baseOf(wall);
    if (!byLevel.has(z)) byLevel.set(z, []);
    byLevel.get(z)!.push(wall);
  }
  return [...byLevel]
    .sort(([a], [b]) => a - b)
    .map(([z, walls]) => {
      const { x0, y0, x1, y1, z1 } = boxAround(walls.map((wall) => wall.getBox()));
      return { z, area: { x0, y0, x1, y1 }, height: z1 - z };
    });
}

/** To find the storeys again takes a look at every entity, which a stroke of land or a move of props need not cost. */
export function mayChangeStoreys(scene: Scene, { add, remove, change = {} }: Patch): boolean {
  if (add || remove) return true;
  return Object.entries(change as Record<string, object>).some(
    ([id, edits]) => 'structure' in edits || scene.get(id)?.structure !== null,
  );
}
