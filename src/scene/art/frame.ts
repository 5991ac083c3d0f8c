import { FieldError } from '../../math/checks.js';
import type { FrameOptions } from './art-fields.js';
import { firstAwaited } from './image.js';
import type { SceneImage } from './image.js';
import { cutStamp, turnUpright } from './stamp.js';
import type { Pixels, Stamp } from './stamp.js';

/** A frame bound to its image. Its sizes are 0 until the image has loaded. */
export class Frame {
  readonly image: SceneImage;
  readonly options: FrameOptions;
  /** The untrimmed size, in texels. */
  width = 0;
  height = 0;
  /** Texels to one art pixel. */
  scale = 1;
  /** How many texels its stamp may lie outside it, as what is worn does. */
  overhang = 0;
  private cut: Stamp | null | undefined = undefined;

  constructor(image: SceneImage, options: FrameOptions) {
    this.image = image;
    this.options = options;
    this.refresh();
  }

  /** `null` while the image or a map is missing, and when the frame is wholly transparent. */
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

  protected cutOut(): Stamp | null {
    const { pixels, options } = this.image;
    if (!pixels || firstAwaited(this.image)) return null;
    const depthPixels = this.image.depth?.pixels;
    const depth =
      depthPixels && options.depth
        ? { pixels: depthPixels, range: options.depth.range }
        : undefined;
    const normal = this.image.normal?.pixels ?? undefined;
    const { rect, offset, rotated } = this.options;
    const [x, y, width, height] = rect ?? [0, 0, pixels.width, pixels.height];
    const [offsetX, offsetY] = offset ?? [0, 0];
    const region = { pixels, depth, normal, x, y, width, height, offsetX, offsetY };
    return cutStamp(rotated && rect ? turnUpright(region, rotated === true) : region);
  }
}
