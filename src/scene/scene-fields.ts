import { checkBoolean } from '../math/checks.js';
import { checkColor } from '../math/color.js';
import { orNull } from '../math/rules.js';
import { checkData } from './fields/data.js';
import { Fields } from './fields/fields.js';
import { checkSeconds } from './fields/kinds.js';

/** The properties of a scene that a file holds just as they are. */
interface SceneSettings {
  background: string | null;
  shade: boolean;
  antialias: boolean;
  time: number;
  data: unknown;
}

export const SCENE_FIELDS = new Fields<SceneSettings>({
  background: [orNull(checkColor), null],
  shade: [checkBoolean, true],
  antialias: [checkBoolean, false],
  time: [checkSeconds, 0],
  data: [checkData, undefined],
});
