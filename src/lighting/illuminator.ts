import type { Point3 } from '../math/shapes.js';
import type { Bins } from './bins.js';
import type { Caster } from './caster.js';
import { Brightness } from './glow.js';
import { sectorOf } from './lamp.js';
import type { LightField } from './light-field.js';
import type { Receiver } from './receiver.js';
import { ShadowRay, SOFT_TAPS, SUN_REACH } from './shadow-ray.js';

/** How far from a point `isAtEdge` looks, in art pixels, and the step in light that it looks for. */
const [EDGE_PIXELS, EDGE_STEP] = [0.5, 4 / 255];

/** Sums the light that reaches a point, with exact rays. shaders/light/light.glsl is its twin. */
export class Illuminator extends Brightness {
  private readonly field: LightField;
  private readonly ray: ShadowRay;
  private readonly toLight: Point3 = { x: 0, y: 0, z: 0 };

  constructor(field: LightField) {
    super();
    this.field = field;
    this.ray = new ShadowRay(field.space);
  }

  find(at: Receiver): this {
    const { ambient, sun, lamps, lampBins, casters } = this.field;
    const { x, y, z } = at.point;
    this.red = this.green = this.blue = 0;
    this.add(ambient, 1);

    let ofSun = this.face(at, SUN_REACH * sun.x, SUN_REACH * sun.y, SUN_REACH * sun.z);
    if (sun.shadows && at.takesShadows && ofSun > 0) {
      const bin = sun.still.binAt(x, y, z);
      ofSun *= this.reached(at, casters.still, sun.still, bin, SUN_REACH * sun.softness);
    }
    this.add(sun, ofSun);

    const bin = lampBins.binAt(x, y, z);
    for (let entry = lampBins.starts[bin]; entry < lampBins.starts[bin + 1]; entry++) {
      const lamp = lamps[lampBins.items[entry]];
      let facing = this.face(at, lamp.x - x, lamp.y - y, lamp.z - z);
      if (lamp.bearer.exists && at.standsAt(lamp.bearer.x, lamp.bearer.y)) facing = 1;
      let share = facing * Math.max(1 - lengthOf(this.toLight) / lamp.radius, 0) ** 2;
      if (lamp.shadows && at.takesShadows && share > 0) {
        const sector = sectorOf(x - lamp.x, y - lamp.y);
        share *= this.reached(at, lamp.casters, lamp.sectors, sector, lamp.softness);
      }
      this.add(lamp, share);
    }
    return this;
  }

  /** Whether the light jumps so near a point that 32 bits may find it on the other side. */
  isAtEdge(at: Receiver): boolean {
    const { point, face } = at;
    const { red, green, blue } = this.find(at);
    const reach = EDGE_PIXELS / this.field.space.pixelsAcross;
    return (['x', 'y', 'z'] as const).some((axis) =>
      [reach, -reach].some((step) => {
        if (step * face[axis] < 0) return false;
        const before = point[axis];
        point[axis] += step;
        this.find(at);
        point[axis] = before;
        const jumps = [this.red - red, this.green - green, this.blue - blue];
        return jumps.some((jump) => Math.abs(jump) > EDGE_STEP);
      }),
    );
  }

  private add({ red, green, blue }: Brightness, share: number): void {
    this.red += red * share;
    this.green += green * share;
    this.blue += blue * share;
  }

  /** Turns to a light, and returns how squarely the surface faces it. */
  private face({ hasNormal, normal }: Receiver, x: number, y: number, z: number): number {
    const { toLight } = this;
    toLight.x = x;
    toLight.y = y;
    toLight.z = z;
    return hasNormal ? Math.max(dot(normal, toLight) / Math.max(lengthOf(toLight), 1e-6), 0) : 1;
  }

  private reached(
    at: Receiver,
    casters: Caster[],
    bins: Bins,
    bin: number,
    spread: number,
  ): number {
    const { ray, toLight } = this;
    const { point, face, liftOff } = at;
    // A normal map may turn toward a light that is behind its own face.
    if (at.hasFace && dot(face, toLight) < 0) return 0;
    const first = bins.starts[bin];
    const end = bins.starts[bin + 1];
    if (first === end) return 1;
    ray.x = point.x + liftOff * face.x;
    ray.y = point.y + liftOff * face.y;
    ray.z = point.z + liftOff * face.z;
    const taps = spread > 0 ? SOFT_TAPS.length / 3 : 1;
    let open = 0;
    for (let tap = 0; tap < taps; tap++) {
      ray.aim(
        toLight.x - liftOff * face.x + spread * SOFT_TAPS[3 * tap],
        toLight.y - liftOff * face.y + spread * SOFT_TAPS[3 * tap + 1],
        toLight.z - liftOff * face.z + spread * SOFT_TAPS[3 * tap + 2],
      );
      let entry = first;
      for (; entry < end; entry++) {
        const caster = casters[bins.items[entry]];
        if (ray.isBlockedBy(caster) && !at.isOwn(caster)) break;
      }
      if (entry === end) open++;
    }
    return open / taps;
  }
}

function dot(a: Point3, b: Point3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

function lengthOf(vector: Point3): number {
  return Math.sqrt(dot(vector, vector));
}
