import {
  turnedCellX,
  turnedCellY,
  turnedSide,
  turnedX,
  turnedY,
  turnFootprint,
} from '../../../math/turn.js';
import type { Frame } from '../../../scene/art/frame.js';
import type { Stamp } from '../../../scene/art/stamp.js';
import type { Layer, LayerSettings } from '../../../scene/cells/layer.js';
import type { TileLayer } from '../../../scene/cells/tile-layer.js';
import { placedTile } from '../../../scene/cells/tile-shape.js';
import { FLIP_X, TILE_ID_MASK } from '../../../scene/cells/tiles.js';
import type { TileSettings } from '../../../scene/cells/tiles.js';
import { MIN_UPRIGHT } from '../../../scene/entities/entity-art.js';
import { bandOfLayer } from '../../surface/bands.js';
import { CARD, snap, STRETCHED } from '../../surface/piece.js';
import { stampsOfParts } from '../entities/part-stamps.js';
import { shiftX, shiftY } from '../layer-shift.js';
import { reveal } from '../reveal.js';
import { makeRamp } from '../slopes/ramp.js';
import type { Visit } from '../visit.js';
import { placeOnCell, statesShape } from './tile-art.js';
import { turnLayerTile } from './turned-tiles.js';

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
  const isMirrored = (value & FLIP_X) !== 0 && Boolean(kind.art?.shape);
  const frame = visit.frameOf(kind.art, visit.facing(settings.direction, isMirrored));
  if (frame === null || frame.stamp === null) return;

  const x = turnedCellX(turn, gridX, gridY);
  const y = turnedCellY(turn, gridX, gridY);
  const vertexX = projection.screenX(x, y) + shiftX(layer, viewpoint);
  const vertexY = projection.screenY(x, y, 0) + shiftY(layer, viewpoint);
  const turns = visit.turnsLeftFor(kind);
  const parts = layer.settings.band === 'actor' ? settings.parts : null;
  piece.reset(turnFootprint(turn, layer.boxOf(gridX, gridY, settings, 1, box)));
  let stamps = null;
  if (parts !== null) {
    // With the middle of the cell at (0, 0), so that all cells share the cut art.
    const whole = placeArt(visit, layer, settings, frame, value, turns, 0, -projection.halfHeight);
    stamps = whole && stampsOfParts(whole, parts, placement, projection, turn);
  }
  const stamp = placeArt(visit, layer, settings, frame, value, turns, vertexX, vertexY);
  for (let part = 0; part < (parts?.length ?? 1); part++) {
    const own = stamps === null ? stamp : stamps[part];
    if (own === null) continue;
    if (parts !== null) {
      piece.reset(turnFootprint(turn, layer.boxOf(gridX, gridY, settings, 1, box, parts[part])));
    }
    piece.show(own, placement);
    if (settings.drawSize !== null && frame.scale === 1) piece.flags |= STRETCHED;
    if (layer.settings.band === 'actor') {
      const standsX = gridX + layer.shiftX + 0.5;
      const standsY = gridY + layer.shiftY + 0.5;
      const middle = turnedX(turn, standsX, standsY) + turnedY(turn, standsX, standsY);
      const enlarged = settings.drawSize ? (settings.drawSize[1] * frame.scale) / frame.height : 1;
      if (!piece.useDepthMap(middle, enlarged) && !statesShape(settings, layer.settings)) {
        piece.flags |= CARD;
      }
      if (parts === null) raise(visit, settings, layer.settings);
    }
    piece.gridX = gridX;
    piece.gridY = gridY;
    finishLayerPiece(visit, layer);
  }
}

/** Places a tile's art on the cell whose top vertex is the screen point (x, y), and gives its texels. */
function placeArt(
  visit: Visit,
  layer: TileLayer,
  tile: TileSettings,
  frame: Frame,
  flips: number,
  turns: number,
  x: number,
  y: number,
): Stamp | null {
  const stamp = frame.stamp as Stamp;
  placeOnCell(visit.placement, visit.scene.projection, tile, frame, flips, x, y);
  return turns > 0 ? turnLayerTile(visit, layer, tile, stamp, turns, x, y) : stamp;
}

/** Gives an actor's box its slope, or the height of its art. */
function raise({ scene, viewpoint, piece }: Visit, tile: TileSettings, layer: LayerSettings): void {
  const { projection } = scene;
  if (tile.ramp !== null) makeRamp(piece, turnedSide(viewpoint.turn, tile.ramp), piece.z0);
  else if (tile.size?.length !== 3 && layer.tileHeight === null) {
    // The box's far corner reaches the top of the art, so a drawn block gets its true height.
    const top = (projection.screenY(piece.x0, piece.y0, 0) - piece.top) / projection.unitZ;
    piece.z1 = snap(Math.max(top, piece.z0 + MIN_UPRIGHT));
  }
}

export function finishLayerPiece(visit: Visit, layer: Layer): void {
  const { piece } = visit;
  piece.band = bandOfLayer(layer);
  piece.layer = layer;
  piece.color = layer.rgb;
  piece.opacity = layer.alpha;
  if (reveal(visit)) visit.emit();
}
