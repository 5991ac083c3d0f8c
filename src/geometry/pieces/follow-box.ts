import { opposite, turnedX, turnedY } from '../../math/turn.js';
import type { Visit } from './visit.js';

/**
 * A box that lies off the feet goes round them, and its only view goes with it. `offset` has been
 * turned by `direction` already, and the art has been mirrored if `turns` is odd.
 */
export function followBox(
  { scene: { projection }, placement }: Visit,
  offset: readonly number[],
  direction: number,
  turns: number,
): void {
  const back = opposite(direction);
  const x = turnedX(back, offset[0], offset[1]);
  const y = turnedY(back, offset[0], offset[1]);
  const newX = turnedX(turns, x, y);
  const newY = turnedY(turns, x, y);
  const across = projection.screenX(newX, newY) - projection.screenX(x, y) * (turns & 1 ? -1 : 1);
  const down = projection.screenY(newX, newY, 0) - projection.screenY(x, y, 0);
  placement.originX += Math.round(across);
  placement.originY += Math.round(down);
}
