import { TileLayer } from '../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../scene/cells/tiles.js';
import type { CellRange } from '../math/shapes.js';
import { turnedCellX, turnedCellY } from '../math/turn.js';
import type { PieceSource } from '../geometry/pieces/piece-source.js';
import { ACTOR, ON_TOP } from '../geometry/surface/bands.js';
import { isMarking } from '../geometry/surface/blend.js';
import { LATTICE } from '../geometry/surface/piece.js';
import type { Piece } from '../geometry/surface/piece.js';

/** Whether a piece's entity, tile and layer all leave a setting on. */
export function allows({ scene }: PieceSource, piece: Piece, key: 'lit' | 'castShadow'): boolean {
  const { entity, layer, gridX, gridY } = piece;
  if (isMarking(piece)) return false;
  if ((entity?.ownLayer ?? layer)?.settings[key] === false) return false;
  if (entity !== null) return entity.settings[key] !== false;
  const cells = layer === null ? scene.terrain.tops : layer instanceof TileLayer && layer.cells;
  const id = cells ? cells.get(gridX, gridY) & TILE_ID_MASK : 0;
  return id === 0 || scene.tiles.kinds[id - 1].settings[key] !== false;
}

/** A cover layer has no height, so it would show the shadows that lie under it. */
export function takesShadows({ band }: Piece): boolean {
  return band === ACTOR || band === ON_TOP;
}

/** A positive number that is the same for pieces with one footprint and one top, and for hardly any others. */
export function keyOfBox({ x0, y0, x1, y1, z1 }: Piece): number {
  return (stir(stir(stir(stir(stir(0, x0), y0), x1), y1), z1) >>> 1) | 1;
}

function stir(key: number, side: number): number {
  const stirred = Math.imul(key ^ (side * LATTICE), 0x9e3779b1);
  return stirred ^ (stirred >>> 15);
}

/** The same for cards that stand on one spot. It is far from 0, near which lie the addresses of shapes. */
export function keyOfFeet(x: number, y: number): number {
  return (Math.round(x * 1024) + Math.imul(Math.round(y * 1024), 0x61c88647) + 0x40000000) | 0;
}

/** As 0xRRGGBBAA. */
export function flashOf({ entity, decoration }: Piece): number {
  return entity === null || decoration ? 0 : entity.flashRgba;
}

/** The cells of the turned grid that a pick on a piece may give: it gives the nearest to the point. */
export function ownCells({ viewpoint }: PieceSource, piece: Piece, target: CellRange): CellRange {
  const { entity, layer } = piece;
  if (entity !== null) {
    target.minX = Math.floor(piece.x0);
    target.minY = Math.floor(piece.y0);
    target.maxX = Math.max(target.minX, Math.ceil(piece.x1) - 1);
    target.maxY = Math.max(target.minY, Math.ceil(piece.y1) - 1);
  } else if (layer?.type === 'image') anyCell(target);
  else {
    const x = piece.gridX + (layer?.shiftX ?? 0);
    const y = piece.gridY + (layer?.shiftY ?? 0);
    target.minX = target.maxX = turnedCellX(viewpoint.turn, x, y);
    target.minY = target.maxY = turnedCellY(viewpoint.turn, x, y);
  }
  return target;
}

export function anyCell(target: CellRange): void {
  target.minX = target.minY = -Infinity;
  target.maxX = target.maxY = Infinity;
}
