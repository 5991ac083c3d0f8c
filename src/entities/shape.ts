import { turnedSide, turnedX, turnedY } from '../math/turn.js';
import type { EntityPart, EntitySettings } from './entity-settings.js';

/** An entity's boxes, in grid space. */
export type Shape = Pick<EntitySettings, 'size' | 'parts' | 'ramp'>;

/** Its boxes, turned about its feet by its `direction`. */
export function shapeOf(settings: Required<EntitySettings>): Shape {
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
