import type { Sun } from '../light/lighting.js';
import { emptyBox, emptyEdges } from '../math/shapes.js';
import type { Edges, Point3 } from '../math/shapes.js';
import { BIN_MARGIN, PlaneBins } from './bins.js';
import type { Axis } from './bins.js';
import type { Caster } from './caster.js';
import { Brightness } from './glow.js';
import type { LightListener } from './glow.js';
import { SUN_REACH } from './shadow-ray.js';
import { copyEdges, sweepEdges } from './true-space.js';
import type { TrueSpace } from './true-space.js';

const box = emptyBox();
const edges = emptyEdges();

/** The sun as a picture sees it, with its casters binned as they look from there. */
export class Sunlight extends Brightness {
  /** A unit vector that points at it. */
  x = 0;
  y = 0;
  z = 1;
  softness = 0;
  shadows = false;
  readonly bins = new PlaneBins();
  /** The heights between which everything lies. */
  lowest = 0;
  highest = 0;
  private readonly space: TrueSpace;

  constructor(space: TrueSpace) {
    super();
    this.space = space;
  }

  follow(sun: Sun | null, x: number, y: number, z: number): void {
    const length = Math.hypot(x, y, z);
    this.take(sun ?? { color: '#000', intensity: 0 });
    this.x = x / length;
    this.y = y / length;
    this.z = z / length;
    this.softness = sun?.softness ?? 0;
    this.shadows = sun !== null && sun.shadows && sun.intensity > 0;
  }

  /** Grows a screen area to hold all that may cast a shadow into it. */
  includeCasters(area: Edges): void {
    this.sweep(area, this.rayLength(this.highest - this.lowest));
  }

  /** Tells a listener of all that a caster may shadow. */
  spoil(caster: Caster, listener: LightListener): void {
    const { space } = this;
    this.sweep(space.silhouette(caster, edges), -this.longestRayTo(caster));
    listener.spoilThings(edges);

    const length = this.rayLength(caster.z1);
    const spread = length * this.softness;
    box.x0 = caster.x0 - spread;
    box.y0 = caster.y0 - spread;
    box.x1 = caster.x1 + spread;
    box.y1 = caster.y1 + spread;
    const x = -length * this.x;
    const y = -length * this.y;
    sweepEdges(space.silhouette(box, edges), space.screenX(x, y), space.screenY(x, y, 0));
    listener.spoilGround(edges);
  }

  /** `corners` are those of the space in which most of what is seen lies. */
  bin(casters: readonly Caster[], corners: readonly Point3[]): void {
    const { bins } = this;
    const { across, down } = bins;
    const run = Math.sqrt(this.x * this.x + this.y * this.y);
    const x = run > 0 ? this.x / run : 1;
    const y = run > 0 ? this.y / run : 0;
    bins.restartFor(casters.length);
    across.fit(y, -x, 0, corners, bins.side);
    down.fit(x * this.z, y * this.z, -run, corners, bins.side);
    for (let i = 0; i < casters.length; i++) {
      const caster = casters[i];
      const margin = this.softness * this.longestRayTo(caster) + 2 * BIN_MARGIN;
      const column = middleOn(across, caster);
      const columns = halfSpanOn(across, caster) + margin * across.scale;
      const middle = middleOn(down, caster);
      const rows = halfSpanOn(down, caster) + margin * down.scale;
      const last = bins.lineAt(middle + rows);
      for (let row = bins.lineAt(middle - rows); row <= last; row++) {
        bins.putInRow(row, column, columns, i);
      }
    }
    bins.finish();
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
