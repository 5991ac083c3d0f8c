import { checkBoolean } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import { listOf, numberIn, orNull, pointOf, recordOf } from '../../math/rules.js';
import type { Check, Checks } from '../../math/rules.js';
import type { RampDirection } from '../../math/shapes.js';
import { checkFullSize, checkRamp, checkSize } from '../fields/kinds.js';
import type { Size } from '../fields/kinds.js';

export type Triple = readonly [number, number, number];

/** One of several boxes under an image. */
export interface EntityPart {
  /** From the feet to the centre of this box's bottom face. */
  offset: readonly [number, number, number];
  size: readonly [number, number, number];
  /** In place of the entity's, while that has no image. */
  color?: string;
}

/** What a picture shows, in its first view. It gives the defaults of entities and tiles with that art. */
export interface ArtShape {
  size?: Size | null;
  /** From the feet to the centre of the bottom face of the box that `size` gives. */
  offset?: readonly [number, number] | readonly [number, number, number];
  /** Boxes that take the place of `size` and `offset`. */
  parts?: readonly EntityPart[] | null;
  ramp?: RampDirection | null;
  solid?: boolean;
  walkable?: boolean;
}

const MAX_PARTS = 255;
const checkReach = numberIn(-1024, 1024);
const REACH = [checkReach, checkReach, checkReach];
const checkPart = recordOf<EntityPart>(
  { offset: pointOf(REACH), size: checkFullSize, color: checkColor },
  ['offset', 'size'],
);

/** @internal */
export const checkParts: Check<EntityPart[] | null> = orNull(listOf(checkPart, 1, MAX_PARTS));

/** @internal */
export const SHAPE_CHECKS: Checks<ArtShape> = {
  size: orNull(checkSize),
  offset: pointOf<Triple>(REACH, 2),
  parts: checkParts,
  ramp: checkRamp,
  solid: checkBoolean,
  walkable: checkBoolean,
};

/** @internal */
export const checkShape: Check<ArtShape> = recordOf(SHAPE_CHECKS);
