import { texelOffset } from '../scene/art/stamp.js';
import type { DepthMap, Stamp } from '../scene/art/stamp.js';
import { BOX, OUTLINE, RELIEF } from './caster.js';
import type { Caster } from './caster.js';
import { nearnessAt, RELIEF_BACK, RELIEF_FRONT, RELIEF_PIXELS, RELIEF_STEPS } from './relief.js';
import type { TrueSpace } from './true-space.js';

/** A ray starts this far off its surface, so that rounding never puts it inside. */
export const LIFT_OFF = 1 / 256;
/** It ends this far short of its light, which may hang right on a wall. */
export const LIGHT_GAP = 1 / 64;
/** The length of a ray toward the sun, and so of the longest shadow. */
export const SUN_REACH = 128;

/** The points of a ball of radius 1 that a soft light's rays go to, as x, y, z. */
export const SOFT_TAPS: readonly number[] = Array.from({ length: 12 }, (_, i) => {
  const z = 1 - (2 * i + 1) / 12;
  const angle = i * Math.PI * (3 - Math.sqrt(5));
  const radius = Math.sqrt(1 - z * z);
  return [radius * Math.cos(angle), radius * Math.sin(angle), z];
}).flat();

/** From a surface toward a light, in true space. `blocks` in shaders/light/shadow.glsl is its twin. */
export class ShadowRay {
  private readonly space: TrueSpace;
  x = 0;
  y = 0;
  z = 0;
  /** The whole way to the light. */
  private dx = 0;
  private dy = 0;
  private dz = 0;
  private end = 1;
  /** The shares of the way between which it lies in the last caster's box. */
  private enter = 0;
  private exit = 0;

  constructor(space: TrueSpace) {
    this.space = space;
  }

  aim(dx: number, dy: number, dz: number): void {
    this.dx = dx || 1e-9;
    this.dy = dy || 1e-9;
    this.dz = dz || 1e-9;
    this.end = 1 - LIGHT_GAP / Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  isBlockedBy(caster: Caster): boolean {
    this.enter = 0;
    this.exit = this.end;
    this.clip(caster.x0 - this.x, caster.x1 - this.x, this.dx);
    this.clip(caster.y0 - this.y, caster.y1 - this.y, this.dy);
    this.clip(caster.z0 - this.z, caster.z1 - this.z, this.dz);
    if (!(this.enter <= this.exit)) return false;
    if (caster.kind === BOX) return true;
    if (caster.kind === OUTLINE) return this.meetsOutline(caster);
    if (caster.kind === RELIEF) return this.meetsRelief(caster);
    const { sideX, sideY, sideLimit } = caster;
    const within = sideLimit - sideX * this.x - sideY * this.y;
    this.clip(-Infinity, within, sideX * this.dx + sideY * this.dy || 1e-9);
    if (this.enter > this.exit) return false;
    return this.isUnderSlope(caster, this.enter) || this.isUnderSlope(caster, this.exit);
  }

  private clip(low: number, high: number, way: number): void {
    this.enter = Math.max(this.enter, (way > 0 ? low : high) / way);
    this.exit = Math.min(this.exit, (way > 0 ? high : low) / way);
  }

  private isUnderSlope({ slopeX, slopeY, planeZ }: Caster, share: number): boolean {
    const top = planeZ + slopeX * (this.x + share * this.dx) + slopeY * (this.y + share * this.dy);
    return this.z + share * this.dz < top;
  }

  private meetsOutline(caster: Caster): boolean {
    const { dx, dy, space } = this;
    const x = this.x - caster.feetX;
    const y = this.y - caster.feetY;
    const run = Math.sqrt(dx * dx + dy * dy);
    const share = -(x * dx + y * dy) / (run * run);
    if (share < this.enter || share > this.exit) return false;
    // Whichever side the sun is on, what is left in the art stays left on the screen.
    const across = ((x * dy - y * dx) / run) * (dx + dy < 0 ? -1 : 1);
    const up = this.z + share * this.dz - caster.feetZ;
    return texelAt(caster, across * space.pixelsAcross, -up * space.pixelsUp) >= 0;
  }

  private meetsRelief(caster: Caster): boolean {
    const { dx, dy, dz, enter, exit, space } = this;
    const pixels = (exit - enter) * Math.sqrt(dx * dx + dy * dy + dz * dz) * space.pixelsAcross;
    const stride = (exit - enter) / Math.min(Math.max(pixels / RELIEF_PIXELS, 1), RELIEF_STEPS);
    for (let share = enter + stride / 2; share < exit; share += stride) {
      const x = this.x + share * dx - caster.feetX;
      const y = this.y + share * dy - caster.feetY;
      const z = this.z + share * dz - caster.feetZ;
      const texel = texelAt(caster, space.screenX(x, y), space.screenY(x, y, z));
      if (texel < 0) continue;
      const behind = nearnessAt(caster.stamp?.depth as DepthMap, texel, caster.mapScale) - x - y;
      if (behind > RELIEF_FRONT && behind < RELIEF_BACK) return true;
    }
    return false;
  }
}

/** Where the texel at a screen offset from the feet lies in its pixels, or -1 if it casts nothing. */
function texelAt(caster: Caster, right: number, down: number): number {
  const stamp = caster.stamp as Stamp;
  const dx = right + caster.toFeetX;
  const dy = down + caster.toFeetY;
  const x = Math.floor(caster.texelXX * dx + caster.texelXY * dy);
  const y = Math.floor(caster.texelYX * dx + caster.texelYY * dy);
  if (x < 0 || y < 0 || x >= stamp.width || y >= stamp.height) return -1;
  const at = texelOffset(stamp, x, y);
  return stamp.pixels.data[at + 3] >= 128 ? at : -1;
}
