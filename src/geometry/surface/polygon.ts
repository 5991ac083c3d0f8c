// The twin of shaders/polygon.glsl and shaders/polygon.vert.glsl: change them together.

/** A dash and its gap are so many parts. */
export const PERIOD = 65_536;
/** Dashes and materials move by whole ticks, of which a second has so many. */
export const TICKS = 1024;

/** Four corners on the screen, as the u and v of their rays, on the lattice. A triangle has one twice. */
export interface Polygon {
  readonly us: readonly number[];
  readonly vs: readonly number[];
  /** How many parts of a period are drawn, and how many pass with a unit of u and of v. */
  readonly dash: number;
  readonly perU: number;
  readonly perV: number;
  /** The place of the first corner in its period, and how far that falls in a tick. Both wrap at 2³². */
  readonly start: number;
  readonly speed: number;
}

/** A scene time as ticks, which wrap as dashes do, so that no time is too late to be exact. */
export function ticksAt(time: number): number {
  return Math.floor(time * TICKS) | 0;
}

/**
 * Whether a ray passes through a polygon, and through one of its dashes. It counts the edges above the ray. Each
 * is measured from its left end, so two polygons that share an edge share no pixel and leave no gap.
 */
export function isInPolygon(polygon: Polygon, u: number, v: number, time: number | null): boolean {
  const { us, vs, dash } = polygon;
  const { fround, floor } = Math;
  let isInside = false;
  for (let i = 0; i < 4; i++) {
    const next = (i + 1) & 3;
    const left = us[i] < us[next] ? i : next;
    const right = i + next - left;
    if (u < us[left] || u > us[right]) continue;
    const below = fround((v - vs[left]) * (us[right] - us[left]));
    if (below > fround((u - us[left]) * (vs[right] - vs[left]))) isInside = !isInside;
  }
  if (!isInside || dash === PERIOD || time === null) return isInside;
  const shift = (polygon.start - Math.imul(polygon.speed, ticksAt(time))) >>> 16;
  const along =
    floor(fround(polygon.perU * (u - us[0]))) + floor(fround(polygon.perV * (v - vs[0])));
  return ((along + shift) & (PERIOD - 1)) < dash;
}
