import { boxesOverlap } from '../../math/shapes.js';
import { findCycles } from '../../geometry/order/cycles.js';
import { BEHIND, isRamp, relate, standsOn } from '../../geometry/order/relation.js';
import { lastCell } from '../../geometry/order/sorts.js';
import type { Scan } from '../scan.js';
import type { Piece } from '../../geometry/surface/piece.js';

/** Why two modes may show different things, each with a sentence of advice. */
export const CAUSES = {
  cycle: 'They are in a cycle: no order of whole things is right, so one has to be cut.',
  'multi-tile footprint':
    'A footprint covers several tiles, and no single sort key is right along all of it.',
  'intersecting boxes':
    'Their boxes intersect, so only per-pixel depth can tell which is in front.',
  'art overhangs its box':
    'The art overhangs its box, where its depth is a guess. Give it a box that holds it.',
  'translucent order':
    'Both are translucent, and zbuffer blends translucent things in tuple order.',
  'stacked boxes': 'One is above the other, and a sort by x + y looks at height last.',
} as const;

export type Cause = keyof typeof CAUSES;

/** Explains differences within the block that a scan has loaded. */
export class CauseFinder {
  private readonly scan: Scan;
  private readonly usesZBuffer: boolean;
  private readonly view: { lift: number };
  private cycles: Int32Array | null = null;

  constructor(scan: Scan, usesZBuffer: boolean) {
    this.scan = scan;
    this.usesZBuffer = usesZBuffer;
    this.view = { lift: scan.ray.projection.rise / 2 };
  }

  /** Why the modes may disagree on the order of two surfaces of the row last cast. */
  causeOf(one: number, other: number): Cause | null {
    const { surfaces, pieces, firstActor, firstCover } = this.scan;
    const [first, second] = one < other ? [one, other] : [other, one];
    if (first < 0) return null;
    const [i, j] = [surfaces.piece(first), surfaces.piece(second)];
    if (i === j || Math.min(i, j) < firstActor || Math.max(i, j) >= firstCover) return null;
    const [a, b] = [pieces.items[i], pieces.items[j]];

    const translucent = !surfaces.isSolid(first) && !surfaces.isSolid(second);
    if (translucent && this.usesZBuffer) return 'translucent order';
    const rides = ridesOn(a, b) || ridesOn(b, a);
    const aIsFarther = surfaces.depth(first) <= surfaces.depth(second);
    // What stands on a ramp intersects it only where its flat base sinks into the slope.
    const clearOfRamp = rides && relate(a, b, this.view) > 0 === aIsFarther;
    if (!clearOfRamp && intersect(a, b)) return 'intersecting boxes';
    if (!rides && (surfaces.overhangs(first) || surfaces.overhangs(second))) {
      // An overhang is not at fault where its depth gives the order that the boxes have.
      const byDepth = aIsFarther ? BEHIND : -BEHIND;
      if (relate(a, b, this.view) !== byDepth) return 'art overhangs its box';
    }
    this.cycles ??= findCycles(this.scan.actors(), this.scan.ray.projection);
    if (this.cycles[i - firstActor] === this.cycles[j - firstActor]) return 'cycle';
    if (isWide(a) || isWide(b)) return 'multi-tile footprint';
    if (rides || a.z1 <= b.z0 || b.z1 <= a.z0) return 'stacked boxes';
    if (straddles(a) || straddles(b)) return 'multi-tile footprint';
    return translucent ? 'translucent order' : null;
  }
}

/** A flat thing on the face of a box only touches it. */
function intersect(a: Piece, b: Piece): boolean {
  const bothFlat = a.z0 === a.z1 && b.z0 === b.z1;
  return boxesOverlap(a, b) && (bothFlat || (a.z0 < b.z1 && b.z0 < a.z1));
}

function ridesOn(thing: Piece, ramp: Piece): boolean {
  return isRamp(ramp) && !isRamp(thing) && boxesOverlap(thing, ramp) && standsOn(thing, ramp);
}

function isWide({ x0, x1, y0, y1 }: Piece): boolean {
  return x1 - x0 > 1 || y1 - y0 > 1;
}

function straddles({ x0, x1, y0, y1 }: Piece): boolean {
  return lastCell(x0, x1) > x0 || lastCell(y0, y1) > y0;
}
