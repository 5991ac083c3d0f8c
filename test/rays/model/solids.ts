// Convex solids as lists of planes, and lines through them. Nothing here knows of the screen.

export type Vector = [x: number, y: number, z: number];

/** The points with `normal · point ≤ reach`. `face` is what a pick calls it. */
export interface Plane {
  normal: Vector;
  reach: number;
  face: string;
}

export interface Solid {
  planes: Plane[];
  low: Vector;
  high: Vector;
}

/** The points `start + t · step`. */
export interface Line {
  start: Vector;
  step: Vector;
}

export const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const pointOn = ({ start, step }: Line, t: number): Vector => [
  start[0] + t * step[0],
  start[1] + t * step[1],
  start[2] + t * step[2],
];

export function boxOn([x, y, z]: number[], [width, length, height]: number[]): Solid {
  const low: Vector = [x - width / 2, y - length / 2, z];
  const high: Vector = [x + width / 2, y + length / 2, z + height];
  const planes: Plane[] = [
    { normal: [0, 0, 1], reach: high[2], face: 'top' },
    { normal: [0, 0, -1], reach: -low[2], face: 'bottom' },
    { normal: [1, 0, 0], reach: high[0], face: '+x' },
    { normal: [-1, 0, 0], reach: -low[0], face: '-x' },
    { normal: [0, 1, 0], reach: high[1], face: '+y' },
    { normal: [0, -1, 0], reach: -low[1], face: '-y' },
  ];
  return { planes, low, high };
}

/** The top of a ramp that rises from level `from` to the top of its box, toward one side. */
export function rampPlane({ low, high }: Solid, side: string, from: number): Plane {
  const axis = side[1] === 'x' ? 0 : 1;
  const [foot, head] = side[0] === '+' ? [low[axis], high[axis]] : [high[axis], low[axis]];
  const slope = (high[2] - from) / (head - foot);
  const normal: Vector = [0, 0, 1];
  normal[axis] = -slope;
  return { normal, reach: from - slope * foot, face: 'top' };
}

export const cutBy = (solid: Solid, plane: Plane): Solid => ({
  ...solid,
  planes: [...solid.planes, plane],
});

export const crossing = (line: Line, { normal, reach }: Plane) =>
  (reach - dot(normal, line.start)) / dot(normal, line.step);

/** A line is inside the planes from `enter` to `leave`, and so misses if `leave` is the less. */
export function clip(line: Line, planes: Plane[]) {
  let [enter, leave, exit] = [-Infinity, Infinity, planes[0]];
  for (const plane of planes) {
    const t = crossing(line, plane);
    // A line that runs along a plane has a `t` of ±Infinity, and is wholly on one side of it.
    if (dot(plane.normal, line.step) < 0) enter = Math.max(enter, t);
    else if (t < leave) [leave, exit] = [t, plane];
  }
  return { enter, leave, exit };
}
