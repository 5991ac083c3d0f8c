import type { RampDirection } from '../math/shapes.js';
import { turnedX, turnedY } from '../math/turn.js';
import type { EntitySettings } from './entity-settings.js';

/** An entity's boxes, in grid space. */
export type Shape = Pick<EntitySettings, 'size' | 'parts' | 'ramp'>;

const CLOCKWISE: readonly RampDirection[] = ['+x', '+y', '-x', '-y'];

/** Its boxes, turned about its feet by its `direction`. */
export function shapeOf(settings: Required<EntitySettings>): Shape {
  const { size, parts, ramp, direction } = settings;
  if (direction === 0) return settings;
  const turned = <T extends readonly number[]>(sides: T): T =>
    direction % 2 === 0 ? sides : ([sides[1], sides[0], ...sides.slice(2)] as unknown as T);
  return {
    size: size && turned(size),
    parts:
      parts &&
      parts.map(({ offset: [x, y, z], size }) => ({
        offset: [turnedX(direction, x, y), turnedY(direction, x, y), z],
        size: turned(size),
      })),
    ramp: ramp && CLOCKWISE[(CLOCKWISE.indexOf(ramp) + direction) % 4],
  };
}
