import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { IntList } from '../../geometry/order/lists.js';
import { NONE } from '../actors/cast.js';
import type { Cast } from '../actors/cast.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import { BOTTOM, LEFT, RIGHT, TOP, WORDS } from '../gpu/records.js';

/** Where WebGL runs on the CPU, a quad costs about as much as this many of its pixels. */
const QUAD_COST = 128;

/** Whole pixels of the view. It is a class of its own so that V8 keeps them as integers. */
export class PixelBox implements Edges {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  get area(): number {
    const { left, top, right, bottom } = this;
    return right > left && bottom > top ? (right - left) * (bottom - top) : 0;
  }

  /** What a quad of this size costs, in pixels. */
  get cost(): number {
    return this.area + QUAD_COST;
  }

  set(left: number, top: number, right: number, bottom: number): this {
    this.left = left | 0;
    this.top = top | 0;
    this.right = right | 0;
    this.bottom = bottom | 0;
    return this;
  }

  intersect(a: PixelBox, b: PixelBox): this {
    const { min, max } = Math;
    return this.set(
      max(a.left, b.left),
      max(a.top, b.top),
      min(a.right, b.right),
      min(a.bottom, b.bottom),
    );
  }

  include(b: PixelBox): this {
    const { min, max } = Math;
    const a = this.area === 0 ? b : this;
    return this.set(
      min(a.left, b.left),
      min(a.top, b.top),
      max(a.right, b.right),
      max(a.bottom, b.bottom),
    );
  }
}

export function overlap(a: PixelBox, b: PixelBox): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Records as rectangles of the view's pixels, and copies of them that are cut to such rectangles. */
export class PixelSpace {
  /** All of the view's pixels. */
  readonly whole = new PixelBox();
  /** By record: the pixels that it may cover, as `measure` left them. */
  readonly boxes: PixelBox[] = [];
  private readonly cast: Cast;
  private readonly view: Raster;
  private readonly edges = emptyEdges();
  private readonly shared = new PixelBox();
  private scaleX = 1;
  private scaleY = 1;
  /** The pixel of the records' origin. */
  private originX = 0;
  private originY = 0;
  private copies = NONE;

  constructor(cast: Cast, view: Raster) {
    this.cast = cast;
    this.view = view;
  }

  /** Frees the last frame's copies. */
  begin(): void {
    this.cast.drop(this.copies);
    this.forget();
    const { left, top, scaleX, scaleY, viewport } = this.view;
    const { screenX, screenY } = this.cast.records.origin;
    this.whole.set(0, 0, viewport.z, viewport.w);
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    this.originX = (screenX - left) * scaleX;
    this.originY = (screenY - top) * scaleY;
  }

  /** To be called when the cast was cleared. */
  forget(): void {
    this.copies = NONE;
  }

  measure(record: number): PixelBox {
    const { floats } = this.cast.records;
    const { boxes, scaleX, scaleY, originX, originY } = this;
    while (boxes.length <= record) boxes.push(new PixelBox());
    const box = boxes[record];
    const at = record * WORDS;
    box.left = Math.floor(floats[at + LEFT] * scaleX + originX) | 0;
    box.top = Math.floor(floats[at + TOP] * scaleY + originY) | 0;
    box.right = Math.ceil(floats[at + RIGHT] * scaleX + originX) | 0;
    box.bottom = Math.ceil(floats[at + BOTTOM] * scaleY + originY) | 0;
    return box;
  }

  /** Takes an entry of a pass's list, and lists one that draws the same only within some pixels. */
  cut(pass: QuadPass, entry: number, pixels: PixelBox, target: IntList): void {
    const { cast, edges } = this;
    const box = this.boxes[pass.recordOf(entry)];
    if (this.shared.intersect(box, pixels).area === box.area) return target.push(entry);
    const { left, top, scaleX, scaleY } = this.view;
    edges.left = left + pixels.left / scaleX;
    edges.top = top + pixels.top / scaleY;
    edges.right = left + pixels.right / scaleX;
    edges.bottom = top + pixels.bottom / scaleY;
    if (pass.cuts !== null) {
      const clipped = pass.cuts.clip(entry >> 1, edges);
      if (clipped >= 0) target.push(2 * clipped);
      return;
    }
    const copy = cast.take();
    cast.next[copy] = this.copies;
    this.copies = copy;
    cast.records.copy(entry >> 1, copy);
    cast.records.clip(copy, edges);
    target.push(2 * copy + (entry & 1));
  }
}
