import { CARD, CLIPPED, NO_SIDES, NO_TOP, NORMAL_MAP, RIM, SHADED } from '../../surface/piece.js';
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
import { X0, X1, Y0, Y1 } from '../gpu/records.js';
import type { Records } from '../gpu/records.js';

/** With any other flag, a record may have any depth. */
const BOUNDED = SHADED | NO_TOP | NO_SIDES | CLIPPED | RIM | CARD | NORMAL_MAP;
/** The bits above are an extension's, and move nothing. */
const PIECE_FLAGS = 2 ** 24 - 1;
/** More than all the hairs by which the floor rule and a ray's nudge move a depth. */
const SLACK = 1 / 128;

/** Whether one record is sure to lie strictly behind another, wherever both have a texel. */
export function liesBehind(records: Records, far: number, near: number): boolean {
  const { floats: f, words, origin } = records;
  const a = far * WORDS;
  const b = near * WORDS;
  if ((words[a + FLAGS] | words[b + FLAGS]) & ~BOUNDED & PIECE_FLAGS) return false;
  const farIsFlat = f[a + FLOOR_LIFT] === f[a + TOP_LIFT];
  const farIsCard = (words[a + FLAGS] & CARD) !== 0;
  const nearIsCard = (words[b + FLAGS] & CARD) !== 0;
  const staysOnBox = farIsFlat || words[a + SIZE] === 0 || (words[a + FLAGS] & CLIPPED) !== 0;
  if (nearIsCard && !farIsCard && staysOnBox && f[a + TOP_LIFT] <= f[b + FLOOR_LIFT]) return true;

  const { halfHeight } = origin.projection;
  const start = origin.screenY / halfHeight - origin.x - origin.y;
  const onFloor = Math.min(f[a + BOTTOM], f[b + BOTTOM]) / halfHeight + start + f[a + FLOOR_LIFT];
  const upright = farIsCard ? f[a + STANDS_AT] : farIsFlat ? onFloor : f[a + X1] + f[a + Y1];
  let least = nearIsCard ? f[b + STANDS_AT] : f[b + X0] + f[b + Y0];
  if (!nearIsCard && f[b + FLOOR_LIFT] === f[b + TOP_LIFT]) {
    least = Math.max(f[a + TOP], f[b + TOP]) / halfHeight + start + f[b + FLOOR_LIFT];
  }
  return Math.max(upright, onFloor) + SLACK < least;
}
