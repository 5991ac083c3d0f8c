import {
  checkInteger,
  checkName,
  checkObject,
  FieldError,
  LIMITS,
  show,
} from '../../math/checks.js';
import { parseColor } from '../../math/color.js';
import type { Loose } from '../fields/kinds.js';
import type { ChangeLog } from '../changes/change-log.js';
import { ART } from '../changes/change-log.js';
import { checkAnimation, checkFrame, checkImage, checkViews } from './art-fields.js';
import type { AnimationOptions, FrameOptions, ImageOptions } from './art-fields.js';
import { ArtRef } from './art-ref.js';
import { Frame } from './frame.js';
import { checkMapFits, firstAwaited, linkMaps } from './image.js';
import type { SceneImage, Sized } from './image.js';
import { checkShape } from './shape-fields.js';
import type { ArtShape } from './shape-fields.js';
import type { Pixels } from './stamp.js';

/** A canvas or an `OffscreenCanvas` with a 2D context. */
export interface CanvasLike {
  readonly width: number;
  readonly height: number;
  getContext(type: '2d'): {
    getImageData(x: number, y: number, width: number, height: number): Pixels;
  } | null;
}

/** @internal Something that may yet show art which nothing shows now. */
export interface ArtReserver {
  readonly reservedArt: readonly string[];
}

/**
 * A scene's images, frames and animations. An entity's or a tile's `image` is the name of a set
 * of views, an animation, a frame or an image, looked up in that order. Any other name is an image file.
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
  /** @internal */
  readonly views = new Map<string, string[]>();
  /** @internal */
  readonly shapes = new Map<string, ArtShape>();
  /** @internal Those that atlases brought, which count again once the scene's own is taken back. */
  readonly atlasShapes = new Map<string, ArtShape>();
  /** @internal Atlases that have been read. */
  readonly loadedAtlases = new Set<string>();
  /** @internal Images, frames and animations that an atlas brought, and so are not saved. */
  readonly fromAtlas = new WeakSet<object>();
  /** @internal Rises when any art changes. */
  revision = 0;
  /** @internal The `revision` when a name last came to stand for something else. */
  namedAt = 0;
  /** @internal Rises when a name or a file is first asked for, or again while it is missing. */
  requests = 0;
  /** @internal How many texels the images that were removed had. */
  removedTexels = 0;
  /** @internal */
  readonly refs = new Map<string, ArtRef>();
  /** @internal */
  readonly reservers = new Set<ArtReserver>();
  /** @internal The names of images that are left out of saves. */
  readonly transientImages = new Set<string>();
  private readonly framesOfImage = new Map<SceneImage, Map<string, Frame>>();
  private readonly wholeImages = new Map<SceneImage, Frame>();
  private readonly changes: ChangeLog;
  private readonly onShape: (ref: ArtRef) => void;
  /** How many names were left when the unused ones were last dropped. */
  private namesKept = 0;

  /** @internal */
  constructor(changes: ChangeLog, onShape: (ref: ArtRef) => void) {
    this.changes = changes;
    this.onShape = onShape;
  }

  /** Whether a set of views, an animation, a frame or an image has this name. */
  has(name: string): boolean {
    return [this.views, this.animations, this.frames, this.images].some((one) => one.has(name));
  }

  /** Declares a TexturePacker or Aseprite JSON file, whose frames and animations can be named. */
  addAtlas(path: string): void {
    this.atlases.add(checkName('atlas', path));
    this.requests++;
    this.changes.noteEdit();
  }

  /** Declares an image file, to give it a short name, a scale, a transparent colour or maps. */
  defineImage(name: string, options: Loose<ImageOptions> = {}): void {
    const checked = { src: name, ...checkImage('', options) };
    this.show(this.declare(name, checked), null);
    this.requests++;
  }

  /** Gives an image its pixels. They are copied: call it again after drawing on a canvas. */
  setImage(name: string, source: Pixels | CanvasLike, options?: Loose<ImageOptions>): void {
    const { width, height, data } = readPixels(source);
    const { scale, depth, normal } = this.images.get(name)?.options ?? {};
    const checked = checkImage('', { scale, depth, normal, ...options });
    const pixels = { width, height, data: 'data' in source ? new Uint8Array(data) : data };
    this.checkFits(name, pixels, undefined, checked);
    this.declare(name, checked).fromCanvas = !('data' in source);
    this.adopt(name, pixels);
  }

  /** Frees an image, with the frames cut from it. Returns whether there was one. */
  removeImage(name: string): boolean {
    const image = this.images.get(name);
    if (image === undefined) return false;
    for (const user of image.mapOf ?? []) {
      throw new FieldError(
        'name',
        `${show(name)} is a map of ${show(user.name)}; remove that first`,
      );
    }
    for (const frame of this.framesOfImage.get(image)!.keys()) this.forget(this.frames, frame);
    for (const map of [this.framesOfImage, this.wholeImages]) map.delete(image);
    this.forget(this.images, name);
    this.transientImages.delete(name);
    linkMaps(image);
    this.removedTexels += (image.pixels?.data.length ?? 0) / 4;
    return true;
  }

  setFrame(name: string, options: Loose<FrameOptions>): void {
    const replaced = this.frames.get(checkName('name', name));
    const checked = checkFrame('', options);
    const frame = new Frame(this.imageNamed(checked.image), checked);
    if (frame.image.pixels) frame.checkFits(name, frame.image.pixels);
    if (replaced) this.framesOfImage.get(replaced.image)?.delete(name);
    this.frames.set(name, frame);
    this.framesOfImage.get(frame.image)?.set(name, frame);
    this.lookUp(name).frame = frame;
    this.rebound(name);
  }

  setAnimation(name: string, options: AnimationOptions): void {
    const checked = checkAnimation('', options);
    this.animations.set(checkName('name', name), checked);
    const steps = checked.frames.map((frame) => this.ref(frame));
    this.lookUp(name).animate(steps, checked);
    this.rebound(name);
  }

  /** Names the art for each quarter turn of the view. Two names alternate, and eight have the diagonals between. */
  setViews(name: string, views: readonly string[]): void {
    const checked = checkViews('views', views);
    this.views.set(checkName('name', name), checked);
    this.lookUp(name).views = checked.map((view) => this.ref(view));
    this.rebound(name);
  }

  /** Gives all that shows this art its box, parts, ramp and solidity. `null` takes that back. */
  setShape(name: string, shape: Loose<ArtShape> | null): void {
    const key = checkName('name', name).normalize();
    const checked = shape === null ? this.atlasShapes.get(key) : checkShape('', shape);
    if (checked) this.shapes.set(key, checked);
    else this.shapes.delete(key);
    const ref = this.lookUp(name);
    ref.shape = checked ?? null;
    this.rebound(name);
    this.onShape(ref);
  }

  getShape(name: string): Readonly<ArtShape> | null {
    return this.shapes.get(name.normalize()) ?? null;
  }

  /** @internal Takes a name out of one of the tables. It stands for what the others hold. */
  forget(table: Map<string, unknown>, name: string): void {
    const ref = this.lookUp(name);
    if (table === this.frames) this.framesOfImage.get(this.frames.get(name)!.image)?.delete(name);
    table.delete(name);
    if (!this.views.has(name)) ref.views = null;
    if (!this.animations.has(name)) ref.stand();
    ref.frame = this.frames.get(name) ?? this.wholeImages.get(this.images.get(name)!) ?? null;
    this.rebound(name);
    if (this.refs.size > 2 * this.namesKept + 64) this.dropUnusedNames();
  }

  /** @internal Whether an image is there, with no frame cut from it, and is no other's map. */
  isUnused(name: string): boolean {
    const image = this.images.get(name);
    return image !== undefined && !this.framesOfImage.get(image)?.size && !image.mapOf?.size;
  }

  /** @internal Takes over the decoded pixels of an image's file, without a copy. */
  adopt(name: string, pixels: Pixels): void {
    checkPixels(pixels);
    this.checkFits(name, pixels);
    const image = this.imageNamed(name);
    const { transparentColor } = image.options;
    this.show(image, transparentColor ? withoutColor(pixels, transparentColor) : pixels);
  }

  /**
   * @internal Refuses pixels that do not suit an image's frames, its maps, or what it is a map of.
   * `coming` holds the pixels that other images are about to be given.
   */
  checkFits(
    name: string,
    pixels: Pixels,
    coming?: Map<string, Pixels>,
    options = this.images.get(name)?.options ?? {},
  ): void {
    const image = this.images.get(name);
    const sized = (one: string): Sized => {
      const { options: own = {}, pixels: held } = this.images.get(one) ?? {};
      return one === name
        ? { name, options, pixels }
        : { name: one, options: own, pixels: held ?? coming?.get(one) };
    };
    for (const map of [options.depth?.src, options.normal])
      if (map) checkMapFits(sized(name), sized(map));
    for (const other of image?.mapOf ?? []) checkMapFits(sized(other.name), sized(name));
    for (const [frameName, frame] of (image && this.framesOfImage.get(image)) ?? []) {
      frame.checkFits(frameName, pixels);
    }
  }

  /** @internal What a name stands for, now and from now on. */
  ref(name: string): ArtRef {
    const ref = this.lookUp(name);
    ref.holders++;
    return ref;
  }

  /** @internal The same, but it may be dropped while it has neither art nor `holders`. */
  lookUp(name: string): ArtRef {
    // A packer on macOS writes an accent as two characters, and a keyboard as one.
    let ref = this.refs.get(name) ?? this.refs.get(name.normalize());
    if (ref === undefined) {
      ref = new ArtRef(name);
      this.refs.set(name.normalize(), ref);
      this.requests++;
    } else if (ref.isAwaited) this.requests++;
    return ref;
  }

  /** @internal The image that must be read before `ref` can be drawn, if any. */
  awaitedImage(ref: ArtRef): { name: string; src: string } | null {
    const image = ref.frame?.image;
    if (!image) return { name: ref.name, src: ref.name };
    const awaited = firstAwaited(image);
    return awaited ? { name: awaited.name, src: awaited.options.src ?? awaited.name } : null;
  }

  private dropUnusedNames(): void {
    for (const [name, { holders, frame, views, animated, shape }] of this.refs) {
      if (holders === 0 && !frame && !views && !animated && !shape) this.refs.delete(name);
    }
    this.namesKept = this.refs.size;
  }

  private declare(name: string, options: ImageOptions): SceneImage {
    const image = this.imageNamed(name);
    const maps = [options.depth?.src, options.normal].map((map) =>
      map ? this.imageNamed(map) : undefined,
    );
    image.options = options;
    linkMaps(image, maps[0], maps[1]);
    if (maps.some((map) => map?.pixels === null)) this.requests++;
    return image;
  }

  private imageNamed(name: string): SceneImage {
    let image = this.images.get(checkName('name', name));
    if (image === undefined) {
      image = { name, options: { src: name }, pixels: null, revision: 0 };
      const whole = new Frame(image, { image: name });
      this.images.set(name, image);
      this.framesOfImage.set(image, new Map());
      this.wholeImages.set(image, whole);
      const ref = this.lookUp(name);
      ref.frame ??= whole;
      if (!this.transientImages.has(name)) this.namedAt = ref.boundAt = ++this.revision;
    }
    return image;
  }

  private show(image: SceneImage, pixels: Pixels | null): void {
    image.pixels = pixels;
    for (const changed of [image, ...(image.mapOf ?? [])]) {
      this.wholeImages.get(changed)?.refresh();
      for (const frame of this.framesOfImage.get(changed)?.values() ?? []) frame.refresh();
      changed.revision = this.changed(changed.name);
    }
  }

  private rebound(name: string): void {
    this.requests++;
    this.lookUp(name).boundAt = this.changed(name);
    if (!this.transientImages.has(name)) this.namedAt = this.revision;
  }

  private changed(name: string): number {
    if (!this.transientImages.has(name)) this.changes.noteEdit();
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

/** @internal */
export function checkPixels(pixels: Pixels, field = 'image'): Pixels {
  const width = checkInteger(`${field} width`, pixels?.width, 1, LIMITS.imageSide);
  const height = checkInteger(`${field} height`, pixels.height, 1, LIMITS.imageSide);
  if (width * height > LIMITS.imagePixels) {
    throw new FieldError(field, `${width}×${height} is over ${LIMITS.imagePixels} pixels`);
  }
  if (pixels.data.length !== width * height * 4) {
    const reason = `${width}×${height} needs ${width * height * 4} bytes, got ${pixels.data.length}`;
    throw new FieldError(`${field} data`, reason);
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
