import { Frame } from '../art/frame.js';
import { blankRegion, copyTexel, cutStamp, texelOffset } from '../art/stamp.js';
import type { Region, Stamp } from '../art/stamp.js';
import { flattened } from './flatten.js';
import { recolored } from './recolor.js';
import type { Dye } from './recolor.js';

/** The wearer or a layer, at one moment. */
export interface Coat {
  readonly frame: Frame;
  readonly dye: Dye;
  readonly masks: readonly { readonly frame: Frame; readonly color: number }[];
}

/** In the wearer's texels. What lies farther outside its frame is cut off. */
const MOST_OVERHANG = 2048;

/** A frame with all that is worn over it, as one stamp. Its size and its anchor are the wearer's. */
export class DressedFrame extends Frame {
  private readonly wearer: Frame;
  private readonly coats: readonly Coat[];
  private readonly onMade: (texels: number) => void;

  constructor(wearer: Frame, coats: readonly Coat[], onMade: (texels: number) => void) {
    super(wearer.image, wearer.options);
    this.wearer = wearer;
    this.coats = coats;
    this.onMade = onMade;
    for (const { frame } of coats) {
      const { x, y, zoom } = this.placeOf(frame);
      const right = x + zoom * frame.width - this.width;
      const below = y + zoom * frame.height - this.height;
      const overhang = Math.ceil(Math.max(this.overhang, -x, -y, right, below));
      this.overhang = Math.min(overhang, MOST_OVERHANG);
    }
  }

  protected override cutOut(): Stamp | null {
    if (this.width === 0) return null;
    const layers = this.coats.flatMap(({ frame, dye, masks }) => {
      const region = this.regionOf(frame);
      const placed = masks.flatMap(({ frame: mask, color }) => {
        const own = this.regionOf(mask);
        return own ? { region: own, color } : [];
      });
      return region ? recolored(region, dye, placed) : [];
    });
    if (layers.length === 0) return null;
    const { depth, normal } = this.image;
    const maps = { depth: depth !== undefined, normal: normal !== undefined };
    const isWearerAlone = layers.length === 1 && this.coats.length === 1;
    const region = isWearerAlone ? layers[0] : flattened(layers, maps);
    if (region === this.wearer.stamp) return this.wearer.stamp;
    this.onMade(region.width * region.height);
    return cutStamp(region);
  }

  /** Where a frame's corner lies in this one, and how many of these texels one of its own spans. */
  private placeOf(frame: Frame): { x: number; y: number; zoom: number } {
    const zoom = this.scale / frame.scale;
    const hasSameSize = zoom * frame.width === this.width && zoom * frame.height === this.height;
    if (hasSameSize && !frame.options.anchor) return { x: 0, y: 0, zoom };
    const [ownX, ownY] = anchorOf(this);
    const [x, y] = anchorOf(frame);
    return { x: Math.round(ownX - zoom * x), y: Math.round(ownY - zoom * y), zoom };
  }

  /** A frame's texels, on the grid of this one's. */
  private regionOf(frame: Frame): Region | null {
    const { stamp } = frame;
    if (stamp === null || frame === this.wearer) return stamp;
    const { x, y, zoom } = this.placeOf(frame);
    // A packer may trim by a fraction of a texel.
    const [shiftX, shiftY] = this.wearer.options.offset ?? [0, 0];
    const left = Math.round(x + zoom * stamp.offsetX - shiftX) + shiftX;
    const top = Math.round(y + zoom * stamp.offsetY - shiftY) + shiftY;
    const [firstX, endX] = spanWithin(left, zoom * stamp.width, this.width);
    const [firstY, endY] = spanWithin(top, zoom * stamp.height, this.height);
    if (firstX >= endX || firstY >= endY) return null;
    const size = { width: endX - firstX, height: endY - firstY };
    const place = { offsetX: left + firstX, offsetY: top + firstY };
    if (zoom === 1)
      return { ...stamp, x: stamp.x + firstX, y: stamp.y + firstY, ...size, ...place };
    const region = blankRegion(stamp, size.width, size.height, place.offsetX, place.offsetY);
    for (let j = 0; j < size.height; j++) {
      const row = Math.min(stamp.height - 1, Math.floor((firstY + j + 0.5) / zoom));
      for (let i = 0; i < size.width; i++) {
        const column = Math.min(stamp.width - 1, Math.floor((firstX + i + 0.5) / zoom));
        copyTexel(stamp, texelOffset(stamp, column, row), region, texelOffset(region, i, j));
      }
    }
    return region;
  }
}

function anchorOf({ options, width, height }: Frame): readonly [number, number] {
  return options.anchor ?? [width / 2, height];
}

/** Of some texels from `start` on, the first and the end of those near enough to a frame's side. */
function spanWithin(start: number, length: number, side: number): [number, number] {
  const first = Math.max(0, Math.ceil(-MOST_OVERHANG - start));
  return [first, Math.min(Math.ceil(length), Math.floor(side + MOST_OVERHANG - start))];
}
