import { checkName, checkText, FieldError } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import type { PointLike } from '../../math/points.js';
import { oneOf, orNull, positiveUpTo, ruled } from '../../math/rules.js';
import type { Check, Rule } from '../../math/rules.js';
import { RAMP_DIRECTIONS } from '../../math/shapes.js';
import type { RampDirection } from '../../math/shapes.js';
import { Entity } from '../entities/entity.js';
import type { Position } from '../entities/entity.js';
import { Fields } from '../fields/fields.js';
import { checkPosition } from '../fields/kinds.js';
import type { Loose } from '../fields/kinds.js';
import { MARK, Mark } from './mark.js';
import type { MarkSettings } from './mark.js';
import { linesOf } from './typesetter.js';

export interface SceneTextSettings extends MarkSettings {
  /** A line break starts a new line. */
  text: string;
  /** The grid point of its middle, or with `screen` of its foot. Without a level, it is on the terrain. */
  position: Position;
  /** The id of an entity, from whose feet `position` is then measured. */
  follow: string | null;
  /** It lies on the floor, or on a wall that faces a side, or stands and faces the camera. */
  plane: 'floor' | RampDirection | 'screen';
  /** The way that it runs on the floor. Where that would be right to left, it is turned over in its place. */
  along: RampDirection;
  /** The part of it that lies at `position`. */
  align: 'start' | 'center' | 'end';
  /** The size of its font, in cells. Default 0.5. */
  height: number;
  /** A CSS font, such as `bold Georgia, serif`. A size in it is ignored. */
  font: string;
  /** Default white. */
  color: string;
  /** The colour of a line around the letters. */
  outline: string | null;
}

export interface SceneTextPatch extends Loose<Partial<Omit<SceneTextSettings, 'follow'>>> {
  follow?: Entity | string | null;
}

export interface SceneTextOptions extends SceneTextPatch {
  /** Unique among the scene's texts. Generated if absent. */
  id?: string;
}

/** The most characters of a line, and the most lines; and the most of the two multiplied. */
const MAX_LINE = 1000;
const MAX_SIZE = 20_000;
const checkId = orNull(checkName);
const checkFollowed: Check<string | null> = ruled(checkId.rule as Rule, (field, value) =>
  checkId(field, value instanceof Entity ? value.id : value),
);

/** @internal */
export const SCENE_TEXT_FIELDS = new Fields<SceneTextSettings>({
  text: [checkText, ''],
  position: [checkPosition, [0, 0]],
  follow: [checkFollowed, null],
  plane: [oneOf(['floor', ...RAMP_DIRECTIONS, 'screen']), 'floor'],
  along: [oneOf(RAMP_DIRECTIONS), '+x'],
  align: [oneOf(['start', 'center', 'end']), 'center'],
  height: [positiveUpTo(256), 0.5],
  font: [checkName, 'sans-serif'],
  color: [checkColor, '#ffffff'],
  outline: [orNull(checkColor), null],
  ...MARK,
});

// The properties come from `SCENE_TEXT_FIELDS`. These take more than they give.
export interface SceneText extends SceneTextSettings {
  get position(): Position;
  set position(position: PointLike);
  get follow(): string | null;
  set follow(entity: Entity | string | null);
  get color(): string;
  set color(color: ColorLike);
  get outline(): string | null;
  set outline(color: ColorLike | null);
}

/** Words on a floor or a wall. Each setting is a property that can be set. */
export class SceneText extends Mark<SceneTextSettings, SceneTextPatch> {
  /** @internal */
  protected linksOf({ follow }: SceneTextSettings): [string, string][] {
    return follow === null ? [] : [['follow', follow]];
  }

  /** @internal */
  protected checkWhole({ text }: SceneTextSettings): void {
    const lines = linesOf(text);
    const longest = lines.reduce((most, { length }) => Math.max(most, length), 1);
    if (longest <= MAX_LINE && lines.length <= MAX_LINE && lines.length * longest <= MAX_SIZE)
      return;
    const limits = `${MAX_LINE} of each, and ${MAX_SIZE} when multiplied`;
    throw new FieldError(
      'text',
      `has ${lines.length} lines of up to ${longest} characters, and may have ${limits}`,
    );
  }
}

SCENE_TEXT_FIELDS.expose(SceneText.prototype);
