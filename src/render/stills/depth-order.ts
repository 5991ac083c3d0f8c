import {
  CARD,
  CLIPPED,
  DRAPED,
  HALVES,
  NO_SIDES,
  NO_TOP,
  NORMAL_MAP,
} from '../../geometry/surface/piece.js';
import { ON_RAMP, RAMP, RIM, SHADE_BIT, SHADED } from '../../geometry/surface/piece.js';
import { FLOOR_LIFT as ABOVE_FLOOR } from '../../geometry/surface/sample.js';
import {
  BOTTOM,
  FLAGS,
  FLOOR_LIFT,
  SIZE,
  STANDS_AT,
  TOP,
  TOP_LIFT,
  WORDS,
} from '../gpu/records.js';
import { LEFT, RIGHT, SLOPE, X0, X1, Y0, Y1 } from '../gpu/records.js';
import type { Records } from '../gpu/records.js';

const SLOPING = RAMP | ON_RAMP | HALVES | DRAPED | (255 << SHADE_BIT);
/** With any other flag, a record may have any depth. */
const BOUNDED = SHADED | NO_TOP | NO_SIDES | CLIPPED | RIM | CARD | NORMAL_MAP | SLOPING;
/** The bits above are an extension's, and move nothing. */
const PIECE_FLAGS = 2 ** 24 - 1;
/** More than all the hairs by which the floor rule and a ray's nudge move a depth. */
const SLACK = 1 / 128;

/** Whether all of a record's texels are sure to be nearer than some nearness. */
export function liesBefore(
  { floats: f, words }: Records,
  record: number,
  nearness: number,
): boolean {
  const at = record * WORDS;
  if (words[at + FLAGS] & ~BOUNDED & PIECE_FLAGS) return false;
  if (words[at + FLAGS] & CARD) return nearness + SLACK < f[at + STANDS_AT];
  return f[at + FLOOR_LIFT] !== f[at + TOP_LIFT] && nearness + SLACK < f[at + X0] + f[at + Y0];
}

/** Whether one record is sure to lie strictly behind another, wherever both have a texel. */
export function liesBehind(records: Records, far: number, near: number): boolean {
  const { floats: f, words, origin } = records;
  const a = far * WORDS;
  const b = near * WORDS;
  if ((words[a + FLAGS] | words[b + FLAGS]) & ~BOUNDED & PIECE_FLAGS) return false;
  const farIsFlat = f[a + FLOOR_LIFT] === f[a + TOP_LIFT];
  const farIsCard = (words[a + FLAGS] & CARD) !== 0;
  const nearIsCard = (words[b + FLAGS] & CARD) !== 0;
  const farRides = (words[a + FLAGS] & ON_RAMP) !== 0;
  const staysOnBox =
    !farRides && (farIsFlat || words[a + SIZE] === 0 || (words[a + FLAGS] & CLIPPED) !== 0);
  if (nearIsCard && !farIsCard && staysOnBox && f[a + TOP_LIFT] <= f[b + FLOOR_LIFT]) return true;

  const { halfWidth, halfHeight } = origin.projection;
  const start = origin.screenY / halfHeight - origin.x - origin.y;
  const onFloor = Math.min(f[a + BOTTOM], f[b + BOTTOM]) / halfHeight + start + f[a + FLOOR_LIFT];
  const upright = farIsCard ? f[a + STANDS_AT] : farIsFlat ? onFloor : f[a + X1] + f[a + Y1];
  let least = nearIsCard ? f[b + STANDS_AT] : f[b + X0] + f[b + Y0];
  if (!nearIsCard && f[b + FLOOR_LIFT] === f[b + TOP_LIFT]) {
    least = Math.max(f[a + TOP], f[b + TOP]) / halfHeight + start + f[b + FLOOR_LIFT];
  }
  const top = Math.max(f[a + TOP], f[b + TOP]) / halfHeight + start;
  const bottom = onFloor - f[a + FLOOR_LIFT];
  const aside = origin.screenX / halfWidth - origin.x + origin.y;
  const left = Math.max(f[a + LEFT], f[b + LEFT]) / halfWidth + aside;
  const right = Math.min(f[a + RIGHT], f[b + RIGHT]) / halfWidth + aside;
  const onSlope = farRides
    ? Math.max(slopeAt(f, a, left, bottom), slopeAt(f, a, right, bottom))
    : -Infinity;
  if (Math.max(upright, onFloor, onSlope) + SLACK < least) return true;

  // A card is the nearest of three planes, and a box no nearer than its top. Each end of the rows
  // that they share may be hidden by another of the three, so the rows are parted at the feet.
  if (!nearIsCard || farIsCard || !staysOnBox) return false;
  const feet = Math.min(Math.max(least - f[b + FLOOR_LIFT], top), bottom);
  return (
    (feet === top || hidesTop(records, a, b, left, right, top, feet)) &&
    (feet === bottom || hidesTop(records, a, b, left, right, feet, bottom))
  );
}

/** Whether one of a card's planes is before a box's top at all four corners of some rays. */
function hidesTop(
  { floats: f, words }: Records,
  box: number,
  card: number,
  left: number,
  right: number,
  top: number,
  bottom: number,
): boolean {
  const isSloped = (words[box + FLAGS] & RAMP) !== 0 && f[box + SLOPE + 1] > 0;
  let byUpright = true;
  let byFloor = true;
  let bySlope = (words[card + FLAGS] & ON_RAMP) !== 0;
  for (let corner = 0; corner < 4; corner++) {
    const u = corner & 1 ? right : left;
    const v = corner & 2 ? bottom : top;
    const nearest = isSloped ? slopeAt(f, box, u, v) : v + f[box + TOP_LIFT];
    byUpright &&= nearest + SLACK < f[card + STANDS_AT];
    byFloor &&= nearest < v + f[card + FLOOR_LIFT] + ABOVE_FLOOR / 2;
    bySlope &&= nearest < slopeAt(f, card, u, v) + ABOVE_FLOOR / 2;
  }
  return byUpright || byFloor || bySlope;
}

/** The nearness of a record's slope on a ray, as the shader finds it, if it faces the viewer. */
function slopeAt(f: Float32Array, at: number, u: number, v: number): number {
  const x = Math.floor(f[at + X0]);
  const y = Math.floor(f[at + Y0]);
  const along = f[at + SLOPE] * (u - x + y) + f[at + SLOPE + 1] * (v + f[at + TOP_LIFT] - x - y);
  return f[at + SLOPE + 1] > 0 ? x + y + along + f[at + SLOPE + 2] : -Infinity;
}
