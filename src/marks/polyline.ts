// Lengths here are those of x and y alone. The third coordinate is carried along.
import type { Box, Point3 } from '../math/shapes.js';

export const NOISE = 1e-6;
/** How far the steps of an arc may stray from it, in cells, and the least and the most that one turns by. */
const SAG = 1 / 2048;
const [LEAST_STEP, MOST_STEP] = [Math.PI / 180, Math.PI / 12];

export function distance(a: Point3, b: Point3): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

export function between(a: Point3, b: Point3, share: number): Point3 {
  return {
    x: a.x + (b.x - a.x) * share,
    y: a.y + (b.y - a.y) * share,
    z: a.z + (b.z - a.z) * share,
  };
}

export function lengthOf(points: readonly Point3[]): number {
  let length = 0;
  for (let i = 1; i < points.length; i++) length += distance(points[i - 1], points[i]);
  return length;
}

export function withoutRepeats(points: readonly Point3[], closed: boolean): Point3[] {
  const kept: Point3[] = [];
  for (const point of points) {
    if (kept.length === 0 || distance(kept[kept.length - 1], point) > NOISE) kept.push(point);
  }
  if (closed && kept.length > 1 && distance(kept[0], kept[kept.length - 1]) <= NOISE) kept.pop();
  return kept;
}

/** What is left after some length. */
export function after(points: readonly Point3[], length: number): Point3[] {
  for (let i = 1; i < points.length; i++) {
    const step = distance(points[i - 1], points[i]);
    if (step > length + NOISE)
      return [between(points[i - 1], points[i], length / step), ...points.slice(i)];
    length -= step;
  }
  return points.slice(-1);
}

/** What is left from where it first comes out of a box. One that starts outside is left whole. */
export function outOf(points: readonly Point3[], box: Box): Point3[] {
  const holds = ({ x, y, z }: Point3): boolean =>
    x >= box.x0 && x <= box.x1 && y >= box.y0 && y <= box.y1 && z <= box.z1 + NOISE;
  const first = points.findIndex((point) => !holds(point));
  if (first <= 0) return first < 0 ? [] : [...points];
  const [from, to] = [points[first - 1], points[first]];
  const exit = (start: number, end: number, low: number, high: number): number =>
    end > high ? (high - start) / (end - start) : end < low ? (low - start) / (end - start) : 1;
  const share = Math.min(
    exit(from.x, to.x, box.x0, box.x1),
    exit(from.y, to.y, box.y0, box.y1),
    exit(from.z, to.z, -Infinity, box.z1 + NOISE),
  );
  return [between(from, to, share), ...points.slice(first)];
}

/** With no step longer than `most`. */
export function subdivided(points: readonly Point3[], most: number): Point3[] {
  return points.flatMap((point, i) => {
    const count = i === 0 ? 1 : Math.ceil(distance(points[i - 1], point) / most);
    return Array.from({ length: count }, (_, step) =>
      step === count - 1 ? point : between(points[i - 1], point, (step + 1) / count),
    );
  });
}

/** The points of an arc about a centre, from a first point and through an angle. Both ends are among them. */
export function arc(center: Point3, from: Point3, angle: number): Point3[] {
  const fitting = Math.sqrt((8 * SAG) / distance(center, from));
  const steps = Math.ceil(
    Math.abs(angle) / Math.min(Math.max(fitting, LEAST_STEP), MOST_STEP) - NOISE,
  );
  const [x, y] = [from.x - center.x, from.y - center.y];
  return Array.from({ length: steps + 1 }, (_, i) => {
    const [cos, sin] = [Math.cos((angle * i) / steps), Math.sin((angle * i) / steps)];
    return { x: center.x + x * cos - y * sin, y: center.y + x * sin + y * cos, z: center.z };
  });
}

/** The angle that it turns by at the middle one of three points. */
export function turnAt(a: Point3, b: Point3, c: Point3): number {
  const [inX, inY, outX, outY] = [b.x - a.x, b.y - a.y, c.x - b.x, c.y - b.y];
  return Math.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
}

/** Each corner becomes an arc, which takes at most half of a step that it shares with another. */
export function rounded(points: readonly Point3[], radius: number, closed: boolean): Point3[] {
  const { length } = points;
  if (radius === 0 || length < 3) return [...points];
  const arcs = points.flatMap((corner, i) => {
    if (!closed && (i === 0 || i === length - 1)) return [corner];
    const [before, next] = [points[(i + length - 1) % length], points[(i + 1) % length]];
    const angle = turnAt(before, corner, next);
    const tangent = Math.tan(Math.abs(angle) / 2);
    const back = distance(before, corner);
    const room = Math.min(
      back / (!closed && i === 1 ? 1 : 2),
      distance(corner, next) / (!closed && i === length - 2 ? 1 : 2),
    );
    const reach = Math.min(radius * tangent, room);
    if (tangent < 1e-3 || tangent > 1e3) return [corner];
    const from = between(corner, before, reach / back);
    const aside = (Math.sign(angle) * reach) / tangent / back;
    const x = from.x - (corner.y - before.y) * aside;
    const y = from.y + (corner.x - before.x) * aside;
    return arc({ x, y, z: corner.z }, from, angle);
  });
  return withoutRepeats(arcs, closed);
}
