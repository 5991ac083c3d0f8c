/** The option `fit`: the tall tiles of the actor layers take shapes from their outlines. */
import { placeOnCell, statesShape } from '../../geometry/pieces/tiles/tile-art.js';
import { Placement } from '../../scene/art/placement.js';
import { boxesOf, scaledBoxes } from '../../scene/art/shape.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import type { TileKind } from '../../scene/cells/tiles.js';
import type { Scene } from '../../scene/scene.js';
import { fitShape } from '../found-art/fit-shape.js';
import { Outline } from '../found-art/outline.js';
import type { Sighting } from '../found-art/sighting.js';
import { type ConvertedLayer, isTall } from './bands.js';
import type { Conversion } from './conversion.js';

const LISTED_GIDS = 20;

export function fitTiles(layers: ConvertedLayer[], { scene, map, warn }: Conversion): void {
  const { tiles, projection } = scene;
  const painted = scene.layers.filter((layer) => layer instanceof TileLayer);
  const isUpright = (layer: TileLayer): boolean => layer.band === 'actor' && !layer.walkable;
  const hasCollisions = layers.some(({ rules }) => rules.collision);
  const doubtful: number[] = [];
  for (const [index, kind] of tiles.kinds.entries()) {
    const gid = index + 1;
    const users = painted.filter(({ usedTiles }) => usedTiles.has(gid));
    const actors = users.filter(({ band }) => band === 'actor');
    const isStated = actors.some((layer) => statesShape(kind.settings, layer.settings));
    if (actors.length === 0 || isStated || !isTall(gid, scene)) continue;
    const views = sightingsOf(kind, scene);
    const fit = views && fitShape(views);
    if (fit?.doubt) doubtful.push(gid);
    if (!fit || fit.kind === 'card') continue;
    const { size, offset, parts, ramp } = boxesOf(scaledBoxes(fit.shape, 1, 1 / projection.rise));
    // A map that says where one may walk is taken at its word, and a floor must stay open.
    const mayBlock = !hasCollisions && kind.settings.solid === null && users.every(isUpright);
    // On a flat layer, the box would be the floor's footprint.
    const isShared = users.length > actors.length;
    if (isShared && (size?.[0] !== 1 || size[1] !== 1)) continue;
    tiles.set(gid, {
      ...(parts ? { parts } : { size, boxOffset: offset, ramp }),
      ...(mayBlock && fit.shape.solid && { solid: true }),
    });
  }
  if (doubtful.length === 0) return;
  const rest = doubtful.length > LISTED_GIDS ? ` and ${doubtful.length - LISTED_GIDS} more` : '';
  const gids = doubtful.slice(0, LISTED_GIDS).join(', ') + rest;
  warn(`fit: these tiles are nearly boxes, but stay cards: gid ${gids}`, { file: map.file });
}

/** Its views, if it has all four, or else the one that the map shows. A depth map needs no box. */
function sightingsOf({ art, settings }: TileKind, { projection }: Scene): Sighting[] | null {
  const count = art?.views?.length === 4 ? 4 : 1;
  if (count === 1 && settings.direction !== 0) return null;
  const views: Sighting[] = [];
  for (let turn = 0; turn < count; turn++) {
    const frame = art?.view(turn).frameAt(0);
    const stamp = frame?.stamp;
    if (!frame || !stamp || stamp.depth) return null;
    const placement = new Placement();
    placeOnCell(placement, projection, settings, frame, 0, 0, -projection.halfHeight);
    const { originX, originY, acrossX, downY } = placement;
    views.push({
      outline: new Outline(stamp),
      x: -originX / acrossX - stamp.offsetX,
      y: -originY / downY - stamp.offsetY,
      halfWidth: projection.halfWidth / acrossX,
      halfHeight: projection.halfHeight / downY,
      turn,
    });
  }
  return views;
}
