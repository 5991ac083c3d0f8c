import { FieldError } from '../../math/checks.js';
import { parseColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import type { PointLike } from '../../math/points.js';
import type { Loose } from '../fields/kinds.js';
import type { ArtRef } from '../art/art-ref.js';
import { DRAWN, SLOPE, SOLID } from '../changes/change-log.js';
import type { CellHost } from './cell-host.js';
import { LAYER_FIELDS } from './layer-fields.js';
import type { LayerOptions, LayerSettings } from './layer-fields.js';

export type { Band, LayerOptions, LayerSettings } from './layer-fields.js';

const SHAPES_THE_WORLD = ['band', 'offset', 'elevation', 'tileHeight', 'solid', 'walkable'];

// The properties come from `LAYER_FIELDS`. These take more than they give.
export interface Layer extends LayerSettings {
  get tint(): string | null;
  set tint(color: ColorLike | null);
  get offset(): readonly [number, number];
  set offset(offset: PointLike);
}

/** A layer of tiles, of one image, or of entities. Each setting is a property that can be set. */
export class Layer {
  readonly type: 'tiles' | 'image' | 'objects';
  /** @internal */
  readonly scene: CellHost;
  /** @internal */
  settings: LayerSettings = LAYER_FIELDS.defaults;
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
  set(patch: Loose<LayerOptions>): this {
    const settings = LAYER_FIELDS.patched(this.settings, patch);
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
    if (settings.blend !== 'normal') this.scene.hasEffects = true;
    if (settings.material !== null) this.scene.hasMaterials = true;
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

LAYER_FIELDS.expose(Layer.prototype);
