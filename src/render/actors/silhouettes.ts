import type { Piece } from '../../geometry/surface/piece.js';
import { parseColor } from '../../math/color.js';
import { clearEdges, emptyEdges, include, touches } from '../../math/shapes.js';
import type { Records } from '../gpu/records.js';
import type { ActorLists } from './actor-lists.js';

const hull = emptyEdges();
const edges = emptyEdges();

/** Gives a written record its silhouette's colour. Returns whether it has one. */
export function fillSilhouette(records: Records, record: number, piece: Piece): boolean {
  const color = piece.decoration ? null : piece.entity?.settings.silhouette;
  if (color) records.fill(record, parseColor(color));
  return Boolean(color);
}

/** A painter leaves no depths, so what it paints near any silhouette is listed to write them. */
export function listHiders({ silhouettes, painted, hiders }: ActorLists): void {
  const { records } = painted;
  if (silhouettes.length === 0) return;
  clearEdges(hull);
  for (let i = 0; i < silhouettes.length; i++) {
    include(hull, records.edgesOf(silhouettes.entries[i] >> 1, edges));
  }
  for (let i = 0; i < painted.length; i++) {
    if (touches(hull, painted.edgesOf(painted.entries[i], edges))) hiders.push(painted.entries[i]);
  }
}
