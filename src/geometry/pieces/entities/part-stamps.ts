import type { Projection } from '../../../math/projection.js';
import { Placement } from '../../../scene/art/placement.js';
import {
  blankRegion,
  copyDrawing,
  copyTexel,
  cutStamp,
  texelOffset,
} from '../../../scene/art/stamp.js';
import type { Region, Stamp } from '../../../scene/art/stamp.js';
import type { EntityPart } from '../../../scene/art/shape-fields.js';
import { turnedPart } from '../../../scene/art/shape.js';
import { snap } from '../../surface/piece.js';

interface Split {
  placement: Placement;
  stamps: (Stamp | null)[];
}

const splits = new WeakMap<readonly EntityPart[], WeakMap<Stamp, Split[]>>();
const wholes = new WeakMap<Stamp, Stamp>();

/** The stamp from which a part's was dealt. */
export function wholeOf(part: Stamp): Stamp | undefined {
  return wholes.get(part);
}

/**
 * Deals a stamp's texels out among some parts, each to the part that its ray meets first or
 * misses least. Every part is then an ordinary piece. `placement` has the feet at (0, 0).
 */
export function stampsOfParts(
  stamp: Stamp,
  parts: readonly EntityPart[],
  placement: Placement,
  projection: Projection,
  turn: number,
): (Stamp | null)[] {
  let byStamp = splits.get(parts);
  if (byStamp === undefined) splits.set(parts, (byStamp = new WeakMap()));
  let byTurn = byStamp.get(stamp);
  if (byTurn === undefined) byStamp.set(stamp, (byTurn = []));
  if (!byTurn[turn]?.placement.equals(placement)) {
    const turned = parts.map((part) => turnedPart(turn, part));
    const stamps = deal(stamp, turned, placement, projection);
    for (const part of stamps) if (part) wholes.set(part, stamp);
    byTurn[turn] = { placement: new Placement().copy(placement), stamps };
  }
  return byTurn[turn].stamps;
}

function deal(
  stamp: Stamp,
  parts: readonly EntityPart[],
  { originX, originY, acrossX, acrossY, downX, downY }: Placement,
  projection: Projection,
): (Stamp | null)[] {
  const regions: (Region | undefined)[] = [];
  for (let y = 0; y < stamp.height; y++) {
    for (let x = 0; x < stamp.width; x++) {
      const from = texelOffset(stamp, x, y);
      if (stamp.pixels.data[from + 3] === 0) continue;
      const i = stamp.offsetX + x + 0.5;
      const j = stamp.offsetY + y + 0.5;
      const u = (originX + i * acrossX + j * downX) / projection.halfWidth;
      const v = (originY + i * acrossY + j * downY) / projection.halfHeight;
      const owner = ownerOf(parts, snap(u), snap(v), projection.rise);
      regions[owner] ??= blankRegion(
        stamp,
        stamp.width,
        stamp.height,
        stamp.offsetX,
        stamp.offsetY,
      );
      copyTexel(stamp, from, regions[owner], texelOffset(regions[owner], x, y));
    }
  }
  for (const region of regions) if (region) copyDrawing(stamp, region, [1, 0, 0, 1, 0, 0]);
  return parts.map((_, index) => (regions[index] ? cutStamp(regions[index]) : null));
}

function ownerOf(parts: readonly EntityPart[], u: number, v: number, rise: number): number {
  let [owner, leastMiss, nearest] = [0, Infinity, -Infinity];
  for (let index = 0; index < parts.length; index++) {
    const { offset, size } = parts[index];
    // On the lattice, two parts that miss a texel equally do so exactly.
    const [x0, y0] = [snap(2 * offset[0] - size[0]), snap(2 * offset[1] - size[1])];
    const [x1, y1] = [snap(2 * offset[0] + size[0]), snap(2 * offset[1] + size[1])];
    const front = Math.min(x1 - u, y1 + u, v + snap((offset[2] + size[2]) * rise));
    const back = Math.max(x0 - u, y0 + u, v + snap(offset[2] * rise));
    const miss = Math.max(0, back - front);
    if (miss < leastMiss || (miss === leastMiss && front >= nearest)) {
      [owner, leastMiss, nearest] = [index, miss, front];
    }
  }
  return owner;
}
