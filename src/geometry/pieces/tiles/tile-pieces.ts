import {
  turnedCellX,
  turnedCellY,
  turnedSide,
  turnedX,
  turnedY,
  turnFootprint,
} from '../../../math/turn.js';
import type { Layer, LayerSettings } from '../../../scene/cells/layer.js';
import type { TileLayer } from '../../../scene/cells/tile-layer.js';
import { placedTile } from '../../../scene/cells/tile-shape.js';
import { TILE_ID_MASK } from '../../../scene/cells/tiles.js';
import type { TileSettings } from '../../../scene/cells/tiles.js';
import { MIN_UPRIGHT } from '../../../scene/entities/entity-art.js';
import { bandOfLayer } from '../../surface/bands.js';
import { CARD, snap, STRETCHED } from '../../surface/piece.js';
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
  const frame = visit.frameOfTile(kind);
  if (frame === null || frame.stamp === null) return;

  const x = turnedCellX(turn, gridX, gridY);
  const y = turnedCellY(turn, gridX, gridY);
  const vertexX = projection.screenX(x, y) + shiftX(layer, viewpoint);
  const vertexY = projection.screenY(x, y, 0) + shiftY(layer, viewpoint);
  placeOnCell(placement, projection, settings, frame, value, vertexX, vertexY);
  piece.reset(turnFootprint(turn, layer.boxOf(gridX, gridY, settings, 1, box)));
  const turns = visit.turnsLeftFor(kind);
  const stamp =
    turns > 0
      ? turnLayerTile(visit, layer, settings, frame.stamp, turns, vertexX, vertexY)
      : frame.stamp;
  if (stamp === null) return;
  piece.show(stamp, placement);
  if (settings.drawSize !== null && frame.scale === 1) piece.flags |= STRETCHED;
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
