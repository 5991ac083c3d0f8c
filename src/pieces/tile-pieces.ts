import type { Stamp } from '../art/stamp.js';
import type { Box } from '../math/shapes.js';
import type { Layer, LayerSettings } from '../cells/layer.js';
import { TileLayer } from '../cells/tile-layer.js';
import { placedTile } from '../cells/tile-shape.js';
import { TILE_ID_MASK } from '../cells/tiles.js';
import type { TileSettings } from '../cells/tiles.js';
import { MIN_UPRIGHT } from '../entities/entity-art.js';
import {
  opposite,
  turnedCellX,
  turnedCellY,
  turnedSide,
  turnedX,
  turnedY,
  turnFootprint,
} from '../math/turn.js';
import { bandOfLayer } from '../surface/bands.js';
import { CARD, snap } from '../surface/piece.js';
import { IS_BOX, MAY_LIE, turnTileArt } from './one-view.js';
import { reveal } from './reveal.js';
import { placeOnCell } from './tile-art.js';
import type { Visit } from './visit.js';
import { shiftX, shiftY } from './layer-shift.js';

export function visitTile(
  visit: Visit,
  layer: TileLayer,
  gridX: number,
  gridY: number,
  value: number,
): void {
  const { scene, viewpoint, piece, placement, box } = visit;
  const { projection } = scene;
  const { turn } = viewpoint;
  const kind = scene.tiles.kinds[(value & TILE_ID_MASK) - 1];
  const settings = placedTile(scene, value);
  const frame = visit.frameOfTile(kind);
  if (frame === null || frame.stamp === null) return;

  const x = turnedCellX(turn, gridX, gridY);
  const y = turnedCellY(turn, gridX, gridY);
  const vertexX = projection.screenX(x, y) + shiftX(layer, viewpoint);
  const vertexY = projection.screenY(x, y, 0) + shiftY(layer, viewpoint);
  placeOnCell(placement, projection, settings, frame, value, vertexX, vertexY);
  piece.reset(turnFootprint(turn, layer.boxOf(gridX, gridY, settings, 1, box)));
  const turns = visit.turnsLeftFor(kind);
  const role = turns && roleOf(layer, settings, frame.stamp, piece);
  const stamp = turnTileArt(
    visit,
    frame.stamp,
    turns,
    role,
    vertexX,
    vertexY + projection.halfHeight,
  );
  if (stamp === null) return;
  if (role & IS_BOX && stamp === frame.stamp) followBox(visit, settings, turns);
  piece.show(stamp, placement);
  if (layer.settings.band === 'actor') {
    const standsX = gridX + layer.shiftX + 0.5;
    const standsY = gridY + layer.shiftY + 0.5;
    const middle = turnedX(turn, standsX, standsY) + turnedY(turn, standsX, standsY);
    const enlarged = settings.drawSize ? (settings.drawSize[1] * frame.scale) / frame.height : 1;
    if (!piece.useDepthMap(middle, enlarged) && !statesShape(settings, layer.settings)) {
      piece.flags |= CARD;
    }
    raise(visit, settings, layer.settings);
  }
  piece.gridX = gridX;
  piece.gridY = gridY;
  finishLayerPiece(visit, layer);
}

/** Gives an actor's box its slope, or the height of its art. */
function raise({ scene, viewpoint, piece }: Visit, tile: TileSettings, layer: LayerSettings): void {
  const { projection } = scene;
  if (tile.ramp !== null) piece.makeRamp(turnedSide(viewpoint.turn, tile.ramp), piece.z0);
  else if (tile.size?.length !== 3 && layer.tileHeight === null) {
    // The box's far corner reaches the top of the art, so a drawn block gets its true height.
    const top = (projection.screenY(piece.x0, piece.y0, 0) - piece.top) / projection.unitZ;
    piece.z1 = snap(Math.max(top, piece.z0 + MIN_UPRIGHT));
  }
}

function roleOf({ settings }: Layer, tile: TileSettings, stamp: Stamp, box: Box): number {
  if (settings.band !== 'actor') return MAY_LIE;
  if (!stamp.depth && !statesShape(tile, settings)) return 0;
  return box.z1 === box.z0 ? MAY_LIE | IS_BOX : IS_BOX;
}

/** A box off the middle of its cell goes round that, and its only view goes with it. */
function followBox({ scene, placement }: Visit, tile: TileSettings, turns: number): void {
  const { projection } = scene;
  const back = opposite(tile.direction ?? 0);
  const x = turnedX(back, tile.boxOffset[0], tile.boxOffset[1]);
  const y = turnedY(back, tile.boxOffset[0], tile.boxOffset[1]);
  const newX = turnedX(turns, x, y);
  const newY = turnedY(turns, x, y);
  const across = projection.screenX(newX, newY) - projection.screenX(x, y) * (turns & 1 ? -1 : 1);
  const down = projection.screenY(newX, newY, 0) - projection.screenY(x, y, 0);
  placement.originX += Math.round(across);
  placement.originY += Math.round(down);
}

function statesShape(tile: TileSettings, layer: LayerSettings): boolean {
  const hasBox = tile.size !== null || tile.boxOffset[0] !== 0 || tile.boxOffset[1] !== 0;
  if (hasBox || tile.ramp !== null || (tile.walkable ?? layer.walkable) === true) return true;
  return layer.elevation !== null || layer.tileHeight !== null;
}

export function finishLayerPiece(visit: Visit, layer: Layer): void {
  const { piece } = visit;
  piece.band = bandOfLayer(layer);
  piece.layer = layer;
  piece.color = layer.rgb;
  piece.opacity = layer.alpha;
  reveal(visit);
}
