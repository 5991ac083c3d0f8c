// A particle's flight on the screen of one turn, in whole numbers, so that the GPU finds the same.
// shaders/particle.vert.glsl is its twin: change both together.
import type { Projection } from '../../../math/projection.js';
import { turnedX, turnedY } from '../../../math/turn.js';
import * as Birth from '../../../scene/particles/swarm.js';
import { LATTICE, SUBPIXELS } from '../../surface/piece.js';

/** A pose has these, as a sprite's does. A course starts with that of the birth, and then what a second adds. */
export const SCREEN_X = 0;
export const SCREEN_Y = 1;
export const NEARNESS = 2;
export const LIFT = 3;
export const SPEED = 4;
/** Its tick; the share of its life in a second; and half of what gravity adds to two of the speeds. */
export const BORN = 8;
export const PACE = 9;
export const FALL_Y = 10;
export const FALL_LIFT = 11;
/** The ticks for which it shows. The other words are the renderer's. */
export const SHOWN = 12;
export const COURSE = 16;

/** A life has so many shares. */
export const SHARES = 2 ** 18;
/** A particle stands in a row, of which a cell has 64. So they can be sorted by counting. */
export const ROW_BITS = 7;
/** It is not shown once its speed or its fall has taken it this many steps, where its pose might not fit a word. */
const FARTHEST = 2 ** 28;

/** A whole cell and a whole pixel, from which a course is measured. */
export interface CourseOrigin {
  readonly x: number;
  readonly y: number;
  readonly screenX: number;
  readonly screenY: number;
  readonly projection: Projection;
}

/** What so much a second comes to in some ticks. To name `TICKS` would make it a division. */
export function gainOf(speed: number, age: number): number {
  return Math.floor(speed * age * (1 / 4096));
}

/** Writes the course of the particle at a place in its swarm's ring. */
export function writeCourse(
  course: Float64Array,
  { births }: Birth.Swarm,
  place: number,
  turn: number,
  origin: CourseOrigin,
): void {
  const { projection } = origin;
  const birth = place * Birth.FIELDS;
  const life = births[birth + Birth.LIFE];
  const fall = births[birth + Birth.GRAVITY] / 2;
  const fallY = whole(fall * projection.unitZ * SUBPIXELS);
  const fallLift = whole(-fall * projection.rise * LATTICE);
  const fastest = writePose(course, SPEED, births, birth + Birth.VELOCITY, turn, projection);
  const steepest = Math.max(Math.abs(fallY), Math.abs(fallLift));
  const seconds = Math.min(FARTHEST / fastest, Math.sqrt(FARTHEST / steepest));
  writePose(course, 0, births, birth, turn, projection);
  course[SCREEN_X] -= origin.screenX * SUBPIXELS;
  course[SCREEN_Y] -= origin.screenY * SUBPIXELS;
  course[NEARNESS] -= (origin.x + origin.y) * LATTICE;
  course[BORN] = births[birth + Birth.BORN];
  course[PACE] = Math.ceil((SHARES * Birth.TICKS) / life);
  course[FALL_Y] = fallY;
  course[FALL_LIFT] = fallLift;
  course[SHOWN] = seconds < 1 ? 1 : Math.min(life, Math.floor(seconds * Birth.TICKS));
}

/** Of a point or a velocity in grid space. Returns the largest of its numbers. */
function writePose(
  course: Float64Array,
  at: number,
  births: Float64Array,
  from: number,
  turn: number,
  { halfWidth, halfHeight, unitZ, rise }: Projection,
): number {
  const x = turnedX(turn, births[from], births[from + 1]);
  const y = turnedY(turn, births[from], births[from + 1]);
  const z = births[from + 2];
  const across = (course[at + SCREEN_X] = whole((x - y) * halfWidth * SUBPIXELS));
  const down = (course[at + SCREEN_Y] = whole(((x + y) * halfHeight - z * unitZ) * SUBPIXELS));
  const nearness = (course[at + NEARNESS] = whole((x + y) * LATTICE));
  const lift = (course[at + LIFT] = whole(z * rise * LATTICE));
  return Math.max(Math.abs(across), Math.abs(down), Math.abs(nearness), Math.abs(lift));
}

function whole(value: number): number {
  return Math.floor(value + 0.5);
}
