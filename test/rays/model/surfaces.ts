// What one thing shows on one ray: "Depth" in docs/architecture.md.
import type { Eye } from './eye.js';
import { clip, crossing, dot, pointOn } from './solids.js';
import type { Line, Plane, Solid, Vector } from './solids.js';
import type { Thing } from './things.js';
import { nearnessAgainst, ownerOf } from './walls.js';

export interface Surface {
  thing: Thing;
  nearness: number;
  point: Vector;
  /** The plane of the thing that the ray leaves by, or `null` where art overhangs. */
  plane: Plane | null;
  /** Straight red, green, blue and alpha, from 0 to 1. */
  color: number[];
}

/** How far above its floor art lies, in nearness. */
const ABOVE_FLOOR = 1 / 256;
/** It decides a tie, and nothing else. */
const HAIR = 1e-7;
/** Nearnesses closer than this are the same, but for the rounding of doubles. */
export const NOISE = 1e-9;

export function surfacesOf(thing: Thing, eye: Eye, sx: number, sy: number): Surface[] {
  const { art, cutAt = Infinity } = thing;
  const whole = wholeSurfacesOf(thing, eye, sx, sy);
  if (art === null || whole.length === 0 || cutAt === Infinity) return whole;
  const texel = art.texelAt(sx, sy)!;
  const { low, high, planes } = ownerOf(
    thing.solids,
    eye.rayAt(...art.screenOf(texel.x + 0.5, texel.y + 0.5)),
  );
  if (low[2] >= cutAt) return [];
  if (high[2] <= cutAt || thing.isCard || thing.slope) return whole;
  const ray = eye.rayAt(sx, sy);
  const nearness = crossing(ray, levelAt(cutAt));
  const below = whole.filter((surface) => surface.nearness < nearness);
  const { enter, leave } = clip(ray, planes.slice(2));
  if (nearness < enter || nearness > leave || art.image.data[texel.index + 3] < 128) return below;
  const color = [...art.meanColor().map((mean) => Math.round(0.75 * mean) / 255), 1];
  const cap = { point: pointOn(ray, nearness), plane: levelAt(cutAt) };
  return [
    { thing, nearness, ...cap, color: color.map((one, i) => one * thing.color[i]) },
    ...below,
  ];
}

function wholeSurfacesOf(thing: Thing, eye: Eye, sx: number, sy: number): Surface[] {
  const { art, solids } = thing;
  const ray = eye.rayAt(sx, sy);
  const at = (nearness: number, plane: Plane | null, color: number[]): Surface => ({
    thing,
    nearness,
    point: pointOn(ray, nearness),
    plane,
    color,
  });
  if (art === null) {
    const met = solids.map(({ planes }) => clip(ray, planes));
    return met.flatMap(({ enter, leave, exit }) => {
      if (leave < enter || exit.face === 'inside' || (thing.paint && exit.face !== 'top'))
        return [];
      const color = thing.paint ? thing.paint(pointOn(ray, leave)) : thing.color;
      return color ? [at(leave, exit, color)] : [];
    });
  }

  const texel = art.texelAt(sx, sy);
  if (texel === null) return [];
  const color = thing.color.map((value, i) => (value * art.image.data[texel.index + i]) / 255);
  if (solids.length === 0) return [at(crossing(ray, levelAt(0)), null, color)];
  const solid = ownerOf(solids, eye.rayAt(...art.screenOf(texel.x + 0.5, texel.y + 0.5)));
  const level = levelAt(solid.low[2]);
  const ramp = thing.floors?.[solids.indexOf(solid)];
  const floor = ramp ? above(ramp, ray) : -Infinity;
  if (thing.isCard || (art.image.depth && thing.band === 'actor')) {
    const feet = eye.nearnessOf(thing.feet);
    const own = thing.isCard
      ? nearnessAgainst(thing.against!, feet, ray)
      : feet + art.reliefAt(texel);
    return [at(Math.max(own, above(level, ray) + HAIR, floor + HAIR), null, color)];
  }
  if (solid.low[2] === solid.high[2]) return [at(crossing(ray, level), level, color)];

  const { enter, leave, exit } = clip(ray, solid.planes);
  const isHit = leave >= enter;
  const nearness = isHit
    ? leave
    : Math.max(beyond(solid, eye, sx, sy), above(level, ray)) - (color[3] < 1 ? HAIR : 0);
  return [floor > nearness ? at(floor, null, color) : at(nearness, isHit ? exit : null, color)];
}

const levelAt = (z: number): Plane => ({ normal: [0, 0, 1], reach: z, face: 'top' });

const facesViewer = ({ normal }: Plane, ray: Line) => dot(normal, ray.step) > NOISE;

/** A floor that is turned away from the viewer holds nothing up. */
const above = (floor: Plane, ray: Line) =>
  facesViewer(floor, ray) ? crossing(ray, floor) + ABOVE_FLOOR : -Infinity;

/** Beside a solid, art is as near as its nearest edge. Above it, art goes on up the rear faces. */
function beyond({ planes, low, high }: Solid, eye: Eye, sx: number, sy: number): number {
  const edges = [low[0], high[0]].flatMap((x) =>
    [low[1], high[1]].map((y) => eye.screenOf([x, y, 0])[0]),
  );
  const ray = eye.rayAt(Math.min(Math.max(sx, Math.min(...edges)), Math.max(...edges)), sy);
  const walls = planes.filter(({ normal }) => normal[2] === 0);
  const tops = planes.filter((plane) => plane.normal[2] > 0 && facesViewer(plane, ray));
  const { enter: rear, leave: side } = clip(ray, walls);
  return Math.min(side, Math.max(clip(ray, tops).leave, rear + 2 * HAIR));
}
