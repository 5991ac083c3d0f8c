/** Standing one cell's length of wall on an edge, and finding it there again. */
import type { Box, Point2 } from '../../math/shapes.js';
import { emptyBox } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import type { EntityPart } from '../../scene/art/shape-fields.js';
import { boxesOf, turnedPart } from '../../scene/art/shape.js';
import type { Structure } from '../../scene/entities/entity-settings.js';
import type { Entity, EntityOptions } from '../../scene/entities/entity.js';
import { boxOf } from '../../scene/entities/shape.js';
import type { Scene } from '../../scene/scene.js';
import type { Edge } from './edges.js';

/** Levels closer than this are one storey. */
export const SAME_LEVEL = 1 / 16;
/** How far from the middle of its edge a piece may have its own, in cells. */
const SLACK = 0.3;
const ON_EDGES: readonly (Structure | null)[] = ['wall', 'door', 'window'];

/** How a piece lies round its feet, before `direction` turns it. */
export interface Build {
  /** The box round all of it. */
  box: EntityPart;
  /** 1 if it runs along y. */
  turn: 0 | 1;
  /** What the entity must say, beyond what its art does. */
  options: EntityOptions;
}

/** The box that some art states, with the height that it may leave out. */
export function boxOfArt(
  scene: Scene,
  image: string | undefined,
  height: number,
): EntityPart | null {
  const shape = image === undefined ? null : scene.art.lookUp(image).shape;
  const { size, offset = [0, 0, 0] } = boxesOf(shape ?? {});
  return size && { offset, size: [size[0], size[1], size[2] ?? height] };
}

/** What makes a picture with no shape stand on a box. */
export function optionsOfBareArt(scene: Scene, image: string | undefined): EntityOptions {
  if (image === undefined) return {};
  const ref = scene.art.lookUp(image);
  const frame = (ref.views?.[0] ?? ref).steps[0]?.frame;
  return frame?.options.anchor ? { image } : { image, anchor: 'footprint' };
}

export function buildOf(
  scene: Scene,
  image: string | undefined,
  thickness: number,
  height: number,
): Build {
  const box = boxOfArt(scene, image, height);
  if (box) return { box, turn: box.size[1] > box.size[0] ? 1 : 0, options: { image } };
  const size = [1, thickness, height] as const;
  const options = { ...optionsOfBareArt(scene, image), size };
  return { box: { offset: [0, 0, 0], size }, turn: 0, options };
}

/** Adds a piece with the middle of its box over that of an edge. */
export function addPiece(
  scene: Scene,
  edge: Edge,
  z: number,
  build: Build,
  options: EntityOptions,
): Entity {
  const direction = ((edge.turn - build.turn) & 3) as Turn;
  const { offset } = turnedPart(direction, build.box);
  const position = [edge.x - offset[0], edge.y - offset[1], z - offset[2]] as const;
  // The floor above ends in the same plane as the wall, and must be what is seen there.
  return scene.add({ solid: true, zBias: -1, position, direction, ...build.options, ...options });
}

/** The box of a piece, with a door shut. */
export function boxOfPiece(piece: Entity): Box {
  return boxOf(piece, emptyBox(), piece.shapeWhile(false));
}

/** The entities with a `structure` that stand on a level within `reach` of a grid point. */
export function piecesNear(scene: Scene, { x, y }: Point2, z: number, reach: number): Entity[] {
  const area = { x0: x - reach, y0: y - reach, x1: x + reach, y1: y + reach };
  return scene
    .entitiesIn({ ...area, z0: z - SAME_LEVEL, z1: z + SAME_LEVEL })
    .filter((one) => one.structure !== null && Math.abs(one.getBox().z0 - z) < SAME_LEVEL);
}

/** The wall, door or window on an edge. */
export function pieceOn(scene: Scene, edge: Point2, z: number): Entity | undefined {
  return piecesNear(scene, edge, z, 0.5).find((piece) => {
    const { x0, y0, x1, y1 } = boxOfPiece(piece);
    const away = Math.hypot((x0 + x1) / 2 - edge.x, (y0 + y1) / 2 - edge.y);
    return away < SLACK && ON_EDGES.includes(piece.structure);
  });
}
