import { checkBoolean, checkName, checkText } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import { oneOf, orNull } from '../../math/rules.js';
import { checkData } from '../fields/data.js';
import { Fields } from '../fields/fields.js';
import { checkBlend, checkHeight, checkLevel, checkOpacity, checkPair } from '../fields/kinds.js';
import type { Blend } from '../fields/kinds.js';
import { checkMaterial } from '../materials/registry.js';
import type { Material } from '../materials/registry.js';

/** Ground lies flat under everything, actors have depth, and cover is painted over both. */
export type Band = 'ground' | 'actor' | 'cover';

export interface LayerSettings {
  name: string;
  /** Default `ground`. A tile layer with an `elevation` is always drawn in the actor band. */
  band: Band;
  visible: boolean;
  opacity: number;
  tint: string | null;
  /** Moves the layer's art, in art pixels. */
  offset: readonly [number, number];
  /** How fast it follows the camera: 1 moves with the map, 0 stays put. Not for the actor band. */
  parallax: readonly [number, number];
  /** For tiles: the level that they stand on. It never moves their art on screen. */
  elevation: number | null;
  /** For tiles with no size of their own: the height of their box. */
  tileHeight: number | null;
  /** For tiles that do not say: they block paths, also while the layer is hidden. */
  solid: boolean;
  /** For tiles that do not say: their tops are floors. `null` means so on the ground band only. */
  walkable: boolean | null;
  /** For an image layer: its image, and whether that repeats across and down. */
  image: string | null;
  repeatX: boolean;
  repeatY: boolean;
  /** For ground tiles: they lie on the terrain's top. `null` means so if any of that slopes. */
  drape: boolean | null;
  blend: Blend;
  /** For its image, and for those of its tiles and entities that have none. */
  material: Material | null;
  /** Lights and the ambient colour apply to it. */
  lit: boolean;
  castShadow: boolean;
  /** It is left out of saves and patches, and so are its entities. */
  transient: boolean;
  data: unknown;
}

export type LayerOptions = Partial<LayerSettings>;

/** @internal */
export const LAYER_FIELDS = new Fields<LayerSettings>({
  name: [checkText, ''],
  band: [oneOf(['ground', 'actor', 'cover']), 'ground'],
  visible: [checkBoolean, true],
  opacity: [checkOpacity, 1],
  tint: [orNull(checkColor), null],
  offset: [checkPair, [0, 0]],
  parallax: [checkPair, [1, 1]],
  elevation: [orNull(checkLevel), null],
  tileHeight: [orNull(checkHeight), null],
  solid: [checkBoolean, false],
  walkable: [orNull(checkBoolean), null],
  image: [orNull(checkName), null],
  repeatX: [checkBoolean, false],
  repeatY: [checkBoolean, false],
  drape: [orNull(checkBoolean), null],
  blend: [checkBlend, 'normal'],
  material: [orNull(checkMaterial), null],
  lit: [checkBoolean, true],
  castShadow: [checkBoolean, true],
  transient: [checkBoolean, false],
  data: [checkData, undefined],
});
