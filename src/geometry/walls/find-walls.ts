import { emptyBox, emptyEdges, EVERYWHERE } from '../../math/shapes.js';
import type { Footprint } from '../../math/shapes.js';
import { turnFootprint } from '../../math/turn.js';
import type { Layer } from '../../scene/cells/layer.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { placedTile } from '../../scene/cells/tile-shape.js';
import type { Entity } from '../../scene/entities/entity.js';
import { visitEntity } from '../pieces/entities/entity-pieces.js';
import { visitLayer } from '../pieces/layer-pieces.js';
import { valueAt } from '../pieces/terrain/column.js';
import { statesShape } from '../pieces/tiles/tile-art.js';
import type { Visit } from '../pieces/visit.js';
import { CARD, DEPTH_MAP, DRAPED, RAMP, snap } from '../surface/piece.js';
import type { Piece } from '../surface/piece.js';
import { axisOf, overlapInX, overlapInY } from './wall.js';
import type { Wall } from './wall.js';

export function hasBoxes(layer: Layer): boolean {
  return hasActorTile(layer, true);
}

export function hasCards(layer: Layer): boolean {
  return hasActorTile(layer, false);
}

function hasActorTile(layer: Layer, isBox: boolean): boolean {
  if (!(layer instanceof TileLayer) || layer.settings.band !== 'actor') return false;
  for (const id of layer.usedTiles) {
    if (statesShape(layer.scene.tiles.kinds[id - 1].settings, layer.settings) === isBox)
      return true;
  }
  return false;
}

/** The walls that stand in a block of whole cells: the terrain's, the tiles', and some entities'. */
export function findWalls(visit: Visit, cells: Footprint, entities: Iterable<Entity>): Wall[] {
  const { scene } = visit;
  const walls = findColumns(visit, cells);
  visit.visitor = (piece) => {
    const isWithin = overlapInX(piece, cells) > 0 && overlapInY(piece, cells) > 0;
    if (isWithin && !(piece.flags & (CARD | DRAPED)) && !piece.decoration)
      walls.push(wallOf(piece, visit));
  };
  visit.lookIn(EVERYWHERE);
  for (const entity of entities) visitEntity(visit, entity);
  for (const layer of scene.layers.filter(hasBoxes)) {
    const base = layer.settings.elevation ?? 0;
    // The art of a large box need not cover the foot of each of its cells.
    const above = {
      ...emptyBox(),
      ...cells,
      z0: base,
      z1: base + scene.projection.tileHeight / scene.projection.unitZ,
    };
    visit.lookIn(scene.projection.silhouette(above, emptyEdges()));
    visitLayer(visit, layer);
  }
  return walls;
}

function findColumns(visit: Visit, cells: Footprint): Wall[] {
  const { heights, tops, maxHeight } = visit.scene.terrain;
  const walls: Wall[] = [];
  for (let y = cells.y0; y < cells.y1 && maxHeight > 0; y++) {
    for (let x = cells.x0; x < cells.x1; x++) {
      const z1 = snap(valueAt(visit, heights, x, y));
      if (z1 <= 0) continue;
      const artTop = valueAt(visit, tops, x, y) === 0 ? null : z1;
      // prettier-ignore
      walls.push({ x0: x, y0: y, z0: 0, x1: x + 1, y1: y + 1, z1, entity: null, layer: null, artTop, isUpright: true, isRamp: false, axis: null, chains: [] });
    }
  }
  return walls;
}

function wallOf(piece: Piece, visit: Visit): Wall {
  const { projection } = visit.scene;
  const { x0, y0, z0, x1, y1, z1, entity, layer } = piece;
  const overFarCorner = snap((projection.screenY(x0, y0, 0) - piece.top) / projection.unitZ);
  const artTop = piece.stamp === null ? null : Math.max(z1, overFarCorner);
  const axis = axisOf(wholeOf(piece, visit)) ?? axisOf(piece);
  const isRamp = (piece.flags & RAMP) !== 0;
  const isUpright = z1 > z0 && !isRamp && !(piece.flags & DEPTH_MAP);
  return { x0, y0, z0, x1, y1, z1, entity, layer, artTop, isUpright, isRamp, axis, chains: [] };
}

/** The box round all the parts of a piece's entity or tile. */
function wholeOf({ entity, layer, gridX, gridY }: Piece, { scene, viewpoint }: Visit): Footprint {
  const whole = emptyBox();
  if (layer instanceof TileLayer) {
    layer.boxOf(gridX, gridY, placedTile(scene, layer.cells.get(gridX, gridY)), 1, whole);
  } else entity?.getBox(whole);
  return turnFootprint(viewpoint.turn, whole);
}
