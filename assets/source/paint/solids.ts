import type { Paint } from './palette.js';

/**
 * Models are built in units that make textures land on whole pixels: a tile is 32 units along x
 * and y, and a level is 16 along z. So sx = x − y and sy = (x + y) / 2 − z.
 */
export type Vec = readonly [number, number, number];
export const TILE = 32;
export const LEVEL = 16;

/** The true length of one unit, in pixels, along the ground and upwards. */
export const ACROSS = Math.SQRT2;
export const UP = 2 / Math.sqrt(3);

/** Gives the paint at a point. Its tone is added to the light there. */
export type Material = (point: Vec, normal: Vec) => Paint;

export interface Exit {
  distance: number;
  /** Of length 1, in true proportions. */
  normal: Vec;
}

/** A convex shape. */
export interface Solid {
  min: Vec;
  max: Vec;
  material: Material;
  /** Where a line leaves the shape: the visible point, if the line runs towards the eye. */
  exit(origin: Vec, direction: Vec): Exit | null;
}

/** The half-space `normal · p ≤ limit`. */
export type Plane = readonly [normal: Vec, limit: number];

export function dot(a: Vec, b: Vec): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** `a + b · scale` */
export function add(a: Vec, b: Vec, scale = 1): Vec {
  return [a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale];
}

export function unit(v: Vec): Vec {
  const scale = 1 / Math.sqrt(dot(v, v));
  return [v[0] * scale, v[1] * scale, v[2] * scale];
}

/** As a view shows it after some quarter turns, each of which takes (x, y) to (−y, x). */
export function rotated(v: Vec, turns: number): Vec {
  const [x, y, z] = v;
  const turn = turns & 3;
  if (turn === 0) return v;
  if (turn === 1) return [-y, x, z];
  return turn === 2 ? [-x, -y, z] : [y, -x, z];
}

function trueNormal(v: Vec): Vec {
  return unit([v[0] / ACROSS, v[1] / ACROSS, v[2] / UP]);
}

/** A box, less whatever lies outside the `cuts`. */
export function block(min: Vec, max: Vec, material: Material, cuts: Plane[] = []): Solid {
  const planes: Plane[] = [
    [[1, 0, 0], max[0]],
    [[0, 1, 0], max[1]],
    [[0, 0, 1], max[2]],
    [[-1, 0, 0], -min[0]],
    [[0, -1, 0], -min[1]],
    [[0, 0, -1], -min[2]],
    ...cuts,
  ];
  const exit = (origin: Vec, direction: Vec): Exit | null => {
    let enter = -Infinity;
    let leave = Infinity;
    let face = planes[0][0];
    for (const plane of planes) {
      const speed = dot(plane[0], direction);
      const gap = plane[1] - dot(plane[0], origin);
      if (speed === 0 && gap < 0) return null;
      if (speed < 0) enter = Math.max(enter, gap / speed);
      if (speed > 0 && gap / speed < leave) {
        leave = gap / speed;
        face = plane[0];
      }
    }
    return enter < leave ? { distance: leave, normal: trueNormal(face) } : null;
  };
  return { min, max, material, exit };
}

/** A cylinder or a cut cone, standing on `base`. Radii are in units. */
export function column(base: Vec, height: number, radii: [number, number], m: Material): Solid {
  const [bottom, top] = radii;
  const sides = Array.from({ length: 24 }, (_, i): Plane => {
    const angle = ((i + 0.5) * Math.PI) / 12;
    const normal: Vec = [Math.cos(angle), Math.sin(angle), (bottom - top) / height];
    return [normal, dot(normal, base) + bottom];
  });
  const reach = Math.max(bottom, top);
  return block(add(base, [-reach, -reach, 0]), add(base, [reach, reach, height]), m, sides);
}

/** A ball `radius` pixels wide on screen, flattened when `squash` is under 1. */
export function ball(center: Vec, radius: number, material: Material, squash = 1): Solid {
  const radii: Vec = [radius / ACROSS, radius / ACROSS, (radius * squash) / UP];
  // Trees have thousands of balls, so a line that misses one makes no arrays.
  const exit = (origin: Vec, direction: Vec): Exit | null => {
    const x = (origin[0] - center[0]) / radii[0];
    const y = (origin[1] - center[1]) / radii[1];
    const z = (origin[2] - center[2]) / radii[2];
    const dx = direction[0] / radii[0];
    const dy = direction[1] / radii[1];
    const dz = direction[2] / radii[2];
    const along = x * dx + y * dy + z * dz;
    const speed = dx * dx + dy * dy + dz * dz;
    const square = along * along - speed * (x * x + y * y + z * z - 1);
    if (square <= 0) return null;
    const distance = (Math.sqrt(square) - along) / speed;
    const outward: Vec = [
      (x + dx * distance) / radii[0],
      (y + dy * distance) / radii[1],
      (z + dz * distance) / radii[2],
    ];
    return { distance, normal: trueNormal(outward) };
  };
  return { min: add(center, radii, -1), max: add(center, radii), material, exit };
}

/** A rounded limb or branch, as a close string of balls. */
export function limb(from: Vec, to: Vec, radii: [number, number], material: Material): Solid[] {
  const span = add(to, from, -1);
  const steps = Math.ceil(Math.sqrt(dot(span, span)) * 1.5);
  return Array.from({ length: steps + 1 }, (_, i) =>
    ball(add(from, span, i / steps), radii[0] + ((radii[1] - radii[0]) * i) / steps, material),
  );
}

/** Swaps x and y, so that one model serves for both directions. The light stays where it is. */
export function turned(solid: Solid): Solid {
  const swap = ([x, y, z]: Vec): Vec => [y, x, z];
  return {
    min: swap(solid.min),
    max: swap(solid.max),
    material: (point, normal) => solid.material(swap(point), swap(normal)),
    exit(origin, direction) {
      const exit = solid.exit(swap(origin), swap(direction));
      return exit && { distance: exit.distance, normal: swap(exit.normal) };
    },
  };
}

/** Mirrors it in the plane y = `middle`, so that what was made for a front wall serves for the back. */
export function mirrored(solid: Solid, middle: number): Solid {
  const across = ([x, y, z]: Vec): Vec => [x, 2 * middle - y, z];
  const back = ([x, y, z]: Vec): Vec => [x, -y, z];
  const { min, max } = solid;
  return {
    min: across([min[0], max[1], min[2]]),
    max: across([max[0], min[1], max[2]]),
    material: (point, normal) => solid.material(across(point), back(normal)),
    exit(origin, direction) {
      const exit = solid.exit(across(origin), back(direction));
      return exit && { distance: exit.distance, normal: back(exit.normal) };
    },
  };
}
