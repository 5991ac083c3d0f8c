import { checkName, checkNumber, FieldError, show } from '../math/checks.js';
import { numberIn, oneOf, orNull, recordOf } from '../math/rules.js';
import type { Check } from '../math/rules.js';
import type { Footprint } from '../math/shapes.js';
import { Entity } from './entities/entity.js';
import type { EntityHost } from './entities/entity.js';
import { checkHeight } from './fields/kinds.js';

/** Takes away what is in the way of seeing inside. It needs `z` or `follow`. */
export interface Cutaway<Followed = Entity> {
  /** Hides whatever starts at or above this level, and cuts boxes and terrain down to it. */
  z?: number;
  /** `z` concerns only things that overlap this. Default everywhere. */
  within?: Footprint;
  /** While this entity is in a building, the roof and the storeys above it go. */
  follow?: Followed;
  /** The height to which the walls between that entity and the camera then drop. */
  nearWalls?: number;
  /** Whether art on a box is cut and capped, or shown whole. Default `cut` with `follow`, or else `whole`. */
  art?: 'cut' | 'whole';
  /** How long, in the scene's time, a change that `follow` causes takes. Default 0.25. */
  seconds?: number;
}

const checkFootprint = recordOf<Footprint>(
  { x0: checkNumber, y0: checkNumber, x1: checkNumber, y1: checkNumber },
  ['x0', 'y0', 'x1', 'y1'],
);

/** @internal As a file has it. */
export const checkSavedCutaway: Check<Cutaway<string> | null> = orNull(
  recordOf<Cutaway<string>>({
    z: checkNumber,
    within: checkFootprint,
    follow: checkName,
    nearWalls: checkHeight,
    art: oneOf(['cut', 'whole']),
    seconds: numberIn(0, 60),
  }),
);

/** @internal To follow an entity that has been removed gives `null`, as its removal does. */
export function checkCutaway(scene: EntityHost, given: Cutaway<Entity | string>): Cutaway | null {
  const entity = given.follow instanceof Entity ? given.follow : null;
  const { follow: id, ...rest } = checkSavedCutaway(
    'cutaway',
    entity ? { ...given, follow: entity.id } : given,
  ) as Cutaway<string>;
  if (rest.z === undefined && (id === undefined || rest.within)) checkNumber('cutaway.z', rest.z);
  if (id === undefined) {
    if (rest.nearWalls === undefined) return rest;
    throw new FieldError('cutaway.nearWalls', 'it needs an entity to `follow`');
  }
  if (entity?.scene === scene && entity.slot < 0) return null;
  const follow = scene.get(id);
  if (follow && (entity ?? follow) === follow) return { ...rest, follow };
  throw new FieldError('cutaway.follow', `the scene has no entity ${show(id)}`);
}
