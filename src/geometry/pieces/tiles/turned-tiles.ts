import type { Box } from '../../../math/shapes.js';
import type { Stamp } from '../../../scene/art/stamp.js';
import { liesFlat, turnGround } from '../../../scene/art/turned-ground.js';
import type { Layer } from '../../../scene/cells/layer.js';
import type { TileSettings } from '../../../scene/cells/tiles.js';
import { followBox } from '../follow-box.js';
import type { Visit } from '../visit.js';
import { statesShape } from './tile-art.js';

/** Bits that say what a tile's art may be. With neither it is a card, which stays as it is. */
const [MAY_LIE, IS_BOX] = [1, 2];

/** The art of the column that is being described, after some turns that it has no view for. */
export function turnTop(visit: Visit, stamp: Stamp, turns: number): Stamp | null {
  const { projection } = visit.scene;
  const { x, y, height } = visit.column;
  const middleY = projection.screenY(x + 0.5, y + 0.5, height);
  return turnTileArt(visit, stamp, turns, MAY_LIE | IS_BOX, projection.screenX(x, y), middleY);
}

/** The same for a layer's tile, whose cell has its top vertex at the screen point (x, y). */
export function turnLayerTile(
  visit: Visit,
  layer: Layer,
  tile: TileSettings,
  stamp: Stamp,
  turns: number,
  x: number,
  y: number,
): Stamp | null {
  const role = roleOf(layer, tile, stamp, visit.piece);
  const turned = turnTileArt(visit, stamp, turns, role, x, y + visit.scene.projection.halfHeight);
  if (role & IS_BOX && turned === stamp) {
    followBox(visit, tile.boxOffset, tile.direction, turns);
  }
  return turned;
}

/**
 * Adapts a tile's only view to some quarter turns about the screen point (x, y), the middle of its
 * base. Flat ground is turned, so that roads join; a box is mirrored, so that it fits its footprint.
 */
function turnTileArt(
  { placement, scene }: Visit,
  stamp: Stamp,
  turns: number,
  kind: number,
  x: number,
  y: number,
): Stamp | null {
  if (kind === 0) return stamp;
  placement.originX -= x;
  placement.originY -= y;
  const isFlat = (kind & MAY_LIE) !== 0 && liesFlat(stamp, placement, scene.projection);
  const turned = isFlat ? turnGround(stamp, placement, turns, scene.projection) : stamp;
  if (!isFlat && kind & IS_BOX && turns & 1) placement.mirror();
  placement.originX += x;
  placement.originY += y;
  return turned;
}

function roleOf({ settings }: Layer, tile: TileSettings, stamp: Stamp, box: Box): number {
  if (settings.band !== 'actor') return MAY_LIE;
  if (!stamp.depth && !statesShape(tile, settings)) return 0;
  return box.z1 === box.z0 ? MAY_LIE | IS_BOX : IS_BOX;
}
