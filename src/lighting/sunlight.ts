import type { Sun } from '../scene/light/lighting.js';
import { emptyBox, emptyEdges, include } from '../math/shapes.js';
import type { Edges, Point3 } from '../math/shapes.js';
import { BIN_MARGIN, PlaneBins } from './bins.js';
import type { Axis } from './bins.js';
import { OUTLINE } from './caster.js';
import type { Caster } from './caster.js';
import { Brightness } from './glow.js';
import { SUN_REACH } from './shadow-ray.js';
import { copyEdges, sweepEdges } from './true-space.js';
import type { TrueSpace } from './true-space.js';

const box = emptyBox();
const [onGround, onThings] = [emptyEdges(), emptyEdges()];

/** The numbers of some casters, by where they lie as the sun sees them. */
export class SunBins extends PlaneBins {
  readonly casters: readonly Caster[];
  /** It rises each time that they are binned. */
  revision = 0;

  constructor(casters: readonly Caster[]) {
    super();
    this.casters = casters;
  }
}

/** The sun as a picture sees it, with its casters binned as they look from there. */
export class Sunlight extends Brightness {
  /** A unit vector that points at it. */
  x = 0;
  y = 0;
  z = 1;
  /** The same on the ground plane. */
  private alongX = 1;
  private alongY = 0;
  softness = 0;
  shadows = false;
  readonly still: SunBins;
  readonly moving: SunBins;
  /** The heights between which everything lies. */
  lowest = 0;
  highest = 0;
  private readonly space: TrueSpace;

  constructor(space: TrueSpace, still: readonly Caster[], moving: readonly Caster[]) {
    super();
    this.still = new SunBins(still);
    this.moving = new SunBins(moving);
    this.space = space;
  }

  follow(sun: Sun | null, x: number, y: number, z: number): void {
    const length = Math.hypot(x, y, z);
    this.take(sun ?? { color: '#000', intensity: 0 });
    this.x = x / length;
    this.y = y / length;
    this.z = z / length;
    const run = Math.hypot(x, y);
    this.alongX = run > 0 ? x / run : 1;
    this.alongY = run > 0 ? y / run : 0;
    this.softness = sun?.softness ?? 0;
    this.shadows = sun !== null && sun.shadows && sun.intensity > 0;
  }

  /** Grows a screen area to hold all that may cast a shadow into it. */
  includeCasters(area: Edges): void {
    this.sweep(area, this.rayLength(this.highest - this.lowest));
  }

  /** The screen bounds of all that a caster may shadow. They last until the next call. */
  shadowOf(caster: Caster): Edges {
    const { space } = this;
    const { x0, y0, z0, x1, y1, z1 } = caster;
    const half = (x1 - x0) / 2;
    const isOutline = caster.kind === OUTLINE;
    // A card is only the line across the middle of its box.
    box.x0 = isOutline ? caster.feetX - half * Math.abs(this.alongY) : x0;
    box.x1 = isOutline ? caster.feetX + half * Math.abs(this.alongY) : x1;
    box.y0 = isOutline ? caster.feetY - half * Math.abs(this.alongX) : y0;
    box.y1 = isOutline ? caster.feetY + half * Math.abs(this.alongX) : y1;
    box.z0 = z0;
    box.z1 = z1;
    space.silhouette(box, onThings);

    const length = this.longestRayTo(caster);
    const spread = length * this.softness * space.pixelsAcross;
    const x = -length * this.x;
    const y = -length * this.y;
    box.z0 = box.z1 = 0;
    sweepEdges(space.silhouette(box, onGround), space.screenX(x, y), space.screenY(x, y, 0));
    copyEdges(onGround, onGround, spread);

    // Its shadow fills the space between itself and the lowest floor.
    if (this.z > 0) {
      include(onThings, onGround);
      onThings.bottom -= this.lowest * space.pixelsUp;
      copyEdges(onThings, onThings, spread);
    } else this.sweep(onThings, -length);
    return onThings;
  }

  /** `corners` are those of the space in which most of what is seen lies. Outlines come last. */
  bin(bins: SunBins, corners: readonly Point3[]): void {
    const { alongX: x, alongY: y } = this;
    const { casters } = bins;
    bins.revision++;
    // Those that move are binned in most frames.
    bins.restartFor(casters.length, bins === this.moving ? 32 : 64);
    bins.across.fit(y, -x, 0, corners, bins.side);
    bins.down.fit(x * this.z, y * this.z, -Math.hypot(this.x, this.y), corners, bins.side);
    for (let i = 0; i < casters.length; i++)
      if (casters[i].kind !== OUTLINE) this.put(bins, casters[i], i);
    for (let i = 0; i < casters.length; i++)
      if (casters[i].kind === OUTLINE) this.put(bins, casters[i], i);
    bins.finish();
  }

  private put(bins: PlaneBins, caster: Caster, item: number): void {
    const { across, down } = bins;
    const { x0, z0, x1, z1 } = caster;
    // Each ray of a soft sun turns a card its own way.
    const isFlat = caster.kind === OUTLINE && this.softness === 0;
    const margin =
      (this.softness > 0 ? this.softness * this.longestRayTo(caster) : 0) + 2 * BIN_MARGIN;
    const columns = isFlat ? (across.scale * (x1 - x0)) / 2 : halfSpanOn(across, caster);
    const rows = isFlat ? (-down.z * (z1 - z0)) / 2 : halfSpanOn(down, caster);
    const middle = middleOn(down, caster);
    const first = bins.lineAt(middle - rows - margin * down.scale);
    const last = bins.lineAt(middle + rows + margin * down.scale);
    bins.putInRows(first, last, middleOn(across, caster), columns + margin * across.scale, item);
  }

  private longestRayTo({ z0, z1 }: Caster): number {
    return this.rayLength(this.z > 0 ? z1 - this.lowest : this.highest - z0);
  }

  /** How far a ray may go before it has crossed a height. */
  private rayLength(height: number): number {
    const climb = Math.abs(this.z) - this.softness;
    return climb > 0 ? Math.min(Math.abs(height) / climb, SUN_REACH) : SUN_REACH;
  }

  private sweep(area: Edges, length: number): void {
    const { space, x, y, z } = this;
    sweepEdges(area, length * space.screenX(x, y), length * space.screenY(x, y, z));
    copyEdges(area, area, Math.abs(length) * this.softness * space.pixelsAcross);
  }
}

function middleOn(axis: Axis, { x0, y0, z0, x1, y1, z1 }: Caster): number {
  return axis.at((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
}

function halfSpanOn({ x, y, z }: Axis, { x0, y0, z0, x1, y1, z1 }: Caster): number {
  return (Math.abs(x) * (x1 - x0) + Math.abs(y) * (y1 - y0) + Math.abs(z) * (z1 - z0)) / 2;
}
