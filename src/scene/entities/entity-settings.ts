import { checkBoolean, checkName, checkNumber } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import { numberIn, oneOf, oneOrList, orNull, recordOf, tweenedIn } from '../../math/rules.js';
import type { RampDirection } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import { checkParts } from '../art/shape-fields.js';
import type { EntityPart } from '../art/shape-fields.js';
import { checkData } from '../fields/data.js';
import { Fields } from '../fields/fields.js';
import { checkBlend, checkOpacity, checkPair, checkRamp } from '../fields/kinds.js';
import { checkSize, pairOf } from '../fields/kinds.js';
import type { Blend, Size } from '../fields/kinds.js';
import { checkMaterial } from '../materials/registry.js';
import type { Material } from '../materials/registry.js';
import { checkRecolor, checkWear, checkWearOrder } from '../outfits/outfit-fields.js';
import type { Recolor, Wear, WearOrder } from '../outfits/outfit-fields.js';

/** The pieces that `addWalls`, `addDoor`, `addWindow` and `addFloor` make. */
export type Structure = 'wall' | 'corner' | 'door' | 'window' | 'floor';

/** What an entity has while it is `open`, in place of its own. */
export interface WhenOpen {
  image?: string;
  /** Without them, it stops nobody. */
  parts?: readonly EntityPart[] | null;
}

export interface EntitySettings {
  /** Its box. Default 1 × 1 × 1, or with an image 0.5 × 0.5 and as tall as the art. */
  size: Size | null;
  /** The colour of its box, when it has no image. */
  color: string;
  /** The name of an image, a frame or an animation. Setting it starts the animation. */
  image: string | null;
  /** Layers of art that follow its `image`. To change one, set it anew. */
  wear: Wear | null;
  /** Orders the layers for each facing, where no depth maps do. */
  wearOrder: WearOrder | null;
  /** Swaps exact colours of its art, or shades it by masks. */
  recolor: Recolor | null;
  /** 2 plays its animation twice as fast. A change keeps the place in the animation. */
  animationSpeed: number;
  animationPaused: boolean;
  /** Its animation stops on the last frame, even if it loops. A new `image` clears this. */
  animationOnce: boolean;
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
  /** It blocks paths. `null` leaves that to its art's shape. */
  solid: boolean | null;
  /** Its top is a floor. `null` leaves that to its art's shape. */
  walkable: boolean | null;
  /** Its box is a ramp that rises toward this side. */
  ramp: RampDirection | null;
  /** Boxes that take the place of `size` for depth and for blocking. */
  parts: readonly EntityPart[] | null;
  /** What it is to a building. Paths may plan through a `door`, and sight passes a `window`. */
  structure: Structure | null;
  /** It is as `whenOpen` says. */
  open: boolean;
  whenOpen: Readonly<WhenOpen> | null;
  /** No path plans through this door while it is shut, and no mover opens it. */
  locked: boolean;
  /** Clockwise quarter turns of its box, parts and ramp. It also chooses among views of its art. */
  direction: Turn;
  /** Of a set of eight views, it shows the one that is an eighth of a turn past `direction`. */
  diagonal: boolean;
  pickable: boolean;
  /** With `box`, picks meet all of its box as well as its art, as an icon of thin strokes needs. */
  hitArea: 'art' | 'box';
  /** The colour of a line around it. */
  outline: string | null;
  /** It is drawn over everything else. */
  onTop: boolean;
  /** The colour in which it shows through whatever hides it, in `zbuffer` mode. */
  silhouette: string | null;
  blend: Blend;
  /** A shader that moves or colours its art, such as `{ name: 'sway' }`. `null` leaves that to its layer. */
  material: Material | null;
  /** A colour that its art is mixed toward, by that colour's alpha. */
  flash: string | null;
  /** Lights and the ambient colour apply to it. */
  lit: boolean;
  castShadow: boolean;
  /** A fog that hides things hides it. */
  hideInFog: boolean;
  /** It is left out of saves and patches, and so are its children. */
  transient: boolean;
  data: unknown;
}

/** @internal The quarter turns that choose among its views. */
export function headingOf({ direction, diagonal }: EntitySettings): number {
  return diagonal ? direction + 0.5 : direction;
}

const checkScale = tweenedIn(0, 1e9);

/** @internal */
export const ENTITY_FIELDS = new Fields<EntitySettings>({
  size: [orNull(checkSize), null],
  color: [checkColor, '#808080'],
  image: [orNull(checkName), null],
  wear: [orNull(checkWear), null],
  wearOrder: [orNull(checkWearOrder), null],
  recolor: [orNull(checkRecolor), null],
  animationSpeed: [numberIn(0, 1000), 1],
  animationPaused: [checkBoolean, false],
  animationOnce: [checkBoolean, false],
  anchor: [orNull(oneOrList(oneOf(['footprint']), checkPair)), null],
  scale: [oneOrList(checkScale, pairOf(checkScale)), 1],
  rotation: [checkNumber, 0],
  flipX: [checkBoolean, false],
  flipY: [checkBoolean, false],
  tint: [orNull(checkColor), null],
  opacity: [checkOpacity, 1],
  visible: [checkBoolean, true],
  layer: [checkNumber, 0],
  zBias: [checkNumber, 0],
  solid: [orNull(checkBoolean), null],
  walkable: [orNull(checkBoolean), null],
  ramp: [checkRamp, null],
  parts: [checkParts, null],
  structure: [orNull(oneOf(['wall', 'corner', 'door', 'window', 'floor'])), null],
  open: [checkBoolean, false],
  whenOpen: [orNull(recordOf<WhenOpen>({ image: checkName, parts: checkParts })), null],
  locked: [checkBoolean, false],
  direction: [oneOf([0, 1, 2, 3]), 0],
  diagonal: [checkBoolean, false],
  pickable: [checkBoolean, true],
  hitArea: [oneOf(['art', 'box']), 'art'],
  outline: [orNull(checkColor), null],
  onTop: [checkBoolean, false],
  silhouette: [orNull(checkColor), null],
  blend: [checkBlend, 'normal'],
  material: [orNull(checkMaterial), null],
  flash: [orNull(checkColor), null],
  lit: [checkBoolean, true],
  castShadow: [checkBoolean, true],
  hideInFog: [checkBoolean, true],
  transient: [checkBoolean, false],
  data: [checkData, undefined],
});

/** @internal The name of the art that is drawn. */
export function shownImage({ image, open, whenOpen }: EntitySettings): string | null {
  return open ? (whenOpen?.image ?? image) : image;
}
