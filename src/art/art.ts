import { checkInteger, checkName, checkObject, FieldError, LIMITS } from '../math/checks.js';
import { parseColor } from '../math/color.js';
import type { Loose } from '../fields/kinds.js';
import type { ChangeLog } from '../changes/change-log.js';
import { ART } from '../changes/change-log.js';
import { checkAnimation, checkFrame, checkImage } from './art-fields.js';
import type { AnimationOptions, FrameOptions, ImageOptions } from './art-fields.js';
import { ArtRef } from './art-ref.js';
import { Frame } from './frame.js';
import type { SceneImage } from './frame.js';
import type { Pixels } from './stamp.js';

/** A canvas or an `OffscreenCanvas` with a 2D context. */
export interface CanvasLike {
  readonly width: number;
  readonly height: number;
  getContext(type: '2d'): {
    getImageData(x: number, y: number, width: number, height: number): Pixels;
  } | null;
}

/**
 * A scene's images, frames and animations. An entity's or a tile's `image` is the name of an
 * animation, a frame or an image, looked up in that order. Any other name is an image file.
 */
export class Art {
  /** @internal Atlas files, relative to the scene's file. */
  readonly atlases = new Set<string>();
  /** @internal */
  readonly images = new Map<string, SceneImage>();
  /** @internal */
  readonly frames = new Map<string, Frame>();
  /** @internal */
  readonly animations = new Map<string, AnimationOptions>();
  /** @internal Atlases that have been read. */
  readonly loadedAtlases = new Set<string>();
  /** @internal Images, frames and animations that an atlas brought, and so are not saved. */
  readonly fromAtlas = new WeakSet<object>();
  /** @internal Rises when any art changes. */
  revision = 0;
  /** @internal Rises when a name or a file is first asked for. */
  requests = 0;
  private readonly refs = new Map<string, ArtRef>();
  private readonly framesOfImage = new Map<SceneImage, Map<string, Frame>>();
  private readonly wholeImages = new Map<SceneImage, Frame>();
  private readonly changes: ChangeLog;

  /** @internal */
  constructor(changes: ChangeLog) {
    this.changes = changes;
  }

  /** Whether an animation, a frame or an image has this name. */
  has(name: string): boolean {
    return this.animations.has(name) || this.frames.has(name) || this.images.has(name);
  }

  /** Declares a TexturePacker or Aseprite JSON file, whose frames and animations can be named. */
  addAtlas(path: string): void {
    this.atlases.add(checkName('atlas', path));
    this.requests++;
    this.changes.touch();
  }

  /** Declares an image file, to give it a short name, a scale or a transparent colour. */
  defineImage(name: string, options: Loose<ImageOptions> = {}): void {
    const checked = { src: name, ...checkImage('', options) };
    const image = this.imageNamed(name);
    image.options = checked;
    this.requests++;
    this.show(image, null);
  }

  /** Gives an image its pixels. They are copied: call it again after drawing on a canvas. */
  setImage(name: string, source: Pixels | CanvasLike, options?: Loose<ImageOptions>): void {
    const { width, height, data } = readPixels(source);
    const checked = checkImage('', { scale: this.images.get(name)?.options.scale, ...options });
    const pixels = { width, height, data: 'data' in source ? new Uint8Array(data) : data };
    this.checkFramesFit(name, pixels);
    Object.assign(this.imageNamed(name), { options: checked, fromCanvas: !('data' in source) });
    this.adopt(name, pixels);
  }

  setFrame(name: string, options: Loose<FrameOptions>): void {
    const replaced = this.frames.get(checkName('name', name));
    const checked = checkFrame('', options);
    const frame = new Frame(this.imageNamed(checked.image), checked);
    if (frame.image.pixels) frame.checkFits(name, frame.image.pixels);
    if (replaced) this.framesOfImage.get(replaced.image)?.delete(name);
    this.frames.set(name, frame);
    this.framesOfImage.get(frame.image)?.set(name, frame);
    this.ref(name).frame = frame;
    this.rebound(name);
  }

  setAnimation(name: string, options: AnimationOptions): void {
    const checked = checkAnimation('', options);
    this.animations.set(checkName('name', name), checked);
    const steps = checked.frames.map((frame) => this.ref(frame));
    this.ref(name).animate(steps, checked);
    this.rebound(name);
  }

  /** @internal Takes over the decoded pixels of an image's file, without a copy. */
  adopt(name: string, pixels: Pixels): void {
    checkPixels(pixels);
    this.checkFramesFit(name, pixels);
    const image = this.imageNamed(name);
    const { transparentColor } = image.options;
    this.show(image, transparentColor ? withoutColor(pixels, transparentColor) : pixels);
  }

  /** @internal */
  checkFramesFit(name: string, pixels: Pixels): void {
    const image = this.images.get(name);
    for (const [frameName, frame] of (image && this.framesOfImage.get(image)) ?? []) {
      frame.checkFits(frameName, pixels);
    }
  }

  /** @internal */
  ref(name: string): ArtRef {
    let ref = this.refs.get(name);
    if (ref === undefined) {
      ref = new ArtRef(name);
      this.refs.set(name, ref);
      this.requests++;
    }
    return ref;
  }

  /** @internal The image that must be read before `ref` can be drawn, if any. */
  awaitedImage(ref: ArtRef): { name: string; src: string } | null {
    const image = ref.frame?.image;
    if (!image) return { name: ref.name, src: ref.name };
    return image.pixels ? null : { name: image.name, src: image.options.src ?? image.name };
  }

  private imageNamed(name: string): SceneImage {
    let image = this.images.get(checkName('name', name));
    if (image === undefined) {
      image = { name, options: { src: name }, pixels: null, revision: 0 };
      const whole = new Frame(image, { image: name });
      this.images.set(name, image);
      this.framesOfImage.set(image, new Map());
      this.wholeImages.set(image, whole);
      this.ref(name).frame ??= whole;
    }
    return image;
  }

  private show(image: SceneImage, pixels: Pixels | null): void {
    const whole = this.wholeImages.get(image) as Frame;
    image.pixels = pixels;
    whole.refresh();
    for (const frame of this.framesOfImage.get(image)?.values() ?? []) frame.refresh();
    image.revision = this.changed();
  }

  private rebound(name: string): void {
    this.requests++;
    this.ref(name).boundAt = this.changed();
  }

  private changed(): number {
    this.changes.addEverywhere(ART);
    return ++this.revision;
  }
}

function readPixels(source: Pixels | CanvasLike): Pixels {
  checkObject('image', source);
  if ('data' in source) return checkPixels(source);
  const context = 'getContext' in source ? source.getContext('2d') : null;
  if (!context) throw new FieldError('image', 'expected pixels, or a canvas with a 2D context');
  return checkPixels(context.getImageData(0, 0, source.width, source.height));
}

function checkPixels(pixels: Pixels): Pixels {
  const width = checkInteger('image width', pixels.width, 1, LIMITS.imageSide);
  const height = checkInteger('image height', pixels.height, 1, LIMITS.imageSide);
  if (width * height > LIMITS.imagePixels) {
    throw new FieldError('image', `${width}×${height} is over ${LIMITS.imagePixels} pixels`);
  }
  if (pixels.data.length !== width * height * 4) {
    const reason = `${width}×${height} needs ${width * height * 4} bytes, got ${pixels.data.length}`;
    throw new FieldError('image data', reason);
  }
  return pixels;
}

function withoutColor({ width, height, data: source }: Pixels, color: string): Pixels {
  const key = parseColor(color) >>> 8;
  const data = new Uint8Array(source);
  for (let at = 0; at < data.length; at += 4) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === key) data[at + 3] = 0;
  }
  return { width, height, data };
}
