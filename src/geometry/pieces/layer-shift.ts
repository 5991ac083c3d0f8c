import type { Edges } from '../../math/shapes.js';
import { turnedX, turnedY } from '../../math/turn.js';
import type { Layer } from '../../scene/cells/layer.js';
import type { TileLayer } from '../../scene/cells/tile-layer.js';
import type { Drawable } from './drawable.js';
import { reachOfTiles } from './tiles/tile-reach.js';
import type { Viewpoint } from './viewpoint.js';

export function hasParallax({ settings }: Layer): boolean {
  return settings.band !== 'actor' && (settings.parallax[0] !== 1 || settings.parallax[1] !== 1);
}

/** Whether a layer's tiles lie on the terrain's top, and not under it at level 0. */
export function isDraped({ terrain }: Drawable, layer: Layer): boolean {
  const { band, drape, offset } = layer.settings;
  const mayDrape = (drape ?? terrain.isSloped) && band === 'ground' && layer.type === 'tiles';
  return mayDrape && offset[0] === 0 && offset[1] === 0 && !hasParallax(layer);
}

/** How far a layer's tiles extend from their cells' top vertices. */
export function reachOfLayer(layer: TileLayer, viewpoint: Viewpoint, reach: Edges): Edges {
  const art = reachOfTiles(layer.scene, layer.usedTiles, layer.hasDiagonalFlips, viewpoint.turn);
  const x = shiftX(layer, viewpoint);
  const y = shiftY(layer, viewpoint);
  reach.left = art.left + x;
  reach.right = art.right + x;
  reach.top = art.top + y;
  reach.bottom = art.bottom + y;
  return reach;
}

// Art that stands on another cell than it is painted on goes round with that cell.
export function shiftX(layer: Layer, { turn, parallaxX }: Viewpoint): number {
  const { shiftX: x, shiftY: y, scene } = layer;
  const turned = scene.projection.screenX(turnedX(turn, x, y) - x, turnedY(turn, x, y) - y);
  return shiftAlong(0, layer, parallaxX) + turned;
}

export function shiftY(layer: Layer, { turn, parallaxY }: Viewpoint): number {
  const { shiftX: x, shiftY: y, scene } = layer;
  const turned = scene.projection.screenY(turnedX(turn, x, y) - x, turnedY(turn, x, y) - y, 0);
  return shiftAlong(1, layer, parallaxY) + turned;
}

/** An object layer takes no offset, because its entities' positions say where they are. */
function shiftAlong(axis: number, { type, settings }: Layer, pan: number): number {
  const offset = type === 'objects' ? 0 : settings.offset[axis];
  return settings.band === 'actor' ? offset : offset + pan * (1 - settings.parallax[axis]);
}
