import { frontage, heightOnRamp } from '../../math/slope.js';
import { NOISE, type SortNode } from './sort-node.js';

// The grounds for putting one thing behind another. A cycle that no cut can open gives up the weakest first.
/** The boxes intersect or stand side by side, so neither is really behind. */
export const GUESS = 1;
/** One box is behind the other, but only their art meets on screen. */
export const OVERHANG = 2;
/** Coincident surfaces, or a ramp and what stands on it. */
export const RULE = 3;
/** One box is behind the other. */
export const BEHIND = 4;

/** How far below a ramp's surface feet may be, since boxes are snapped to a fine grid. */
const FOOTING = 1 / 128;
/** The same for two slopes that were one before their boxes were snapped. */
const SAME_PLANE = 1 / 2048;

/**
 * Decides between two things that overlap on screen, of which `b` wins ties. The result is one of
 * the grounds above: positive when `a` is drawn first, negative when `b` is.
 */
export function relate(a: SortNode, b: SortNode, view: { readonly lift: number }): number {
  if (a.isCard && b.isCard) return relateCards(a, b);
  const aBehindX = a.x1 <= b.x0 + NOISE;
  const aBehindY = a.y1 <= b.y0 + NOISE;
  const aBelow = a.z1 <= b.z0 + (a.isLifted ? FOOTING : NOISE);
  const bBehindX = b.x1 <= a.x0 + NOISE;
  const bBehindY = b.y1 <= a.y0 + NOISE;
  const bBelow = b.z1 <= a.z0 + (b.isLifted ? FOOTING : NOISE);
  if ((aBelow && bBelow) || (aBehindX && bBehindX) || (aBehindY && bBehindY)) return RULE;

  const aBehind = aBehindX || aBehindY || aBelow;
  const bBehind = bBehindX || bBehindY || bBelow;
  if (aBehind && bBehind) {
    if (aBelow || bBelow) return aBelow ? OVERHANG : -OVERHANG;
    // Side by side: art beyond a box has the depth of its nearest edge, so compare the facing edges.
    const lead = aBehindX ? a.x1 + a.y0 - b.x0 - b.y1 : a.x0 + a.y1 - b.x1 - b.y0;
    return lead > NOISE ? -GUESS : GUESS;
  }
  if (aBehind) return BEHIND;
  if (bBehind) return liesOnFace(a, b) ? RULE : -BEHIND;

  if (a.isHalf && b.isHalf) return a.isNearHalf && !b.isNearHalf ? -RULE : RULE;
  if (isRamp(a) && a.slopeX === b.slopeX && a.slopeY === b.slopeY) {
    // One slope is a marking on the other, or they coincide.
    const x = Math.max(a.x0, b.x0);
    const y = Math.max(a.y0, b.y0);
    const gap = heightOnRamp(b, x, y) - heightOnRamp(a, x, y);
    const facesViewer = frontage(a.slopeX, a.slopeY, 2 * view.lift) > 0;
    if (Math.abs(gap) < FOOTING)
      return Math.abs(gap) < SAME_PLANE || gap > 0 === facesViewer ? RULE : -RULE;
  }
  if (isRamp(a) !== isRamp(b)) {
    const ramp = isRamp(a) ? a : b;
    if (standsOn(ramp === a ? b : a, ramp)) {
      // A slope that rises toward the viewer as steeply as the line of sight hides what is on it.
      const facesViewer = frontage(ramp.slopeX, ramp.slopeY, 2 * view.lift) > 0;
      return (ramp === a) === facesViewer ? RULE : -RULE;
    }
  }
  return relateIntersecting(a, b, view);
}

/** Cards come in the order of their feet. */
function relateCards(a: SortNode, b: SortNode): number {
  const lead = a.x0 + a.x1 + a.y0 + a.y1 - (b.x0 + b.x1 + b.y0 + b.y1);
  return (Math.abs(lead) > NOISE ? lead : a.z0 - b.z0) > 0 ? -GUESS : GUESS;
}

function relateIntersecting(a: SortNode, b: SortNode, view: { readonly lift: number }): number {
  if (isHiddenBy(a, b)) return GUESS;
  if (isHiddenBy(b, a)) return -GUESS;
  if (contains(a, b) || contains(b, a)) return RULE;
  // The order that the shortest push apart would give.
  const pushBack = Math.min(a.x1 - b.x0, a.y1 - b.y0, (a.z1 - b.z0) * view.lift);
  const pushForward = Math.min(b.x1 - a.x0, b.y1 - a.y0, (b.z1 - a.z0) * view.lift);
  return pushBack <= pushForward + NOISE ? GUESS : -GUESS;
}

/** Whether a flat thing lies in one of a box's visible faces, where the tie rule decides. */
function liesOnFace(flat: SortNode, box: SortNode): boolean {
  const meetX = flat.x0 < box.x1 - NOISE;
  const meetY = flat.y0 < box.y1 - NOISE;
  const meetZ = flat.z0 < box.z1 - NOISE;
  if (meetX && meetY) return flat.z1 <= box.z1 + NOISE && !isRamp(box);
  if (meetX && meetZ) return flat.y1 <= box.y1 + NOISE;
  return meetY && meetZ && flat.x1 <= box.x1 + NOISE;
}

function isHiddenBy(a: SortNode, b: SortNode): boolean {
  return a.x1 < b.x1 - NOISE && a.y1 < b.y1 - NOISE && a.z1 < b.z1 - NOISE;
}

function contains(outer: SortNode, inner: SortNode): boolean {
  return (
    outer.x0 <= inner.x0 + NOISE &&
    outer.y0 <= inner.y0 + NOISE &&
    outer.z0 <= inner.z0 + NOISE &&
    outer.x1 >= inner.x1 - NOISE &&
    outer.y1 >= inner.y1 - NOISE &&
    outer.z1 >= inner.z1 - NOISE
  );
}

export function isRamp(node: SortNode): boolean {
  return node.slopeX !== 0 || node.slopeY !== 0 || node.isHalf === true;
}

/** Whether the feet are on or above the ramp. */
export function standsOn(thing: SortNode, ramp: SortNode): boolean {
  const level = heightOnRamp(ramp, (thing.x0 + thing.x1) / 2, (thing.y0 + thing.y1) / 2);
  return thing.z0 >= (ramp.isHalf ? ramp.z0 : level) - FOOTING;
}
