import { emptyBox } from '../../../math/shapes.js';
import type { Box, RampDirection } from '../../../math/shapes.js';
import { SlopedTop } from '../../../math/sloped-top.js';
import {
  opposite,
  turnedCellX,
  turnedCellY,
  turnedX,
  turnedY,
  turnFootprint,
} from '../../../math/turn.js';
import { TileLayer } from '../../../scene/cells/tile-layer.js';
import { placedTile } from '../../../scene/cells/tile-shape.js';
import { EntityList } from '../../../scene/entities/entity-list.js';
import { ON_RAMP } from '../../surface/piece.js';
import type { Piece } from '../../surface/piece.js';
import type { Drawable } from '../drawable.js';

/** How far feet may be from a ramp's surface and still stand on it, in levels. */
export const FOOTING = 1 / 16;
/** Anything wider, in cells, is a building and no rider. */
const MAX_SPAN = 4;

const box = emptyBox();
const top = new SlopedTop();
const plane = { planeZ: 0, slopeX: 0, slopeY: 0 };
const found = new EntityList();
let nearest = Infinity;

export function hasRamps({ terrain, tiles, hasRampEntities }: Drawable): boolean {
  return terrain.isSloped || tiles.hasRamps || hasRampEntities;
}

/** If an upright piece stands on a ramp, or overlaps one's foot, gives it that slope as a floor. */
export function standOnRamp(scene: Drawable, turn: number, piece: Piece): void {
  if (piece.x1 - piece.x0 > MAX_SPAN || piece.y1 - piece.y0 > MAX_SPAN) return;
  if (!hasRamps(scene)) return;
  nearest = Infinity;
  if (scene.terrain.isSloped || scene.tiles.hasRamps) {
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
  box.z0 = piece.z0 - FOOTING;
  box.z1 = piece.z0 + FOOTING;
  const { items, count } = scene.findInBox(turnFootprint(opposite(turn), box), found);
  for (let i = 0; i < count; i++) {
    const direction = items[i].shape.ramp;
    if (direction !== null) tryRamp(turn, piece, items[i].getBox(box), direction);
  }
}

function tryCell(scene: Drawable, turn: number, piece: Piece, x: number, y: number): void {
  const { terrain, layers, tiles } = scene;
  if (terrain.slopedTop(x, y, top) && top.low >= 0) tryTop(turn, piece);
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
  const { x0, y0, z0, x1, y1, z1 } = rampBox;
  if (x0 === x1 || y0 === y1 || z0 === z1) return;
  top.setRamp(rampBox, direction);
  tryTop(turn, piece);
}

/** Tries the facet of `top`, which lies in the unturned grid, that is nearest to the feet. */
function tryTop(turn: number, piece: Piece): void {
  const back = opposite(turn);
  const feetX = turnedX(back, piece.x0 + piece.x1, piece.y0 + piece.y1) / 2;
  const feetY = turnedY(back, piece.x0 + piece.x1, piece.y0 + piece.y1) / 2;
  const x = Math.min(Math.max(feetX, top.x0), top.x1);
  const y = Math.min(Math.max(feetY, top.y0), top.y1);
  const distance = Math.abs(feetX - x) + Math.abs(feetY - y);
  if (distance >= nearest || Math.abs(top.heightAt(x, y) - piece.z0) > FOOTING) return;
  nearest = distance;
  top.writePlane(top.facetAt(x, y), plane);
  piece.flags |= ON_RAMP;
  piece.floorSlopeX = turnedX(turn, plane.slopeX, plane.slopeY);
  piece.floorSlopeY = turnedY(turn, plane.slopeX, plane.slopeY);
  piece.planeZ = plane.planeZ;
}
