import { emptyBox } from '../../math/shapes.js';
import type { Box, RampDirection } from '../../math/shapes.js';
import { EntityList } from '../../entities/entity-list.js';
import { TileLayer } from '../../cells/tile-layer.js';
import { placedTile } from '../../cells/tile-shape.js';
import { heightOnPlane } from '../../math/slope.js';
import { opposite, turnedCellX, turnedCellY, turnedSide, turnFootprint } from '../../math/turn.js';
import { ON_RAMP, Piece, RAMP } from '../../surface/piece.js';
import type { Drawable } from '../drawable.js';

/** How far feet may be from a ramp's surface and still stand on it, in levels. */
const REACH = 1 / 16;
/** Anything wider, in cells, is a building and no rider. */
const MAX_SPAN = 4;

const box = emptyBox();
const ramp = new Piece();
const found = new EntityList();
let nearest = Infinity;

/** If an upright piece stands on a ramp, or overlaps one's foot, gives it that slope as a floor. */
export function standOnRamp(scene: Drawable, turn: number, piece: Piece): void {
  if (piece.x1 - piece.x0 > MAX_SPAN || piece.y1 - piece.y0 > MAX_SPAN) return;
  const hasRampCells = scene.terrain.ramps.count > 0 || scene.tiles.hasRamps;
  if (!hasRampCells && !scene.hasRampEntities) return;
  nearest = Infinity;
  if (hasRampCells) {
    for (let y = Math.floor(piece.y0); y < piece.y1; y++) {
      for (let x = Math.floor(piece.x0); x < piece.x1; x++) {
        const back = opposite(turn);
        tryCell(scene, turn, piece, turnedCellX(back, x, y), turnedCellY(back, x, y));
      }
    }
  }
  if (!scene.hasRampEntities) return;
  box.x0 = piece.x0;
  box.y0 = piece.y0;
  box.x1 = piece.x1;
  box.y1 = piece.y1;
  box.z0 = piece.z0 - REACH;
  box.z1 = piece.z0 + REACH;
  const { items, count } = scene.findInBox(turnFootprint(opposite(turn), box), found);
  for (let i = 0; i < count; i++) {
    const direction = items[i].shape.ramp;
    if (direction !== null) tryRamp(turn, piece, items[i].getBox(box), direction);
  }
}

function tryCell(scene: Drawable, turn: number, piece: Piece, x: number, y: number): void {
  const { terrain, layers, tiles } = scene;
  const direction = terrain.rampAt(x, y);
  if (direction !== null) {
    box.x0 = x;
    box.y0 = y;
    box.x1 = x + 1;
    box.y1 = y + 1;
    box.z0 = terrain.heights.get(x, y);
    box.z1 = box.z0 + terrain.rises.get(x, y);
    if (box.z0 >= 0) tryRamp(turn, piece, box, direction);
  }
  for (let i = 0; tiles.hasRamps && i < layers.length; i++) {
    const layer = layers[i];
    if (!(layer instanceof TileLayer)) continue;
    const paintedX = x - layer.shiftX;
    const paintedY = y - layer.shiftY;
    const value = layer.cells.get(paintedX, paintedY);
    const tile = value === 0 ? null : placedTile(scene, value);
    if (tile?.ramp) tryRamp(turn, piece, layer.boxOf(paintedX, paintedY, tile, 1, box), tile.ramp);
  }
}

function tryRamp(turn: number, piece: Piece, rampBox: Box, direction: RampDirection): void {
  ramp.reset(turnFootprint(turn, rampBox)).makeRamp(turnedSide(turn, direction), rampBox.z0);
  if (!(ramp.flags & RAMP)) return;
  const feetX = (piece.x0 + piece.x1) / 2;
  const feetY = (piece.y0 + piece.y1) / 2;
  const x = Math.min(Math.max(feetX, ramp.x0), ramp.x1);
  const y = Math.min(Math.max(feetY, ramp.y0), ramp.y1);
  const distance = Math.abs(feetX - x) + Math.abs(feetY - y);
  const surface = heightOnPlane(ramp, x, y);
  if (distance >= nearest || Math.abs(surface - piece.z0) > REACH) return;
  nearest = distance;
  piece.flags |= ON_RAMP;
  piece.floorSlopeX = ramp.slopeX;
  piece.floorSlopeY = ramp.slopeY;
  piece.planeZ = ramp.planeZ;
}
