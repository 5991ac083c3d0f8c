import { checkBoolean, checkName, FieldError } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import type { PointLike } from '../../math/points.js';
import { listOf, numberIn, oneOf, oneOrList, orNull, ruled, tupleOf } from '../../math/rules.js';
import type { Check, Rule } from '../../math/rules.js';
import { Entity } from '../entities/entity.js';
import type { Position } from '../entities/entity.js';
import { Fields } from '../fields/fields.js';
import { checkPosition } from '../fields/kinds.js';
import type { Loose, Pair } from '../fields/kinds.js';
import { MARK, Mark } from './mark.js';
import type { MarkSettings } from './mark.js';

/** A grid point, or the id of an entity. */
export type LinePoint = Position | string;

/** Lengths are in cells. */
export interface LineSettings extends MarkSettings {
  /** It follows the entities among them, and ends at their edges. */
  points: readonly LinePoint[];
  /** `grid` runs along the axes, round solids, and keeps apart from other such lines. */
  route: 'straight' | 'grid';
  /** It goes back to its first point. */
  closed: boolean;
  /** The colour within a closed line. */
  fill: string | null;
  /** Default white. */
  color: string;
  /** Default 0.1. With 0, only a fill shows. */
  width: number;
  join: 'miter' | 'round' | 'bevel';
  cap: 'butt' | 'round' | 'square';
  /** Rounds its corners. */
  radius: number;
  arrow: 'none' | 'start' | 'end' | 'both';
  /** The length of an arrowhead. By default it suits the width. */
  arrowSize: number | null;
  /** How far short of an entity's edge it ends. */
  gap: number;
  /** The length of a dash, and of a gap. */
  dash: readonly [dash: number, gap: number] | null;
  /** How fast its dashes move toward its end, in cells a second of the scene's clock. */
  flow: number;
}

export interface LinePatch extends Loose<Partial<Omit<LineSettings, 'points'>>> {
  points?: readonly (PointLike | Entity | string)[];
}

export interface LineOptions extends LinePatch {
  /** Unique among the scene's lines. Generated if absent. */
  id?: string;
  points: readonly (PointLike | Entity | string)[];
}

const MAX_POINTS = 100_000;
const MAX_ROUTED_POINTS = 1000;
const checkDashLength = numberIn(1 / 256, 4096);
const checkSavedPoint = oneOrList(checkName, checkPosition);
const checkLinePoint: Check<LinePoint> = ruled(checkSavedPoint.rule as Rule, (field, value) =>
  checkSavedPoint(field, value instanceof Entity ? value.id : value),
);

/** @internal */
export const LINE_FIELDS = new Fields<LineSettings>({
  points: [listOf(checkLinePoint, 2, MAX_POINTS), []],
  route: [oneOf(['straight', 'grid']), 'straight'],
  closed: [checkBoolean, false],
  fill: [orNull(checkColor), null],
  color: [checkColor, '#ffffff'],
  width: [numberIn(0, 64), 0.1],
  join: [oneOf(['miter', 'round', 'bevel']), 'miter'],
  cap: [oneOf(['butt', 'round', 'square']), 'butt'],
  radius: [numberIn(0, 1024), 0],
  arrow: [oneOf(['none', 'start', 'end', 'both']), 'none'],
  arrowSize: [orNull(numberIn(0, 256)), null],
  gap: [numberIn(0, 256), 0],
  dash: [orNull(tupleOf<Pair>([checkDashLength, checkDashLength])), null],
  flow: [numberIn(-1000, 1000), 0],
  ...MARK,
});

// The properties come from `LINE_FIELDS`. These take more than they give.
export interface Line extends LineSettings {
  get points(): readonly LinePoint[];
  set points(points: readonly (PointLike | Entity | string)[]);
  get color(): string;
  set color(color: ColorLike);
  get fill(): string | null;
  set fill(color: ColorLike | null);
}

/** A line, or a zone. Each setting is a property that can be set. */
export class Line extends Mark<LineSettings, LinePatch> {
  /** The grid points that it now runs through: routed, and cut at its entities. It has none while it is not shown. */
  get path(): [number, number, number][] {
    return this.scene.marks?.pathOf(this) ?? [];
  }

  /** @internal */
  protected linksOf({ points }: LineSettings): [string, string][] {
    const links: [string, string][] = [];
    for (const [i, point] of points.entries()) {
      if (typeof point === 'string') links.push([`points[${i}]`, point]);
    }
    return links;
  }

  /** @internal */
  protected checkWhole({ points: { length }, route }: LineSettings): void {
    if (length === 0) throw new FieldError('points', 'a line needs at least 2');
    if (route !== 'grid' || length <= MAX_ROUTED_POINTS) return;
    throw new FieldError(
      'points',
      `a routed line may have ${MAX_ROUTED_POINTS}, and has ${length}`,
    );
  }
}

LINE_FIELDS.expose(Line.prototype);
