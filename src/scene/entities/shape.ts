import { emptyBox } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';
import { turnedSide, turnedX, turnedY } from '../../math/turn.js';
import type { Projection } from '../../math/projection.js';
import type { ArtRef } from '../art/art-ref.js';
import type { EntityPart, EntitySettings } from './entity-settings.js';

/** An entity's boxes, in grid space. */
export type Shape = Pick<EntitySettings, 'size' | 'parts' | 'ramp'>;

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

/** Its boxes, turned about its feet by its `direction`. */
export function shapeOf(settings: EntitySettings): Shape {
  const { size, parts, ramp, direction } = settings;
  if (direction === 0) return settings;
  return {
    size: size && turnedSize(direction, size),
    parts: parts && parts.map((part) => turnedPart(direction, part)),
    ramp: ramp && turnedSide(direction, ramp),
  };
}

export function turnedPart(turn: number, { offset: [x, y, z], size }: EntityPart): EntityPart {
  return { offset: [turnedX(turn, x, y), turnedY(turn, x, y), z], size: turnedSize(turn, size) };
}

function turnedSize<T extends readonly number[]>(turn: number, sides: T): T {
  return turn % 2 === 0 ? sides : ([sides[1], sides[0], ...sides.slice(2)] as unknown as T);
}

const scratch = emptyBox();

/** See `Entity.getBox`. */
export function boxOf(entity: EntityBody, target: Box): Box {
  const { size, parts } = entity.shape;
  if (size === null && parts !== null) return boxAround(entity, parts, target);
  const half = entity.art === null ? 0.5 : 0.25;
  const halfWidth = size === null ? half : size[0] / 2;
  const halfLength = size === null ? half : size[1] / 2;
  const { feetX, feetY, feetZ } = entity;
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
