import { parseColor } from '../../math/color.js';
import { clearEdges, emptyEdges, include, touches } from '../../math/shapes.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import type { Records } from '../gpu/records.js';

const hull = emptyEdges();
const edges = emptyEdges();

/** Gives a written record its silhouette's colour. Returns whether it has one. */
export function fillSilhouette(records: Records, record: number, piece: Piece): boolean {
  const color = piece.decoration ? null : piece.entity?.settings.silhouette;
  if (color) records.fill(record, parseColor(color));
  return Boolean(color);
}

/** A painter leaves no depths, so what it paints near any silhouette is listed to write them. */
export function listHiders(
  records: Records,
  silhouettes: QuadPass,
  painted: QuadPass,
  hiders: QuadPass,
): void {
  clearEdges(hull);
  hiders.restart();
  for (let i = 0; i < silhouettes.quads; i++) {
    include(hull, records.edgesOf(silhouettes.list.data[i] >> 1, edges));
  }
  for (let i = 0; i < painted.quads && silhouettes.quads > 0; i++) {
    const record = painted.list.data[i] >> 1;
    if (touches(hull, records.edgesOf(record, edges))) hiders.push(record);
  }
}
