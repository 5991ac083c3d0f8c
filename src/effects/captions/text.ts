import { checkObject, checkText, FieldError, unexpected } from '../../math/checks.js';
import { checkColor, parseColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import { numberIn, orNull } from '../../math/rules.js';
import { Fields } from '../../scene/fields/fields.js';
import type { Loose } from '../../scene/fields/kinds.js';
import type { Entity } from '../../scene/entities/entity.js';
import { setEffectImage } from '../effects.js';
import type { Scene } from '../../scene/scene.js';
import { Caption, captionFields } from './caption.js';
import type { CaptionSettings } from './caption.js';
import type { Font } from './font.js';
import { PIXEL_FONT } from './pixel-font.js';

export interface TextSettings extends CaptionSettings {
  /** A line break starts a new line. */
  text: string;
  /** Default white. */
  color: string;
  /** The colour of a line around the letters. Default black. */
  outline: string | null;
  /** Default a built-in pixel font. */
  font: Font | null;
  /** Default 1. */
  scale: number;
}

export type TextOptions = Loose<Partial<TextSettings>>;

const MAX_LENGTH = 2000;
/** Its image has room for its longest line in each of its lines. */
const MAX_PLACES = 20_000;

const TEXT_FIELDS = /* @__PURE__ */ new Fields<TextSettings>({
  ...captionFields(7),
  text: [checkWords, ''],
  color: [checkColor, '#ffffff'],
  outline: [orNull(checkColor), '#000000'],
  font: [orNull(checkFont), null],
  scale: [numberIn(1 / 16, 64), 1],
});

/** Names are used again, since a scene remembers each that it has met. */
const imageNames = new WeakMap<Scene, { count: number; free: string[] }>();

// The properties come from `TEXT_FIELDS`.
export interface EntityText extends TextSettings {
  get color(): string;
  set color(color: ColorLike);
  get outline(): string | null;
  set outline(color: ColorLike | null);
}

/** Words over an entity. Each setting is a property that can be set. */
export class EntityText extends Caption<TextSettings> {
  private image: string | null = null;
  /** The settings that the image shows, and how dense it is. */
  private drawn: TextSettings | null = null;
  private density = 0;

  /** @internal */
  constructor(entity: Entity, options: TextOptions) {
    super(entity, TEXT_FIELDS.patched(TEXT_FIELDS.defaults, options), 1);
    if (!imageNames.has(this.scene)) imageNames.set(this.scene, { count: 0, free: [] });
    this.apply(this.settings);
  }

  /** Changes several settings at once. `undefined` restores a default. */
  set(options: TextOptions): this {
    return this.apply(TEXT_FIELDS.patched(this.settings, options));
  }

  /** @internal */
  override isStale(): boolean {
    return this.density !== (this.settings.font ?? PIXEL_FONT).density;
  }

  /** @internal */
  protected layOut(): void {
    const { scene, settings, drawn } = this;
    const names = imageNames.get(scene)!;
    const image = (this.image ??= names.free.pop() ?? `dimetric:text-${++names.count}`);
    const { text, color, outline, scale } = settings;
    const font = settings.font ?? PIXEL_FONT;
    const hasSameInk = drawn?.color === color && drawn.outline === outline;
    const hasSameFont = drawn?.font === settings.font && this.density === font.density;
    if (drawn?.text !== text || !hasSameInk || !hasSameFont) {
      const ink = { color: parseColor(color), outline: outline === null ? 0 : parseColor(outline) };
      setEffectImage(scene, image, font.draw(linesOf(text), ink), font.density);
      this.drawn = settings;
      this.density = font.density;
    }
    const { width, height } = scene.art.images.get(image)!.pixels!;
    const perTexel = scale / this.density;
    this.place(0, -(width >> 1) * perTexel, -height * perTexel, [scale, scale], { image });
  }

  /** @internal */
  protected override release(): void {
    if (this.image === null) return;
    this.scene.art.removeImage(this.image);
    imageNames.get(this.scene)!.free.push(this.image);
    this.image = this.drawn = null;
  }
}

TEXT_FIELDS.expose(EntityText.prototype);

export function addText(entity: Entity, text: string, options: TextOptions = {}): EntityText {
  return new EntityText(entity, { ...checkObject('options', options), text });
}

function checkWords(field: string, value: unknown): string {
  const text = checkText(field, value);
  if (text.length > MAX_LENGTH) {
    throw new FieldError(field, `has ${text.length} characters, and may have ${MAX_LENGTH}`);
  }
  const lines = linesOf(text);
  const longest = Math.max(...lines.map((line) => line.length));
  if (lines.length * longest <= MAX_PLACES) return text;
  const size = `${lines.length} lines of up to ${longest} characters`;
  throw new FieldError(field, `has ${size}, and lines × characters may be ${MAX_PLACES}`);
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

function checkFont(field: string, value: unknown): Font {
  const font = value as Font;
  if (typeof font?.draw === 'function' && font.density > 0) return font;
  throw unexpected(field, 'a font, such as canvasFont gives', value);
}
