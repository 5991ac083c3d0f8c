import type { Stamp } from '../art/stamp.js';
import { liesFlat, turnGround } from '../art/turned-ground.js';
import type { Visit } from './visit.js';

/** Bits that say what a tile's art may be. With neither it is a card, which stays as it is. */
export const [MAY_LIE, IS_BOX] = [1, 2];

/**
 * Adapts a tile's only view to some quarter turns about the screen point (x, y), the middle of its
 * base. Flat ground is turned, so that roads join; a box is mirrored, so that it fits its footprint.
 */
export function turnTileArt(
  { placement, scene }: Visit,
  stamp: Stamp,
  turns: number,
  kind: number,
  x: number,
  y: number,
): Stamp | null {
  if (turns === 0 || kind === 0) return stamp;
  placement.originX -= x;
  placement.originY -= y;
  const isFlat = (kind & MAY_LIE) !== 0 && liesFlat(stamp, placement, scene.projection);
  const turned = isFlat ? turnGround(stamp, placement, turns, scene.projection) : stamp;
  if (!isFlat && kind & IS_BOX && turns & 1) placement.mirror();
  placement.originX += x;
  placement.originY += y;
  return turned;
}
