import type { Hit } from '../../geometry/picking/hit.js';

/** A hit as JSON, which can leave the headless page. */
export interface PlainHit {
  entity: string | null;
  /** Each is there only if one was hit. */
  line?: string;
  text?: string;
  cell: [number, number];
  face: Hit['face'];
  point: number[];
  layer: string | null;
  paintedCell: [number, number];
  data?: unknown;
}

export function plainHit(hit: Hit | null): PlainHit | null {
  if (hit === null) return null;
  const { entity, line, text, cell, face, point, layer, paintedCell, data } = hit;
  return {
    entity: entity?.id ?? null,
    ...(line && { line: line.id }),
    ...(text && { text: text.id }),
    cell: [cell.x, cell.y],
    face,
    // Rounded, since a ray that went through three.js differs in the last digits.
    point: [point.x, point.y, point.z].map((value) => Number(value.toFixed(6)) + 0),
    layer: layer?.name ?? null,
    paintedCell: [paintedCell.x, paintedCell.y],
    data,
  };
}
