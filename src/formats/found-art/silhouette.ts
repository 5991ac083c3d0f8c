/** How well the silhouette of some boxes agrees with outlines. */
import type { Box, RampDirection } from '../../math/shapes.js';
import { turnedSide, turnFootprint } from '../../math/turn.js';
import type { Sighting } from './sighting.js';

export interface Slope {
  toward: RampDirection;
  /** The share of its height that the first step has, and of its length that the last one has. */
  foot: number;
  landing: number;
}

export interface Solid extends Box {
  slope: Slope | null;
}

/** Shares of the outlines' area. */
export interface Mismatch {
  /** Art outside the silhouette. */
  overhang: number;
  /** Silhouette without art. */
  gaps: number;
}

/** Compares solids with the outlines of some views, in every `stride`th column. */
export class Comparison {
  private readonly area: number = 0;
  /** From the top, where the solids start and end in one column. */
  private readonly tops = new Float64Array(8);
  private readonly bottoms = new Float64Array(8);

  constructor(
    readonly views: readonly Sighting[],
    private readonly stride: number,
  ) {
    for (const { outline } of views) {
      for (let x = this.firstColumn(outline.left); x < outline.right; x += stride) {
        this.area += outline.within(x, 0, Infinity);
      }
    }
    this.area ||= 1;
  }

  mismatch(solids: readonly Solid[]): Mismatch {
    const { tops, bottoms } = this;
    let [covered, shared] = [0, 0];
    for (const view of this.views) {
      const seen = solids.map((solid) => turned(view.turn, solid));
      const [left, right] = columnsOf(seen, view);
      for (let x = this.firstColumn(left); x < right; x += this.stride) {
        const count = this.cut(seen, view, x);
        let reached = -Infinity;
        for (let i = 0; i < count; i++) {
          const top = Math.max(tops[i], reached);
          if (bottoms[i] <= top) continue;
          reached = bottoms[i];
          covered += reached - top;
          shared += view.outline.within(x, top, reached);
        }
      }
    }
    return { overhang: 1 - shared / this.area, gaps: (covered - shared) / this.area };
  }

  /** For each column that both have, the pixels between one edge of the solids and of the outline. */
  edgeErrors(solids: readonly Solid[], edge: 'upper' | 'lower'): number[] {
    const errors: number[] = [];
    for (const view of this.views) {
      const { left, right, starts, ends } = view.outline;
      const seen = solids.map((solid) => turned(view.turn, solid));
      for (let x = this.firstColumn(left); x < right; x += this.stride) {
        const count = this.cut(seen, view, x);
        if (count === 0 || ends[x - left] < 0) continue;
        const bottom = Math.max(...this.bottoms.subarray(0, count));
        errors.push(
          Math.abs(edge === 'upper' ? this.tops[0] - starts[x - left] : bottom - ends[x - left]),
        );
      }
    }
    return errors;
  }

  private firstColumn(from: number): number {
    return Math.ceil(from / this.stride) * this.stride;
  }

  /** Fills `tops` and `bottoms` for a column of pixels, and gives how many solids it meets. */
  private cut(solids: readonly Solid[], view: Sighting, x: number): number {
    const { tops, bottoms } = this;
    const u = (x + 0.5 - view.x) / view.halfWidth;
    let count = 0;
    for (const solid of solids) {
      const near = Math.min(2 * solid.x1 - u, 2 * solid.y1 + u);
      const far = Math.max(2 * solid.x0 - u, 2 * solid.y0 + u);
      if (near <= far) continue;
      const v =
        solid.slope === null ? far - solid.z1 : topOfSlope(solid, solid.slope, u, far, near);
      const top = view.y + v * view.halfHeight;
      let at = count++;
      for (; at > 0 && tops[at - 1] > top; at--) {
        tops[at] = tops[at - 1];
        bottoms[at] = bottoms[at - 1];
      }
      tops[at] = top;
      bottoms[at] = view.y + (near - solid.z0) * view.halfHeight;
    }
    return count;
  }
}

function turned(turn: number, solid: Solid): Solid {
  if (turn === 0) return solid;
  const slope = solid.slope && { ...solid.slope, toward: turnedSide(turn, solid.slope.toward) };
  return turnFootprint(turn, { ...solid, slope });
}

function columnsOf(solids: readonly Solid[], { x, halfWidth }: Sighting): [number, number] {
  let [left, right] = [Infinity, -Infinity];
  for (const { x0, y0, x1, y1 } of solids) {
    left = Math.min(left, x0 - y1);
    right = Math.max(right, x1 - y0);
  }
  return [Math.floor(x + left * halfWidth), x + right * halfWidth];
}

/** The least v of a ramp in one column: at its far side, or where it stops rising toward the eye. */
function topOfSlope(solid: Solid, slope: Slope, u: number, far: number, near: number): number {
  const isAlongX = slope.toward[1] === 'x';
  const [low, high] = isAlongX ? [solid.x0, solid.x1] : [solid.y0, solid.y1];
  const shift = isAlongX ? u : -u;
  const run = (high - low) * (1 - slope.landing);
  const risesToEye = slope.toward[0] === '+';
  const topAt = (nearness: number): number => {
    const along = (nearness + shift) / 2;
    const climbed = Math.min(1, (risesToEye ? along - low : high - along) / run);
    return nearness - solid.z0 - (solid.z1 - solid.z0) * (slope.foot + (1 - slope.foot) * climbed);
  };
  if (!risesToEye) return topAt(far);
  return Math.min(topAt(far), topAt(Math.max(far, Math.min(near, 2 * (low + run) - shift))));
}
