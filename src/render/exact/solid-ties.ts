import { emptyEdges, touches } from '../../math/shapes.js';
import { DEPTH_STEP } from '../../geometry/surface/sample.js';
import { Volume, Y } from '../../geometry/surface/volume.js';
import type { VolumeList } from '../../geometry/surface/volume.js';
import type { Actor, Troupe } from './actor.js';
import type { Cuts } from './cuts.js';
import type { PixelBlock } from './pixel-block.js';

/** Bits: two surfaces may have the same depth on a plane that they share, or where they cross. */
const [ON_A_PLANE, CROSSING] = [1, 2];

const seen = new Volume();
const shared = new Volume();
const region = new Volume();
const bounds = emptyEdges();

/**
 * Settles where translucent texels may lie exactly on solid ones. If for each actor all of those
 * come before it in tie order, or all after, the depth test can be told so. Otherwise everything in
 * those places is drawn again in tie order, which gives the same pixel however often it is done.
 *
 * Returns whether the z-buffer, which knows only of shared planes, settles them too.
 */
export function settleTies(soft: Troupe, all: Troupe, block: PixelBlock, tied: Cuts): boolean {
  let how = 0;
  let isMixed = false;
  for (let i = 0; i < soft.count; i++) {
    const actor = soft.items[i];
    if (i === 0) seen.behind(block, actor.origin.projection);
    const earlier = meetSolids(actor, all, false);
    const later = earlier && meetSolids(actor, all, true);
    actor.winsTies = earlier !== 0;
    isMixed ||= later !== 0;
    how |= earlier | later;
  }
  for (let i = 0; i < soft.count && isMixed; i++) {
    if (soft.items[i].winsTies) drawAgain(soft.items[i], all, block, tied);
    soft.items[i].winsTies = false;
  }
  return (how & CROSSING) === 0;
}

function drawAgain(actor: Actor, all: Troupe, block: PixelBlock, tied: Cuts): void {
  meetSolids(actor, all, false);
  region.toEdges(actor.origin.projection, bounds);
  for (let i = 0; i < all.count; i++) {
    const other = all.items[i];
    const isSolidThere = touches(other.solid, bounds) && reaches(other.solid.facets, region);
    if (isSolidThere || (touches(other.soft, bounds) && reaches(other.soft.facets, region))) {
      tied.add(other, block, region, false);
    }
  }
}

/** How an actor may tie with the solid texels that come before it, or after. Leaves them in `region`. */
function meetSolids(actor: Actor, { items, count }: Troupe, later: boolean): number {
  const { soft } = actor;
  let how = 0;
  region.clear();
  for (let i = later ? count - 1 : 0; items[i] !== actor; i += later ? -1 : 1) {
    if (touches(items[i].solid, soft)) how |= meet(soft.facets, items[i].solid.facets);
  }
  return how;
}

/** How two lists may share points in view. Those points are added to `region`. */
function meet(ones: VolumeList, others: VolumeList): number {
  let how = 0;
  for (let i = 0; i < ones.count; i++) {
    for (let j = 0; j < others.count; j++) {
      const one = ones.items[i];
      const other = others.items[j];
      if (!one.mayTouch(other) || parityOf(one) + parityOf(other) === 1) continue;
      if (!shared.copy(one).intersect(other).intersect(seen).tighten()) continue;
      region.include(shared);
      how |= one.flatAxis >= 0 && one.flatAxis === other.flatAxis ? ON_A_PLANE : CROSSING;
    }
  }
  return how;
}

/** A plane's depths are all even steps or all odd ones, since each ray's u is odd and its v even. */
function parityOf({ flatAxis, low }: Volume): number {
  if (flatAxis < 0) return Number.NaN;
  return Math.abs((low[flatAxis] / DEPTH_STEP + +(flatAxis <= Y)) % 2);
}

function reaches({ items, count }: VolumeList, volume: Volume): boolean {
  for (let i = 0; i < count; i++) if (items[i].mayTouch(volume)) return true;
  return false;
}
