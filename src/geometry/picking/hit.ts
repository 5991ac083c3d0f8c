import { emptyBox, floorSnapped } from '../../math/shapes.js';
import type { Box, Point2, Point3, RampDirection } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Layer } from '../../scene/cells/layer.js';
import type { Line } from '../../scene/marks/line.js';
import type { SceneText } from '../../scene/marks/text.js';
import { figureOf, markOf } from '../pieces/entities/figure.js';
import type { Piece } from '../surface/piece.js';
import { pointOn } from '../surface/point-on.js';
import type { Contact } from '../surface/point-on.js';
import type { Scene } from '../../scene/scene.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import { opposite, turnedSide, turnFootprint, turnPoint } from '../../math/turn.js';

/** A side of a box, in grid axes. `-x` and `-y` are seen only in a turned view. */
export type Face = 'top' | RampDirection;

/** What a screen point shows. It is a valid goal for a path. */
export interface Hit {
  /** `tile` belongs to a tile layer, and `image` is an image layer. */
  kind: 'entity' | 'terrain' | 'tile' | 'image' | 'line' | 'text';
  entity: Entity | null;
  line: Line | null;
  text: SceneText | null;
  /** The layer of the tile or the image, or the entity's object layer. */
  layer: Layer | null;
  /** The column that owns the face, or the cell of an entity's footprint nearest to `point`. */
  cell: Point2;
  /** Where a tile is painted in its layer. It differs from `cell` only under an `elevation`. */
  paintedCell: Point2;
  /** The id of the tile, or of the one that covers the terrain's top. */
  tile: number | null;
  /** In grid axes: at turn 0, `+x` faces down-right, and `+y` down-left. */
  face: Face;
  /** The grid point on that face. */
  point: Point3;
  /** Where `point` lies in `cell`, from 0 to 1 along each grid axis. */
  withinCell: Point2;
  /** The `data` of the entity, the line, the text, the terrain cell, the kind of tile or the image layer. */
  data: unknown;
}

const ownBox = emptyBox();

/** The one place where every picking method turns a piece into its answer. */
export function describeHit(
  scene: Scene,
  piece: Piece,
  contact: Contact,
  screen: Point2,
  turn = 0,
): Hit {
  const { projection, terrain } = scene;
  const { entity, layer } = piece;
  const figure = figureOf(entity);
  const kind = kindOf(piece);
  const back = opposite(turn);
  const given = boxOfOwner(scene, piece, turn);
  const point = turnPoint(back, pointOn(piece, given, contact, screen, projection));
  const grid = { x: piece.gridX, y: piece.gridY };
  if (kind === 'entity') {
    const { x0, y0, x1, y1 } = turnFootprint(back, {
      x0: piece.x0,
      y0: piece.y0,
      x1: piece.x1,
      y1: piece.y1,
    });
    grid.x = nearestCell(point.x, x0, x1);
    grid.y = nearestCell(point.y, y0, y1);
  } else if (kind === 'image' || figure) {
    grid.x = floorSnapped(point.x);
    grid.y = floorSnapped(point.y);
  }
  const paintedCell = projection.gridToCell(grid);
  let tile = 0;
  let data = (markOf(entity)?.settings ?? entity ?? layer)?.data;
  if (kind === 'terrain') {
    tile = terrain.tops.get(grid.x, grid.y);
    data = terrain.get(paintedCell.x, paintedCell.y).data;
  } else if (layer instanceof TileLayer) {
    tile = layer.cells.get(grid.x, grid.y) & TILE_ID_MASK;
    data = scene.tiles.get(tile)?.data;
    grid.x += layer.shiftX;
    grid.y += layer.shiftY;
  }
  return {
    kind,
    entity: figure ? null : entity,
    line: figure?.line ?? null,
    text: figure?.text ?? null,
    layer: entity === null ? layer : entity.ownLayer,
    cell: projection.gridToCell(grid),
    paintedCell,
    tile: tile || null,
    face: contact.face === 'top' ? 'top' : turnedSide(back, contact.face),
    point,
    withinCell: { x: clamp(point.x - grid.x, 0, 1), y: clamp(point.y - grid.y, 0, 1) },
    data,
  };
}

export function kindOf({ entity, layer }: Piece): Hit['kind'] {
  const figure = figureOf(entity);
  if (figure) return figure.line ? 'line' : 'text';
  if (entity !== null) return 'entity';
  if (layer === null) return 'terrain';
  return layer.type === 'image' ? 'image' : 'tile';
}

/** Equal for all the pieces of one entity, line, text, terrain cell, tile or image layer. */
export function ownerOf({ entity, layer, gridX, gridY }: Piece): object | string {
  if (entity !== null) return markOf(entity) ?? entity;
  return layer?.type === 'image' ? layer : `${layer?.index},${gridX},${gridY}`;
}

function boxOfOwner(scene: Scene, piece: Piece, turn: number): Box {
  if (piece.entity !== null) return turnFootprint(turn, piece.entity.getBox(ownBox));
  if (piece.layer !== null) return piece;
  ownBox.x1 = piece.x1;
  ownBox.y1 = piece.y1;
  ownBox.z0 = piece.z0;
  ownBox.z1 = scene.terrain.heights.get(piece.gridX, piece.gridY);
  return ownBox;
}

function nearestCell(value: number, low: number, high: number): number {
  const first = Math.floor(low);
  return clamp(floorSnapped(value), first, Math.max(first, Math.ceil(high) - 1)) + 0;
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
