import earcut from 'earcut';
import type { Point2, Point3 } from '../math/shapes.js';
import type { LineSettings } from '../scene/marks/line.js';
import { after, arc, between, distance, lengthOf, NOISE, rounded } from './polyline.js';
import { subdivided, turnAt, withoutRepeats } from './polyline.js';
import type { Along, Quad } from './quad.js';

/** As a multiple of the width, which is SVG's. A longer miter is bevelled. */
const MITER_LIMIT = 4;
/** A turn of less than this is mitred, whatever the join. */
const SLIGHT = Math.PI / 10;

/** Where one step's two sides end, or begin: to its left and to its right. */
type Across = [Point2, Point2];

/** The quads of a line's stroke, none longer than `longest`. They overlap only where it crosses itself. */
export function strokeOf(path: readonly Point3[], style: LineSettings, longest: number): Quad[] {
  const { closed, width, radius } = style;
  const quads: Quad[] = [];
  let points = withoutRepeats(path, closed);
  if (points.length < 2 || width === 0) return quads;
  const arrow = closed ? 'none' : style.arrow;
  const hasHeads = [arrow === 'start' || arrow === 'both', arrow === 'end' || arrow === 'both'];
  const usual = style.arrowSize ?? 0.1 + 3 * width;
  const head = Math.min(usual, lengthOf(points) / (arrow === 'both' ? 2 : 1));
  // Each end in turn is the first, so the points are as they were after both.
  for (const hasHead of hasHeads) {
    if (hasHead && head > NOISE) {
      const [tip] = points;
      points = after(points, head);
      quads.push(arrowhead(tip, points[0], Math.max(head, width)));
    }
    points.reverse();
  }
  if (points.length < 2) return quads;
  points = rounded(points, radius, closed);
  const whole = closed ? [...points, points[0]] : points;
  if (lengthOf(whole) > longest) points = withoutRepeats(subdivided(whole, longest), closed);
  const caps = hasHeads.map((hasHead) => (hasHead ? 'butt' : style.cap));
  return quads.concat(bodyOf(points, style, caps));
}

/** The triangles within a closed line. */
export function fillOf(path: readonly Point3[], { radius }: LineSettings): Quad[] {
  const points = rounded(withoutRepeats(path, true), radius, true);
  const corners = earcut(points.flatMap(({ x, y }) => [x, y]));
  return Array.from({ length: corners.length / 3 }, (_, i) => {
    const triangle = [0, 1, 2].map((corner) => points[corners[3 * i + corner]]);
    return { corners: triangle, middle: triangle[0], along: null };
  });
}

function arrowhead(tip: Point3, base: Point3, width: number): Quad {
  const corners = [tip, ...across(base, base, tip, width / 2)];
  return { corners, middle: between(base, tip, 0.5), along: null };
}

/** The points to the left and right of one, for a step between two others. */
function across(at: Point2, from: Point3, to: Point3, half: number): Across {
  const scale = half / (distance(from, to) || 1);
  const [x, y] = [(from.y - to.y) * scale, (to.x - from.x) * scale];
  return [
    { x: at.x + x, y: at.y + y },
    { x: at.x - x, y: at.y - y },
  ];
}

function bodyOf(points: Point3[], style: LineSettings, caps: LineSettings['cap'][]): Quad[] {
  const { closed, width, dash } = style;
  const quads: Quad[] = [];
  const count = closed ? points.length : points.length - 1;
  const at = (i: number): Point3 => points[(i + points.length) % points.length];
  const lengths = [0];
  for (let i = 0; i < count; i++) lengths.push(lengths[i] + distance(at(i), at(i + 1)));
  // Round a loop, the dashes are stretched to meet.
  const periods = dash ? lengths[count] / (dash[0] + dash[1]) : 1;
  const stretch = closed ? Math.max(1, Math.round(periods)) / periods : 1;
  const fan = (pivot: Point2, rim: Point2[], i: number): void => {
    const along: Along = { perX: 0, perY: 0, constant: lengths[i] * stretch };
    for (let first = 0; first + 1 < rim.length; first += 2) {
      quads.push({ corners: [pivot, ...rim.slice(first, first + 3)], middle: at(i), along });
    }
  };
  const joints = lengths.map((_, i): [Across, Across] => {
    const isEnd = !closed && (i === 0 || i === count);
    const { sides, pivot, rim } = isEnd
      ? capAt(at(i), at(i === 0 ? 1 : i - 1), width / 2, caps[Math.sign(i)], i === 0)
      : joinAt(at(i - 1), at(i), at(i + 1), width / 2, style.join);
    if (isEnd || i < count) fan(pivot, rim, i);
    return sides;
  });
  for (let i = 0; i < count; i++) {
    const [from, to] = [at(i), at(i + 1)];
    const [first, last] = [joints[i][1], joints[i + 1][0]];
    const scale = stretch / distance(from, to);
    const [perX, perY] = [(to.x - from.x) * scale, (to.y - from.y) * scale];
    const along = { perX, perY, constant: lengths[i] * stretch - perX * from.x - perY * from.y };
    const corners = [first[0], last[0], last[1], first[1]];
    quads.push({ corners, middle: between(from, to, 0.5), along });
  }
  return quads;
}

/** Where the step before a point ends and the next begins, and a fan that fills what they leave. */
interface Joint {
  sides: [Across, Across];
  pivot: Point2;
  rim: Point2[];
}

function capAt(
  end: Point3,
  inner: Point3,
  half: number,
  cap: LineSettings['cap'],
  isStart: boolean,
): Joint {
  const at = cap === 'square' ? between(end, inner, -half / distance(end, inner)) : end;
  const sides = isStart ? across(at, end, inner, half) : across(at, inner, end, half);
  const from = { ...sides[isStart ? 0 : 1], z: end.z };
  return { sides: [sides, sides], pivot: end, rim: cap === 'round' ? arc(end, from, Math.PI) : [] };
}

function joinAt(a: Point3, b: Point3, c: Point3, half: number, join: LineSettings['join']): Joint {
  const angle = turnAt(a, b, c);
  const [inner, outer] = angle > 0 ? [0, 1] : [1, 0];
  const [before, next] = [across(b, a, b, half), across(b, b, c, half)];
  const inset = half * Math.tan(Math.abs(angle) / 2);
  const moved = ({ x, y }: Point2, by: number): Point2 => {
    const share = by / distance(a, b);
    return { x: x + (b.x - a.x) * share, y: y + (b.y - a.y) * share };
  };
  const tip = moved(before[outer], inset);
  const isMitred =
    Math.abs(angle) < SLIGHT || (join === 'miter' && Math.cos(angle / 2) * MITER_LIMIT > 1);
  // Between steps too short for their sides to meet, those are left to overlap.
  const fits = 2 * inset <= Math.min(distance(a, b), distance(b, c)) + NOISE;
  const pivot = fits ? moved(before[inner], -inset) : b;
  if (fits) before[inner] = next[inner] = pivot;
  if (fits && isMitred) {
    before[outer] = next[outer] = tip;
    return { sides: [before, next], pivot, rim: [] };
  }
  const isRound = !isMitred && join === 'round';
  const curve = isRound ? arc(b, { ...before[outer], z: b.z }, angle).slice(1, -1) : [];
  const rim = [before[outer], ...(isMitred ? [tip] : curve), next[outer]];
  return { sides: [before, next], pivot, rim };
}
