import { emptyBox, floorSnapped } from '../math/shapes.js';
import type { Box, Point2, Point3 } from '../math/shapes.js';
import type { Entity } from '../entities/entity.js';
import type { Layer } from '../cells/layer.js';
import { ON_RAMP, RAMP, snap } from '../surface/piece.js';
import type { Piece } from '../surface/piece.js';
import { FLOOR_LIFT } from '../surface/sample.js';
import type { Face, Sample } from '../surface/sample.js';
import type { Scene } from '../scene/scene.js';
import { TileLayer } from '../cells/tile-layer.js';
import { TILE_ID_MASK } from '../cells/tiles.js';

/** What a screen point shows. It is a valid goal for a path. */
export interface Hit {
  /** `tile` belongs to a tile layer, and `image` is an image layer. */
  kind: 'entity' | 'terrain' | 'tile' | 'image';
  entity: Entity | null;
  /** The layer of the tile or the image, or the entity's object layer. */
  layer: Layer | null;
  /** The column that owns the face, or the cell of an entity's footprint nearest to `point`. */
  cell: Point2;
  /** Where a tile is painted in its layer. It differs from `cell` only under an `elevation`. */
  paintedCell: Point2;
  /** The id of the tile, or of the one that covers the terrain's top. */
  tile: number | null;
  /** In grid axes: `+x` faces down-right, and `+y` down-left. */
  face: Face;
  /** The grid point on that face. */
  point: Point3;
  /** Where `point` lies in `cell`, from 0 to 1 along each grid axis. */
  withinCell: Point2;
  /** The `data` of the entity, the terrain cell, the kind of tile or the image layer. */
  data: unknown;
}

/** Where a ray meets a piece. */
export type Contact = Pick<Sample, 'depth' | 'face' | 'overhang'>;

const ownBox = emptyBox();

/** The one place where every picking method turns a piece into its answer. */
export function describeHit(scene: Scene, piece: Piece, contact: Contact, screen: Point2): Hit {
  const { projection, terrain } = scene;
  const { entity, layer } = piece;
  const kind = kindOf(piece);
  const point = pointOn(scene, piece, contact, screen);
  const grid = { x: piece.gridX, y: piece.gridY };
  if (kind === 'entity') {
    grid.x = nearestCell(point.x, piece.x0, piece.x1);
    grid.y = nearestCell(point.y, piece.y0, piece.y1);
  } else if (kind === 'image') {
    grid.x = floorSnapped(point.x);
    grid.y = floorSnapped(point.y);
  }
  const paintedCell = projection.gridToCell(grid);
  let tile = 0;
  let data = (entity ?? layer)?.settings.data;
  if (kind === 'terrain') {
    tile = terrain.tops.get(grid.x, grid.y);
    if (terrain.cellData.size > 0) data = terrain.cellData.get(`${paintedCell.x},${paintedCell.y}`);
  } else if (layer instanceof TileLayer) {
    tile = layer.cells.get(grid.x, grid.y) & TILE_ID_MASK;
    data = scene.tiles.get(tile)?.data;
    grid.x += layer.shiftX;
    grid.y += layer.shiftY;
  }
  return {
    kind,
    entity,
    layer: entity === null ? layer : entity.ownLayer,
    cell: projection.gridToCell(grid),
    paintedCell,
    tile: tile || null,
    face: contact.face,
    point,
    withinCell: { x: clamp(point.x - grid.x, 0, 1), y: clamp(point.y - grid.y, 0, 1) },
    data,
  };
}

export function kindOf({ entity, layer }: Piece): Hit['kind'] {
  if (entity !== null) return 'entity';
  if (layer === null) return 'terrain';
  return layer.type === 'image' ? 'image' : 'tile';
}

/** Equal for all the pieces of one entity, terrain cell, tile or image layer. */
export function ownerOf({ entity, layer, gridX, gridY }: Piece): Entity | Layer | string {
  if (entity !== null) return entity;
  return layer?.type === 'image' ? layer : `${layer?.index},${gridX},${gridY}`;
}

/** Depths lie on a lattice, so the point is worked out again from the face and the exact ray. */
function pointOn(scene: Scene, piece: Piece, contact: Contact, screen: Point2): Point3 {
  const { halfWidth, halfHeight, rise } = scene.projection;
  const u = screen.x / halfWidth;
  const v = screen.y / halfHeight;
  const atLevel = (z: number): Point3 => ({
    x: (v + z * rise + u) / 2,
    y: (v + z * rise - u) / 2,
    z,
  });
  const level = (contact.depth - v) / rise;
  const own = boxOfOwner(scene, piece);
  const floor = unsnap(piece.z0, own.z0);
  if (piece.z1 === piece.z0) return atLevel(unsnap(piece.z1, own.z1));
  if (contact.overhang) {
    const isBelowFeet = Math.abs(level - floor) * rise < 2 * FLOOR_LIFT;
    return atLevel(isBelowFeet ? floor : level);
  }

  let point: Point3;
  if (contact.face === '+x') {
    const x = unsnap(piece.x1, own.x1);
    point = { x, y: x - u, z: (2 * x - u - v) / rise };
  } else if (contact.face === '+y') {
    const y = unsnap(piece.y1, own.y1);
    point = { x: y + u, y, z: (2 * y + u - v) / rise };
  } else if (piece.flags & RAMP) {
    const { planeZ, slopeX, slopeY } = piece;
    const facing = 1 - ((slopeX + slopeY) * rise) / 2;
    const z = (planeZ + (slopeX * (v + u) + slopeY * (v - u)) / 2) / facing;
    point = atLevel(facing > 0 ? clamp(z, floor, piece.z1) : level);
  } else point = atLevel(unsnap(piece.z1, own.z1));
  // On a ramp, the part of a box that dips under the slope is drawn on the slope.
  return piece.flags & ON_RAMP && (level - point.z) * rise > FLOOR_LIFT ? atLevel(level) : point;
}

function boxOfOwner(scene: Scene, piece: Piece): Box {
  if (piece.entity !== null) return piece.entity.getBox(ownBox);
  if (piece.layer !== null) return piece;
  ownBox.x1 = piece.x1;
  ownBox.y1 = piece.y1;
  ownBox.z0 = piece.z0;
  ownBox.z1 = scene.terrain.heights.get(piece.gridX, piece.gridY);
  return ownBox;
}

/** The number that the user gave, if that is what a piece's side was rounded from. */
function unsnap(side: number, given: number): number {
  return snap(given) === side ? given : side;
}

function nearestCell(value: number, low: number, high: number): number {
  const first = Math.floor(low);
  return clamp(floorSnapped(value), first, Math.max(first, Math.ceil(high) - 1)) + 0;
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
