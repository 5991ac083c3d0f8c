import type { Box } from './shapes.js';

/** How far the corners (x, y), (x + 1, y), (x + 1, y + 1) and (x, y + 1) of a top rise. */
export type Corners = readonly [number, number, number, number];

/** z = planeZ + slopeX·x + slopeY·y */
export interface Plane {
  planeZ: number;
  slopeX: number;
  slopeY: number;
}

export function heightOnPlane({ planeZ, slopeX, slopeY }: Plane, x: number, y: number): number {
  return planeZ + slopeX * x + slopeY * y;
}

/** The height of a ramp's plane, which peaks at the top of its box, goes on downhill and levels out uphill. */
export function heightOnRamp(ramp: Box & Omit<Plane, 'planeZ'>, x: number, y: number): number {
  const dropX = ramp.slopeX * ((ramp.slopeX > 0 ? ramp.x1 : ramp.x0) - x);
  const dropY = ramp.slopeY * ((ramp.slopeY > 0 ? ramp.y1 : ramp.y0) - y);
  return ramp.z1 - Math.max(dropX, 0) - Math.max(dropY, 0);
}

/**
 * How tall a slope looks, against 1 for level ground. At 0 it is edge-on, and below that it is
 * turned away. `rise` is one level in half tile heights.
 */
export function frontage(slopeX: number, slopeY: number, rise: number): number {
  return 1 - (slopeX * rise) / 2 - (slopeY * rise) / 2;
}
