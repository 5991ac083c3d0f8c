import { emptyBox } from '../math/shapes.js';
import type { Box, RampDirection } from '../math/shapes.js';
import { EntityList } from '../entities/entity-list.js';
import { TileLayer } from '../cells/tile-layer.js';
import { TILE_ID_MASK } from '../cells/tiles.js';
import { ON_RAMP, Piece, RAMP } from '../surface/piece.js';
import type { Drawable } from './drawable.js';

/** How far feet may be from a ramp's surface and still stand on it, in levels. */
const REACH = 1 / 16;
/** Anything wider, in cells, is a building and no rider. */
const MAX_SPAN = 4;

const box = emptyBox();
const ramp = new Piece();
const found = new EntityList();
let nearest = Infinity;

/** If an upright piece stands on a ramp, or overlaps one's foot, gives it that slope as a floor. */
export function standOnRamp(scene: Drawable, piece: Piece): void {
  if (piece.x1 - piece.x0 > MAX_SPAN || piece.y1 - piece.y0 > MAX_SPAN) return;
  nearest = Infinity;
  if (scene.terrain.ramps.count > 0 || scene.tiles.hasRamps) {
    for (let y = Math.floor(piece.y0); y < piece.y1; y++) {
      for (let x = Math.floor(piece.x0); x < piece.x1; x++) tryCell(scene, piece, x, y);
    }
  }
  if (!scene.hasRampEntities) return;
  box.x0 = piece.x0;
  box.y0 = piece.y0;
  box.x1 = piece.x1;
  box.y1 = piece.y1;
  box.z0 = piece.z0 - REACH;
  box.z1 = piece.z0 + REACH;
  const { items, count } = scene.findInBox(box, found);
  for (let i = 0; i < count; i++) {
    const direction = items[i].settings.ramp;
    if (direction !== null) tryRamp(piece, items[i].getBox(box), direction);
  }
}

function tryCell({ terrain, layers, tiles }: Drawable, piece: Piece, x: number, y: number): void {
  const direction = terrain.rampAt(x, y);
  if (direction !== null) {
    box.x0 = x;
    box.y0 = y;
    box.x1 = x + 1;
    box.y1 = y + 1;
    box.z0 = terrain.heights.get(x, y);
    box.z1 = box.z0 + terrain.rises.get(x, y);
    if (box.z0 >= 0) tryRamp(piece, box, direction);
  }
  for (let i = 0; tiles.hasRamps && i < layers.length; i++) {
    const layer = layers[i];
    if (!(layer instanceof TileLayer)) continue;
    const paintedX = x - layer.shiftX;
    const paintedY = y - layer.shiftY;
    const tile = tiles.get(layer.cells.get(paintedX, paintedY) & TILE_ID_MASK);
    if (tile?.ramp) tryRamp(piece, layer.boxOf(paintedX, paintedY, tile, 1, box), tile.ramp);
  }
}

function tryRamp(piece: Piece, rampBox: Box, direction: RampDirection): void {
  ramp.reset(rampBox).makeRamp(direction, rampBox.z0);
  if (!(ramp.flags & RAMP)) return;
  const feetX = (piece.x0 + piece.x1) / 2;
  const feetY = (piece.y0 + piece.y1) / 2;
  const x = Math.min(Math.max(feetX, ramp.x0), ramp.x1);
  const y = Math.min(Math.max(feetY, ramp.y0), ramp.y1);
  const distance = Math.abs(feetX - x) + Math.abs(feetY - y);
  const surface = ramp.planeZ + ramp.slopeX * x + ramp.slopeY * y;
  if (distance >= nearest || Math.abs(surface - piece.z0) > REACH) return;
  nearest = distance;
  piece.flags |= ON_RAMP;
  piece.floorSlopeX = ramp.slopeX;
  piece.floorSlopeY = ramp.slopeY;
  piece.planeZ = ramp.planeZ;
}
