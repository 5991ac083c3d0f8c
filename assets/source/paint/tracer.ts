import type { Exit, Solid, Vec } from './solids.js';

export interface Hit extends Exit {
  solid: Solid;
}

/** The side of a bucket, in model units. */
const BUCKET = 4;

const bucketOf = (value: number): number => Math.floor(value / BUCKET);
const keyOf = (column: number, row: number): number => column * 4096 + row;

/** Finds the last solid along any line that runs in one fixed direction, whose z is 1. */
export function tracer(solids: Solid[], direction: Vec): (origin: Vec) => Hit | null {
  // Slid along the direction to z = 0, a solid lies in a rectangle and a line is a point.
  const buckets = new Map<number, Solid[]>();
  for (const solid of solids) {
    const { min, max } = solid;
    const [x0, x1, y0, y1] = [0, 1].flatMap((axis) => {
      const slides = [min[2] * direction[axis], max[2] * direction[axis]];
      return [min[axis] - Math.max(...slides), max[axis] - Math.min(...slides)].map(bucketOf);
    });
    for (let column = x0; column <= x1; column++) {
      for (let row = y0; row <= y1; row++) {
        const bucket = buckets.get(keyOf(column, row));
        if (bucket) bucket.push(solid);
        else buckets.set(keyOf(column, row), [solid]);
      }
    }
  }
  return (origin) => {
    const column = bucketOf(origin[0] - direction[0] * origin[2]);
    const row = bucketOf(origin[1] - direction[1] * origin[2]);
    let last: Hit | null = null;
    for (const solid of buckets.get(keyOf(column, row)) ?? []) {
      const exit = solid.exit(origin, direction);
      if (exit && (!last || exit.distance >= last.distance)) {
        last = { distance: exit.distance, normal: exit.normal, solid };
      }
    }
    return last;
  };
}
