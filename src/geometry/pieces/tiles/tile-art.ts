import type { Projection } from '../../../math/projection.js';
import type { Frame } from '../../../scene/art/frame.js';
import type { Placement } from '../../../scene/art/placement.js';
import type { LayerSettings } from '../../../scene/cells/layer.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../../../scene/cells/tiles.js';
import type { TileSettings } from '../../../scene/cells/tiles.js';

/** Places a tile's frame on the cell whose top vertex lies at a screen point. */
export function placeOnCell(
  placement: Placement,
  projection: Projection,
  tile: TileSettings,
  frame: Frame,
  flips: number,
  vertexX: number,
  vertexY: number,
): void {
  const { drawSize, offset } = tile;
  const width = drawSize === null ? frame.width / frame.scale : drawSize[0];
  const height = drawSize === null ? frame.height / frame.scale : drawSize[1];
  const swapped = (flips & FLIP_DIAGONAL) !== 0;
  const signX = flips & FLIP_X ? -1 : 1;
  const signY = flips & FLIP_Y ? -1 : 1;
  let left = vertexX - projection.halfWidth + offset[0];
  let top = vertexY + projection.tileHeight + offset[1] - (swapped ? width : height);
  const anchor = tile.anchored && !swapped ? frame.options.anchor : undefined;
  if (anchor !== undefined) {
    const across = anchor[0] / frame.width;
    const down = anchor[1] / frame.height;
    left = vertexX + offset[0] - width * (signX < 0 ? 1 - across : across);
    top = vertexY + projection.halfHeight + offset[1] - height * (signY < 0 ? 1 - down : down);
  }
  if (Number.isInteger(projection.tileWidth) && Number.isInteger(projection.tileHeight)) {
    // As Tiled draws it: on whole pixels, with halves going right and down.
    left = Math.floor(left + 0.5);
    top = Math.floor(top + 0.5);
  }
  placement.originX = signX < 0 ? left + (swapped ? height : width) : left;
  placement.originY = signY < 0 ? top + (swapped ? width : height) : top;
  placement.acrossX = swapped ? 0 : (signX * width) / frame.width;
  placement.acrossY = swapped ? (signY * width) / frame.width : 0;
  placement.downX = swapped ? (signX * height) / frame.height : 0;
  placement.downY = swapped ? 0 : (signY * height) / frame.height;
}

/** Whether a tile is more than a card. */
export function statesShape(tile: TileSettings, layer: LayerSettings): boolean {
  const hasBox = tile.size !== null || tile.boxOffset[0] !== 0 || tile.boxOffset[1] !== 0;
  if (hasBox || tile.ramp !== null || (tile.walkable ?? layer.walkable) === true) return true;
  return layer.elevation !== null || layer.tileHeight !== null;
}
