import { reveal } from '../geometry/pieces/reveal.js';
import type { Visit } from '../geometry/pieces/visit.js';
import { bandOfEntity } from '../geometry/surface/bands.js';
import { NEARLY_SOLID } from '../geometry/surface/blend.js';
import { snap } from '../geometry/surface/piece.js';
import type { Piece } from '../geometry/surface/piece.js';
import { PERIOD, TICKS } from '../geometry/surface/polygon.js';
import type { Polygon } from '../geometry/surface/polygon.js';
import type { Projection } from '../math/projection.js';
import type { Entity } from '../scene/entities/entity.js';
import type { Pair } from '../scene/fields/kinds.js';

/** How some pieces of a mark are coloured. */
export interface Paint {
  /** As 0xRRGGBBAA. */
  rgba: number;
  opacity: number;
  dash: Pair | null;
  flow: number;
  /** It takes no light, no fog and no picks. */
  isOverlay: boolean;
}

/** How far along its line a polygon's first corner is, and how that changes with u and with v. */
export type Run = readonly [start: number, perU: number, perV: number];

const WRAP = 2 ** 32;

/** Corners are rounded to the lattice. Without a run, it is not dashed. */
export function polygonOf(us: number[], vs: number[], run: Run | null, paint: Paint): Polygon {
  const corners = (values: number[]): number[] =>
    [0, 1, 2, 3].map((i) => snap(values[Math.min(i, values.length - 1)]));
  const [start, perU, perV] = (paint.dash && run) ?? [0, 0, 0];
  const [dash, gap] = (run && paint.dash) ?? [1, 0];
  const period = dash + gap;
  return {
    us: corners(us),
    vs: corners(vs),
    dash: Math.round((dash / period) * PERIOD),
    perU: Math.fround((perU / period) * PERIOD),
    perV: Math.fround((perV / period) * PERIOD),
    start: Math.round(((start / period) % 1) * WRAP) | 0,
    speed: gap === 0 ? 0 : Math.round((paint.flow / period / TICKS) * WRAP) | 0,
  };
}

/** Cuts a piece to a polygon, and narrows its edges to that. */
export function cutTo(piece: Piece, polygon: Polygon, { halfWidth, halfHeight }: Projection): void {
  const { us, vs } = polygon;
  piece.polygon = polygon;
  piece.left = Math.max(piece.left, Math.min(us[0], us[1], us[2], us[3]) * halfWidth);
  piece.right = Math.min(piece.right, Math.max(us[0], us[1], us[2], us[3]) * halfWidth);
  piece.top = Math.max(piece.top, Math.min(vs[0], vs[1], vs[2], vs[3]) * halfHeight);
  piece.bottom = Math.min(piece.bottom, Math.max(vs[0], vs[1], vs[2], vs[3]) * halfHeight);
}

/**
 * Colours the visit's piece, and hands it over. No mark counts as solid: so marks need not be searched for
 * ties with one another, and dashes that move change no depth.
 */
export function emitPainted(visit: Visit, carrier: Entity, paint: Paint): void {
  const { piece } = visit;
  const { left, top, right, bottom } = piece;
  piece.band = bandOfEntity(carrier);
  piece.entity = carrier;
  piece.decoration = paint.isOverlay;
  piece.color = paint.rgba >>> 8;
  piece.opacity = Math.min(((paint.rgba & 255) / 255) * paint.opacity, NEARLY_SOLID);
  // However faint it is.
  if (visit.isForPicks && paint.opacity > 0) piece.opacity = 1;
  if (left < right && top < bottom && reveal(visit)) visit.emit();
}
