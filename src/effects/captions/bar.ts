import { checkBoolean, checkFinite } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import { numberIn } from '../../math/rules.js';
import { Fields } from '../../scene/fields/fields.js';
import { pairOf } from '../../scene/fields/kinds.js';
import type { Loose } from '../../scene/fields/kinds.js';
import type { Entity } from '../../scene/entities/entity.js';
import { whiteDot } from '../effects.js';
import { Caption, captionFields } from './caption.js';
import type { CaptionSettings } from './caption.js';

export interface BarSettings extends CaptionSettings {
  /** How full it is. Below 0 it is empty, and above 1 full. Default 1. */
  value: number;
  /** Its width and height in art pixels, without the border. Default `[24, 3]`. */
  size: readonly [number, number];
  /** Of the full part. Default green. */
  color: string;
  /** Of the empty part and the border. Default black. */
  background: string;
  /** In art pixels. Default 1. */
  border: number;
}

export type BarOptions = Loose<Partial<BarSettings>>;

/** A narrower fill, in art pixels, is not drawn. */
const LEAST_FILL = 1 / 256;
const checkPixels = numberIn(0, 4096);

const BAR_FIELDS = /* @__PURE__ */ new Fields<BarSettings>({
  ...captionFields(2),
  // Or it would give away whoever is under a roof.
  onTop: [checkBoolean, false],
  value: [checkFinite, 1],
  size: [pairOf(checkPixels), [24, 3]],
  color: [checkColor, '#50d050'],
  background: [checkColor, '#000000'],
  border: [checkPixels, 1],
});

// The properties come from `BAR_FIELDS`.
export interface Bar extends BarSettings {
  get color(): string;
  set color(color: ColorLike);
  get background(): string;
  set background(color: ColorLike);
}

/** A gauge over an entity, such as its health. Each setting is a property that can be set. */
export class Bar extends Caption<BarSettings> {
  /** @internal */
  constructor(entity: Entity, options: BarOptions) {
    super(entity, BAR_FIELDS.patched(BAR_FIELDS.defaults, options), 2);
    this.apply(this.settings);
  }

  /** Changes several settings at once. `undefined` restores a default. */
  set(options: BarOptions): this {
    return this.apply(BAR_FIELDS.patched(this.settings, options));
  }

  /** @internal */
  protected layOut(): void {
    const { value, size, color, background, border } = this.settings;
    const image = whiteDot(this.scene);
    const [width, height] = size.map((side) => side + 2 * border);
    const left = -Math.floor(width / 2);
    const fill = size[0] * Math.min(1, value);
    this.place(0, left, -height, [width, height], { image, tint: background });
    const scale = [fill < LEAST_FILL ? 0 : fill, size[1]] as const;
    this.place(1, left + border, border - height, scale, { image, tint: color });
  }
}

BAR_FIELDS.expose(Bar.prototype);

export function addBar(entity: Entity, options: BarOptions = {}): Bar {
  return new Bar(entity, options);
}
