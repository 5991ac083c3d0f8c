/** Draws pictures of known solids by casting rays. It shares no code with the library. */
import type { Pixels } from 'dimetric/core';

/** Least and greatest x, y and z, from the feet. A level is half a diamond high. */
export type Block = [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

/** Points where `normal · point <= limit`. */
type HalfSpace = [nx: number, ny: number, nz: number, limit: number];

export interface Studio {
  tileWidth: number;
  tileHeight: number;
  width: number;
  height: number;
  feet: [number, number];
  /** Paints a soft shadow on the floor, to the left of each block. */
  shadows?: boolean;
  /** Samples a side in each pixel. */
  samples?: number;
}

export interface Ball {
  middle: [number, number, number];
  /** In half tile widths. */
  radius: number;
}

export interface Thing {
  blocks?: Block[];
  /** Cuts the blocks off along a plane. */
  cut?: HalfSpace;
  balls?: Ball[];
}

/** A canvas one cell wide and five levels high, with `below` pixels under the diamond. */
export function studioOf(tileWidth: number, tileHeight: number, below = 0): Studio {
  const height = 3.5 * tileHeight + below;
  return { tileWidth, tileHeight, width: tileWidth, height, feet: [tileWidth / 2, 3 * tileHeight] };
}

function facesOf([x0, y0, z0, x1, y1, z1]: Block): HalfSpace[] {
  return [
    [-1, 0, 0, -x0],
    [1, 0, 0, x1],
    [0, -1, 0, -y0],
    [0, 1, 0, y1],
    [0, 0, -1, -z0],
    [0, 0, 1, z1],
  ];
}

/** The face by which a ray leaves a convex solid toward the eye, and how high that is. */
function cast(faces: HalfSpace[], x: number, y: number): { z: number; face: number } | null {
  let [low, high, face] = [-Infinity, Infinity, 0];
  for (let i = 0; i < faces.length; i++) {
    const [nx, ny, nz, limit] = faces[i];
    // One level up the ray is half a cell nearer along each axis.
    const rate = (nx + ny) / 2 + nz;
    const z = (limit - nx * x - ny * y) / rate;
    if (rate < 0) low = Math.max(low, z);
    else if (z < high) [high, face] = [z, i];
  }
  return low <= high + 1e-9 ? { z: high, face } : null;
}

/** `turn` takes (x, y) to (−y, x) so many times. */
export function draw(studio: Studio, { blocks = [], cut, balls = [] }: Thing, turn = 0): Pixels {
  const { tileWidth, tileHeight, width, height, feet, samples = 1 } = studio;
  const turned = <T extends number[]>(point: T): T => {
    const result = [...point] as T;
    for (let i = 0; i < turn; i++) [result[0], result[1]] = [-result[1], result[0]];
    return result;
  };
  const solids = blocks.map((block) => [...facesOf(block), ...(cut ? [cut] : [])].map(turned));
  const discs = balls.map(({ middle, radius }) => {
    const [x, y, z] = turned(middle);
    return [((x - y) * tileWidth) / 2, ((x + y - z) * tileHeight) / 2, (radius * tileWidth) / 2];
  });
  const shadeAt = (sx: number, sy: number): [shade: number, alpha: number] => {
    const [x, y] = [sy / tileHeight + sx / tileWidth, sy / tileHeight - sx / tileWidth];
    if (discs.some(([cx, cy, radius]) => Math.hypot(sx - cx, sy - cy) < radius)) return [150, 255];
    let nearest = null;
    for (const faces of solids) {
      const hit = cast(faces, x, y);
      if (hit && (!nearest || hit.z > nearest.z)) nearest = hit;
    }
    if (nearest) return [120 + 18 * nearest.face, 255];
    const isOver = ([nx, ny, nz, limit]: HalfSpace): boolean =>
      nz !== 0 || nx * (x + 0.15) + ny * (y - 0.1) <= limit;
    return studio.shadows && solids.some((faces) => faces.every(isOver)) ? [20, 140] : [0, 0];
  };
  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      let [light, cover] = [0, 0];
      for (let i = 0; i < samples * samples; i++) {
        const [across, down] = [
          ((i % samples) + 0.5) / samples,
          (Math.floor(i / samples) + 0.5) / samples,
        ];
        const [shade, alpha] = shadeAt(column + across - feet[0], row + down - feet[1]);
        light += shade * alpha;
        cover += alpha;
      }
      const shade = light / cover;
      if (cover > 0)
        data.set(
          [shade, 0.9 * shade, 0.7 * shade, cover / samples ** 2],
          4 * (row * width + column),
        );
    }
  }
  return { width, height, data };
}

export const FLAT: Thing = { blocks: [[-0.5, -0.5, 0, 0.5, 0.5, 0]] };
export const SLAB: Thing = { blocks: [[-0.5, -0.5, -0.25, 0.5, 0.5, 0]] };
export const WALL: Thing = { blocks: [[-0.5, -0.5, 0, 0.5, -0.25, 3]] };
export const CORNER: Thing = { blocks: [...WALL.blocks!, [-0.5, -0.5, 0, -0.25, 0.5, 3]] };
export const DOORWAY: Thing = {
  blocks: [
    [-0.5, -0.5, 0, -0.3, -0.25, 3],
    [0.3, -0.5, 0, 0.5, -0.25, 3],
    [-0.3, -0.5, 2.4, 0.3, -0.25, 3],
  ],
};
export const WINDOW: Thing = { blocks: [...DOORWAY.blocks!, [-0.3, -0.5, 0, 0.3, -0.25, 1]] };
/** These two rise toward −y. */
export const RAMP: Thing = { blocks: [[-0.5, -0.5, 0, 0.5, 0.5, 1.5]], cut: [0, 1.5, 1, 0.75] };
export const STAIRS: Thing = {
  blocks: [1, 2, 3, 4, 5].map((step) => [-0.5, -0.5, 0, 0.5, 0.7 - step / 5, 0.4 * step]),
};
export const CRATE: Thing = { blocks: [[-0.25, -0.25, 0, 0.25, 0.25, 1]] };
export const TREE: Thing = {
  blocks: [[-0.05, -0.05, 0, 0.05, 0.05, 2]],
  balls: [{ middle: [0, 0, 2.6], radius: 0.6 }],
};

/** A figure whose legs are `stride` apart. */
export function figureOf(stride: number): Thing {
  const legs = [-stride, stride].map((x): Block => [
    x - 0.04,
    -x - 0.04,
    0,
    x + 0.04,
    -x + 0.04,
    0.9,
  ]);
  return {
    blocks: legs,
    balls: [
      { middle: [0, 0, 1.2], radius: 0.26 },
      { middle: [0, 0, 1.95], radius: 0.16 },
    ],
  };
}

/** Pictures of each thing, with these endings for its views. */
export function drawPack(
  studio: Studio,
  things: Record<string, Thing>,
  endings = [''],
): Record<string, Pixels> {
  return Object.fromEntries(
    Object.entries(things).flatMap(([name, thing]) =>
      endings.map((ending, turn) => [name + ending, draw(studio, thing, turn)]),
    ),
  );
}
