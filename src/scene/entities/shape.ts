import { emptyBox } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';
import type { Projection } from '../../math/projection.js';
import type { ArtRef } from '../art/art-ref.js';
import type { ArtShape, EntityPart } from '../art/shape-fields.js';
import { boxesOf, mirroredBoxes, scaledBoxes, turnedBoxes } from '../art/shape.js';
import type { Boxes } from '../art/shape.js';
import type { EntitySettings } from './entity-settings.js';

/** An entity's boxes in grid space, and what they are to paths. */
export type Shape = Boxes & Pick<EntitySettings, 'solid' | 'walkable'>;

/** What it takes to place and measure an entity. */
export interface EntityBody {
  readonly scene: { readonly projection: Projection };
  readonly settings: EntitySettings;
  readonly shape: Shape;
  readonly art: ArtRef | null;
  readonly feetX: number;
  readonly feetY: number;
  readonly feetZ: number;
  readonly partCount: number;
  getBox(target: Box): Box;
  getPartBox(index: number, target: Box): Box;
}

/** What it says itself, or else what its art does, turned about its feet by its `direction`. */
export function shapeOf(settings: EntitySettings, art: ArtRef | null): Shape {
  const { direction, solid, walkable } = settings;
  const ofArt = art === null ? null : art.bare.shape;
  if (ofArt === null && direction === 0) return settings;
  const own = turnedBoxes(direction, settings);
  if (ofArt === null) return { ...own, solid, walkable };
  const drawn = boxesAsDrawn(ofArt, settings);
  return {
    ...(statesBoxes(settings) ? own : drawn),
    ramp: own.ramp ?? drawn.ramp,
    solid: solid ?? ofArt.solid ?? null,
    walkable: walkable ?? ofArt.walkable ?? null,
  };
}

/** Its own `size` or `parts` take the place of all its art's boxes. */
export function statesBoxes({ size, parts }: Pick<Boxes, 'size' | 'parts'>): boolean {
  return size !== null || parts !== null;
}

/** By direction and flip, for the latest scale. Entities that share parts also share their cut art. */
const drawnBoxes = new WeakMap<ArtShape, { across: number; up: number; boxes: Boxes }[]>();

function boxesAsDrawn(shape: ArtShape, { direction, flipX, scale }: EntitySettings): Boxes {
  const [across, up] = typeof scale === 'number' ? [scale, scale] : scale;
  let known = drawnBoxes.get(shape);
  if (known === undefined) drawnBoxes.set(shape, (known = []));
  const at = direction + (flipX ? 4 : 0);
  if (known[at]?.across !== across || known[at].up !== up) {
    const turned = turnedBoxes(direction, scaledBoxes(boxesOf(shape), across, up));
    known[at] = { across, up, boxes: flipX ? mirroredBoxes(turned) : turned };
  }
  return known[at].boxes;
}

/** One of its settings or, where it leaves that to its art, its art's: before `direction` turns it. */
export function shapeSetting<Key extends keyof ArtShape & keyof EntitySettings>(
  { settings, art }: EntityBody,
  key: Key,
): EntitySettings[Key] | ArtShape[Key] | null {
  const isReplaced = (key === 'size' || key === 'parts') && statesBoxes(settings);
  return settings[key] ?? (isReplaced ? null : art?.bare.shape?.[key]) ?? null;
}

const scratch = emptyBox();

/** See `Entity.getBox`. */
export function boxOf(entity: EntityBody, target: Box): Box {
  const { size, offset, parts } = entity.shape;
  if (size === null && parts !== null) return boxAround(entity, parts, target);
  const half = entity.art === null ? 0.5 : 0.25;
  const halfWidth = size === null ? half : size[0] / 2;
  const halfLength = size === null ? half : size[1] / 2;
  let { feetX, feetY, feetZ } = entity;
  if (offset !== undefined) {
    feetX += offset[0];
    feetY += offset[1];
    feetZ += offset[2];
  }
  target.x0 = feetX - halfWidth;
  target.x1 = feetX + halfWidth;
  target.y0 = feetY - halfLength;
  target.y1 = feetY + halfLength;
  target.z0 = feetZ;
  target.z1 = feetZ + (size !== null && size.length === 3 ? size[2] : 1);
  return target;
}

export function boxOfPart(entity: EntityBody, { offset, size }: EntityPart, target: Box): Box {
  target.x0 = entity.feetX + offset[0] - size[0] / 2;
  target.x1 = target.x0 + size[0];
  target.y0 = entity.feetY + offset[1] - size[1] / 2;
  target.y1 = target.y0 + size[1];
  target.z0 = entity.feetZ + offset[2];
  target.z1 = target.z0 + size[2];
  return target;
}

function boxAround(entity: EntityBody, parts: readonly EntityPart[], target: Box): Box {
  boxOfPart(entity, parts[0], target);
  for (let part = 1; part < parts.length; part++) {
    const box = boxOfPart(entity, parts[part], scratch);
    target.x0 = Math.min(target.x0, box.x0);
    target.y0 = Math.min(target.y0, box.y0);
    target.z0 = Math.min(target.z0, box.z0);
    target.x1 = Math.max(target.x1, box.x1);
    target.y1 = Math.max(target.y1, box.y1);
    target.z1 = Math.max(target.z1, box.z1);
  }
  return target;
}
