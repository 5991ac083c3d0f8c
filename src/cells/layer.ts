import { checkBoolean, checkChoice, checkName, checkNumber, checkPair } from '../math/checks.js';
import { FieldError, LIMITS, unexpected } from '../math/checks.js';
import { checkColor, parseColor } from '../math/color.js';
import type { ArtRef } from '../art/art-ref.js';
import { DRAWN, SLOPE, SOLID } from '../changes/change-log.js';
import {
  applyPatch,
  checkAnything,
  checkOpacity,
  exposeSettings,
  orNull,
} from '../fields/settings.js';
import type { Checks } from '../fields/settings.js';
import type { CellHost } from './cell-host.js';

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
  data: unknown;
}

export type LayerOptions = Partial<LayerSettings>;

export const LAYER_DEFAULTS: LayerSettings = {
  name: '',
  band: 'ground',
  visible: true,
  opacity: 1,
  tint: null,
  offset: [0, 0],
  parallax: [1, 1],
  elevation: null,
  tileHeight: null,
  solid: false,
  walkable: null,
  image: null,
  repeatX: false,
  repeatY: false,
  data: undefined,
};

const CHECKS: Checks<LayerSettings> = {
  name: (field, value) => {
    if (typeof value === 'string') return value;
    throw unexpected(field, 'text', value);
  },
  band: (field, value) => checkChoice(field, value, ['ground', 'actor', 'cover']),
  visible: checkBoolean,
  opacity: checkOpacity,
  tint: orNull(checkColor),
  offset: checkPair,
  parallax: checkPair,
  elevation: orNull((field, value) => checkNumber(field, value, -LIMITS.height, LIMITS.height)),
  tileHeight: orNull((field, value) => checkNumber(field, value, 0, LIMITS.height)),
  solid: checkBoolean,
  walkable: orNull(checkBoolean),
  image: orNull(checkName),
  repeatX: checkBoolean,
  repeatY: checkBoolean,
  data: checkAnything,
};

const SHAPES_THE_WORLD = ['band', 'offset', 'elevation', 'tileHeight', 'solid', 'walkable'];

// The properties come from `exposeSettings`.
export interface Layer extends LayerSettings {}

/** A layer of tiles, of one image, or of entities. Each setting is a property that can be set. */
export class Layer {
  readonly type: 'tiles' | 'image' | 'objects';
  /** @internal */
  readonly scene: CellHost;
  /** @internal */
  settings: LayerSettings = LAYER_DEFAULTS;
  /** @internal Its place in `scene.layers`, or -1 once removed. */
  index = -1;
  /** @internal */
  art: ArtRef | null = null;
  /** @internal The tint as 0xRRGGBB, and the opacity times the tint's alpha. */
  rgb = 0xffffff;
  /** @internal */
  alpha = 1;
  /** @internal A tile painted on grid cell (x, y) stands on (x + shiftX, y + shiftY). */
  shiftX = 0;
  /** @internal */
  shiftY = 0;

  /** @internal */
  constructor(scene: CellHost, type: Layer['type']) {
    this.scene = scene;
    this.type = type;
  }

  /** Changes several settings at once. `undefined` restores a default. */
  set(patch: LayerOptions): this {
    const settings = applyPatch(this.settings, patch, CHECKS, LAYER_DEFAULTS);
    if (settings.elevation !== null) settings.band = 'actor';
    if (this.type === 'image' && settings.band === 'actor') {
      throw new FieldError('band', 'an image layer is ground or cover, and has no elevation');
    }
    [this.shiftX, this.shiftY] = this.shiftFor(settings);
    const tint = parseColor(settings.tint ?? '#ffffff');
    const { art, tiles, changes } = this.scene;
    const staysInBand = settings.band === this.settings.band;
    this.settings = settings;
    this.rgb = tint >>> 8;
    this.alpha = (settings.opacity * (tint & 255)) / 255;
    this.art = settings.image === null ? null : art.ref(settings.image);
    const shapes = SHAPES_THE_WORLD.some((key) => key in patch);
    const what = DRAWN | (shapes ? SOLID | (tiles.hasRamps ? SLOPE : 0) : 0);
    if (this.index >= 0) changes.addEverywhere(what, staysInBand ? this : null);
    return this;
  }

  private shiftFor({ elevation, offset }: LayerSettings): [number, number] {
    if (elevation === null || this.type !== 'tiles') return [0, 0];
    const { tileWidth, tileHeight, unitZ } = this.scene.projection;
    const across = offset[0] / tileWidth;
    const down = (offset[1] + elevation * unitZ) / tileHeight;
    const shift = [down + across, down - across];
    const [x, y] = shift.map((cells) => Math.round(cells) + 0);
    // Half a pixel of slack, because Tiled users type offsets in whole pixels.
    if (Math.max(Math.abs(x - shift[0]), Math.abs(y - shift[1])) * tileHeight > 0.5) {
      const cells = shift.map((value) => Number(value.toFixed(3))).join(', ');
      throw new FieldError(
        'elevation',
        `level ${elevation} with offset (${offset.join(', ')}) moves tiles by (${cells}) cells, ` +
          `which is not whole; change the offset, or unitZ (${unitZ})`,
      );
    }
    return [x, y];
  }
}

exposeSettings(Layer.prototype, LAYER_DEFAULTS);
