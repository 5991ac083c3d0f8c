import { checkBoolean, checkChoice, checkName, checkNumber } from '../../math/checks.js';
import { checkPositive, LIMITS, unexpected } from '../../math/checks.js';
import { orNull } from '../../fields/settings.js';
import type { Checks } from '../../fields/settings.js';
import { checkKeys, checkLimit } from '../checks.js';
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
  /** Default 8. */
  facings: 4 | 8;
  images: MoverImages | null;
}

export type MoverOptions = Partial<MoverSettings>;

export const MOVER_DEFAULTS: MoverSettings = {
  speed: 3,
  speedOn: 'ground',
  gravity: 20,
  jumpHeight: 1.25,
  stepHeight: 0.5,
  maxDrop: Infinity,
  fallsIntoHoles: false,
  facings: 8,
  images: null,
};

export const checkLevels = (field: string, value: unknown): number =>
  checkNumber(field, value, 0, LIMITS.height);

export const MOVER_CHECKS: Checks<MoverSettings> = {
  speed: (field, value) => checkNumber(field, value, 0, MAX_SPEED),
  speedOn: (field, value) => checkChoice(field, value, SPEED_BASES),
  gravity: (field, value) => checkPositive(field, value, 10_000),
  jumpHeight: checkLevels,
  stepHeight: checkLevels,
  maxDrop: checkLimit,
  fallsIntoHoles: checkBoolean,
  facings: checkFacings,
  images: orNull(checkImages),
};

function checkImages(field: string, value: unknown): MoverImages {
  if (typeof value !== 'object' || value === null) throw unexpected(field, 'an object', value);
  checkKeys(value, ['idle', 'walk', 'jump']);
  const { idle, walk, jump } = value as MoverImages;
  return {
    idle: checkName(`${field}.idle`, idle),
    ...(walk !== undefined && { walk: checkName(`${field}.walk`, walk) }),
    ...(jump !== undefined && { jump: checkName(`${field}.jump`, jump) }),
  };
}
