import {
  checkBoolean,
  checkInteger,
  checkLimit,
  checkName,
  checkObject,
} from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { numberIn, oneOf, orNull, positiveUpTo } from '../../math/rules.js';
import type { Turn } from '../../math/turn.js';
import { Fields } from '../../scene/fields/fields.js';
import { checkHeight } from '../../scene/fields/kinds.js';
import { checkFacings, MAX_SPEED, SPEED_BASES } from './directions.js';
import type { SpeedBasis } from './directions.js';

/** The entity's `image` for each thing that it does. `{facing}` in a name becomes its facing. */
export interface MoverImages {
  idle: string;
  /** Default `idle`. */
  walk?: string;
  /** While it is in the air. Default `walk` or `idle`. */
  jump?: string;
}

export interface MoverSettings {
  /** Cells a second. Default 3. */
  speed: number;
  /** Default `ground`. */
  speedOn: SpeedBasis;
  /** Levels a second, each second. Default 20. */
  gravity: number;
  /** Levels that a jump rises. Default 1.25. */
  jumpHeight: number;
  /** The highest ledge that it walks up without jumping. Default 0.5. */
  stepHeight: number;
  /** The highest ledge that it walks off when steered. Default no limit. */
  maxDrop: number;
  /** It can be steered off the map and into holes. Default false. */
  fallsIntoHoles: boolean;
  /** It steps round other movers, and makes room for them. Default false. */
  avoid: boolean;
  /** It opens each door that it walks into, unless that is `locked`. Default false. */
  opensDoors: boolean;
  /** Default 8. */
  facings: 4 | 8;
  images: MoverImages | null;
  /** The view, camera or plain object whose `turn` its steering and its facing go by. Default no turn. */
  view: { readonly turn: Turn } | null;
}

export type MoverOptions = Partial<MoverSettings>;

export const MOVER_FIELDS = new Fields<MoverSettings>({
  speed: [numberIn(0, MAX_SPEED), 3],
  speedOn: [oneOf(SPEED_BASES), 'ground'],
  gravity: [positiveUpTo(10_000), 20],
  jumpHeight: [checkHeight, 1.25],
  stepHeight: [checkHeight, 0.5],
  maxDrop: [checkLimit, Infinity],
  fallsIntoHoles: [checkBoolean, false],
  avoid: [checkBoolean, false],
  opensDoors: [checkBoolean, false],
  facings: [checkFacings, 8],
  images: [orNull(checkImages), null],
  view: [orNull(checkView), null],
});

/** It is kept as it is, so that a later turn counts. */
function checkView(field: string, value: unknown): { turn: Turn } {
  checkInteger(`${field}.turn`, checkObject(field, value).turn, 0, 3);
  return value as { turn: Turn };
}

function checkImages(field: string, value: unknown): MoverImages {
  checkKeys(value, ['idle', 'walk', 'jump'], field);
  const { idle, walk, jump } = value as MoverImages;
  return {
    idle: checkName(`${field}.idle`, idle),
    ...(walk !== undefined && { walk: checkName(`${field}.walk`, walk) }),
    ...(jump !== undefined && { jump: checkName(`${field}.jump`, jump) }),
  };
}
