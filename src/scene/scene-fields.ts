import { checkBoolean, checkNumber } from '../math/checks.js';
import { checkColor } from '../math/color.js';
import { orNull, recordOf } from '../math/rules.js';
import type { Footprint } from '../math/shapes.js';
import { checkData } from './fields/data.js';
import { Fields } from './fields/fields.js';
import { checkSeconds } from './fields/kinds.js';
import type { Cutaway } from './cutaway.js';

/** The properties of a scene that a file holds just as they are. */
interface SceneSettings {
  background: string | null;
  shade: boolean;
  antialias: boolean;
  time: number;
  cutaway: Readonly<Cutaway> | null;
  data: unknown;
}

const checkFootprint = recordOf<Footprint>(
  { x0: checkNumber, y0: checkNumber, x1: checkNumber, y1: checkNumber },
  ['x0', 'y0', 'x1', 'y1'],
);

export const SCENE_FIELDS = new Fields<SceneSettings>({
  background: [orNull(checkColor), null],
  shade: [checkBoolean, true],
  antialias: [checkBoolean, false],
  time: [checkSeconds, 0],
  cutaway: [orNull(recordOf<Cutaway>({ z: checkNumber, within: checkFootprint }, ['z'])), null],
  data: [checkData, undefined],
});
