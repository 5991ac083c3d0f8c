import { checkBoolean, checkList, checkName, checkNumber, checkPair } from '../math/checks.js';
import { checkPositive, unexpected } from '../math/checks.js';
import { checkColor } from '../math/color.js';
import type { RampDirection } from '../math/shapes.js';
import { checkAnything, checkOpacity, checkSize, orNull } from '../fields/settings.js';
import type { Checks, Size } from '../fields/settings.js';
import { checkRamp } from '../cells/tiles.js';

/** One of several boxes under an entity's image. */
export interface EntityPart {
  /** From the entity's feet to the centre of this box's bottom face. */
  offset: readonly [number, number, number];
  size: readonly [number, number, number];
}

export interface EntitySettings {
  /** Its box. Default 1 × 1 × 1, or with an image 0.5 × 0.5 and as tall as the art. */
  size: Size | null;
  /** The colour of its box, when it has no image. */
  color: string;
  /** The name of an image, a frame or an animation. Setting it starts the animation. */
  image: string | null;
  /** The image pixel that lands on the feet. Default the frame's own, or bottom centre. */
  anchor: readonly [number, number] | 'footprint' | null;
  /** Stretches the image about its anchor. */
  scale: number | readonly [number, number];
  /** Turns the image about its anchor, in degrees clockwise. */
  rotation: number;
  /** Mirrors the image about its anchor. */
  flipX: boolean;
  flipY: boolean;
  tint: string | null;
  opacity: number;
  visible: boolean;
  /** Where surfaces coincide, the later in (`layer`, `zBias`, order added) wins. */
  layer: number;
  zBias: number;
  /** It blocks paths. */
  solid: boolean;
  /** Its top is a floor. */
  walkable: boolean;
  /** Its box is a ramp that rises toward this side. */
  ramp: RampDirection | null;
  /** Boxes that take the place of `size` for depth and for blocking. */
  parts: readonly EntityPart[] | null;
  pickable: boolean;
  /** The colour of a line around it. */
  outline: string | null;
  /** It is drawn over everything else. */
  onTop: boolean;
  /** The colour in which it shows through whatever hides it, in `zbuffer` mode. */
  silhouette: string | null;
  data: unknown;
}

export const ENTITY_DEFAULTS: EntitySettings = {
  size: null,
  color: '#808080',
  image: null,
  anchor: null,
  scale: 1,
  rotation: 0,
  flipX: false,
  flipY: false,
  tint: null,
  opacity: 1,
  visible: true,
  layer: 0,
  zBias: 0,
  solid: false,
  walkable: false,
  ramp: null,
  parts: null,
  pickable: true,
  outline: null,
  onTop: false,
  silhouette: null,
  data: undefined,
};

const MAX_PARTS = 255;

export const ENTITY_CHECKS: Checks<EntitySettings> = {
  size: orNull(checkSize),
  color: checkColor,
  image: orNull(checkName),
  anchor: orNull((field, value) => (value === 'footprint' ? value : checkPair(field, value))),
  scale: (field, value) =>
    typeof value === 'number' ? checkPositive(field, value) : checkPair(field, value, 1e-6),
  rotation: checkNumber,
  flipX: checkBoolean,
  flipY: checkBoolean,
  tint: orNull(checkColor),
  opacity: checkOpacity,
  visible: checkBoolean,
  layer: checkNumber,
  zBias: checkNumber,
  solid: checkBoolean,
  walkable: checkBoolean,
  ramp: checkRamp,
  parts: orNull((field, value) =>
    checkList(field, value, 1, MAX_PARTS).map((part, i) => checkPart(`${field}[${i}]`, part)),
  ),
  pickable: checkBoolean,
  outline: orNull(checkColor),
  onTop: checkBoolean,
  silhouette: orNull(checkColor),
  data: checkAnything,
};

function checkPart(field: string, part: unknown): EntityPart {
  if (typeof part !== 'object' || part === null) throw unexpected(field, 'an object', part);
  const { offset, size } = part as Partial<EntityPart>;
  const [x, y, z] = checkList(`${field}.offset`, offset, 3).map((value, i) =>
    checkNumber(`${field}.offset[${i}]`, value, -1024, 1024),
  );
  const checked = checkSize(`${field}.size`, checkList(`${field}.size`, size, 3));
  return { offset: [x, y, z], size: checked as EntityPart['size'] };
}
