import { withRoom } from '../math/grow.js';
import type { Sample } from '../geometry/surface/sample.js';

export const NO_SURFACE = -1;

const LINKS = 3;
const VALUES = 5;
/** Bits of a surface's third link. */
const [OVERHANGS, RECOLORED] = [1, 2];

/** Every surface that the rays of one row of pixels meet. Each pixel has a list, the last added first. */
export class Surfaces {
  private heads = new Int32Array(0);
  private links = new Int32Array(1024 * LINKS);
  private values = new Float64Array(1024 * VALUES);
  private count = 0;

  clear(pixels: number): void {
    if (this.heads.length < pixels) this.heads = new Int32Array(pixels);
    this.heads.fill(NO_SURFACE);
    this.count = 0;
  }

  add(pixel: number, piece: number, sample: Sample): void {
    if (this.count * LINKS === this.links.length) this.grow();
    const { links, values } = this;
    const surface = this.count++;
    links[surface * LINKS] = this.heads[pixel];
    links[surface * LINKS + 1] = piece;
    links[surface * LINKS + 2] = sample.overhang ? OVERHANGS : 0;
    values[surface * VALUES] = sample.red;
    values[surface * VALUES + 1] = sample.green;
    values[surface * VALUES + 2] = sample.blue;
    values[surface * VALUES + 3] = sample.alpha;
    values[surface * VALUES + 4] = sample.depth;
    this.heads[pixel] = surface;
  }

  /** A copy of a surface in another colour, 0xRRGGBBAA. It is in no pixel's list. */
  recolored(original: number, rgba: number): number {
    if (this.count * LINKS === this.links.length) this.grow();
    const { links, values } = this;
    const surface = this.count++;
    const alpha = rgba & 255;
    links.copyWithin(surface * LINKS, original * LINKS, (original + 1) * LINKS);
    links[surface * LINKS + 2] |= RECOLORED;
    values[surface * VALUES] = ((rgba >>> 24) * alpha) / 255;
    values[surface * VALUES + 1] = (((rgba >>> 16) & 255) * alpha) / 255;
    values[surface * VALUES + 2] = (((rgba >>> 8) & 255) * alpha) / 255;
    values[surface * VALUES + 3] = alpha;
    values[surface * VALUES + 4] = this.depth(original);
    return surface;
  }

  first(pixel: number): number {
    return this.heads[pixel];
  }

  next(surface: number): number {
    return this.links[surface * LINKS];
  }

  piece(surface: number): number {
    return this.links[surface * LINKS + 1];
  }

  overhangs(surface: number): boolean {
    return (this.links[surface * LINKS + 2] & OVERHANGS) !== 0;
  }

  isRecolored(surface: number): boolean {
    return (this.links[surface * LINKS + 2] & RECOLORED) !== 0;
  }

  /** Red, green, blue or alpha: premultiplied, from 0 to 255. */
  channel(surface: number, channel: number): number {
    return this.values[surface * VALUES + channel];
  }

  isSolid(surface: number): boolean {
    return this.values[surface * VALUES + 3] === 255;
  }

  depth(surface: number): number {
    return this.values[surface * VALUES + 4];
  }

  private grow(): void {
    this.links = withRoom(this.links, (this.count + 1) * LINKS);
    this.values = withRoom(this.values, (this.count + 1) * VALUES);
  }
}
