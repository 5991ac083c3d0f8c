import { checkInteger, checkList, checkName, checkPair } from '../math/checks.js';
import { FieldError, LIMITS } from '../math/checks.js';
import { cutStamp, turnUpright } from './stamp.js';
import type { Pixels, Stamp } from './stamp.js';

export interface ImageOptions {
  /** The file, relative to the scene's. Without it, the pixels themselves are saved. */
  src?: string;
  /** Image pixels to one art pixel: 2 for @2x art. Default 1. */
  scale?: number;
  /** A colour that counts as transparent. */
  transparentColor?: string;
}

/** A part of an image. All numbers are in the image's own pixels. */
export interface FrameOptions {
  image: string;
  /** `[x, y, width, height]`, with the size that it has upright. Default the whole image. */
  rect?: readonly [number, number, number, number];
  /** It is stored a quarter turn clockwise. */
  rotated?: boolean;
  /** For a trimmed frame, its size before trimming, and where `rect` lay within that. */
  size?: readonly [number, number];
  offset?: readonly [number, number];
  /** The default anchor of entities that show it. */
  anchor?: readonly [number, number];
}

export interface SceneImage {
  readonly name: string;
  options: ImageOptions;
  pixels: Pixels | null;
  /** The art's `revision` when it last changed. */
  revision: number;
}

export function checkFrame(options: FrameOptions): FrameOptions {
  const { image, rect, rotated, size, offset, anchor } = options;
  const [x, y, width, height] = checkList('rect', rect ?? [0, 0, 0, 0], 4).map((value, i) =>
    checkInteger(`rect[${i}]`, value, 0, LIMITS.imageSide),
  );
  return {
    image: checkName('image', image),
    ...(rect && { rect: [x, y, width, height] }),
    ...(rotated && { rotated: true }),
    ...(size && { size: checkPair('size', size, 0) }),
    ...(offset && { offset: checkPair('offset', offset) }),
    ...(anchor && { anchor: checkPair('anchor', anchor) }),
  };
}

/** A frame bound to its image. Its sizes are 0 until the image has loaded. */
export class Frame {
  readonly image: SceneImage;
  readonly options: FrameOptions;
  /** The untrimmed size, in texels. */
  width = 0;
  height = 0;
  /** Texels to one art pixel. */
  scale = 1;
  private cut: Stamp | null | undefined = undefined;

  constructor(image: SceneImage, options: FrameOptions) {
    this.image = image;
    this.options = options;
    this.refresh();
  }

  /** `null` while the image is missing, and when the frame is wholly transparent. */
  get stamp(): Stamp | null {
    if (this.cut === undefined) this.cut = this.cutOut();
    return this.cut;
  }

  checkFits(name: string, pixels: Pixels): void {
    if (!this.options.rect) return;
    const [x, y, width, height] = this.options.rect;
    const [across, down] = this.options.rotated ? [height, width] : [width, height];
    if (x + across <= pixels.width && y + down <= pixels.height) return;
    throw new FieldError(
      `frame ${JSON.stringify(name)}`,
      `${across}×${down} at (${x}, ${y}) does not fit the ${pixels.width}×${pixels.height} image`,
    );
  }

  /** Follows a change of the image. */
  refresh(): void {
    const { pixels, options } = this.image;
    const { rect, size } = this.options;
    this.cut = undefined;
    this.scale = options.scale ?? 1;
    this.width = pixels ? (size?.[0] ?? rect?.[2] ?? pixels.width) : 0;
    this.height = pixels ? (size?.[1] ?? rect?.[3] ?? pixels.height) : 0;
  }

  private cutOut(): Stamp | null {
    const { pixels } = this.image;
    if (!pixels) return null;
    const { rect, offset, rotated } = this.options;
    const [x, y, width, height] = rect ?? [0, 0, pixels.width, pixels.height];
    const [offsetX, offsetY] = offset ?? [0, 0];
    const region = { pixels, x, y, width, height, offsetX, offsetY };
    return cutStamp(rotated && rect ? turnUpright(region) : region);
  }
}
