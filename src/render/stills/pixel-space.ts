import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { NONE } from '../actors/cast.js';
import type { Cast } from '../actors/cast.js';
import type { Raster } from '../gpu/raster.js';
import { BOTTOM, LEFT, RIGHT, TOP, WORDS } from '../gpu/records.js';

export function areaOf({ left, top, right, bottom }: Edges): number {
  return right > left && bottom > top ? (right - left) * (bottom - top) : 0;
}

/** Whether two rectangles of pixels share one. */
export function overlap(a: Edges, b: Edges): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function intersect(a: Edges, b: Edges, target: Edges): Edges {
  target.left = Math.max(a.left, b.left);
  target.top = Math.max(a.top, b.top);
  target.right = Math.min(a.right, b.right);
  target.bottom = Math.min(a.bottom, b.bottom);
  return target;
}

/** Records as rectangles of the view's pixels, and copies of them that are cut to such rectangles. */
export class PixelSpace {
  /** All of the view's pixels. */
  readonly whole = { left: 0, top: 0, right: 0, bottom: 0 };
  /** By record: the pixels that it may cover, as `measure` left them. */
  readonly boxes: Edges[] = [];
  private readonly cast: Cast;
  private readonly view: Raster;
  private readonly edges = emptyEdges();
  private copies = NONE;

  constructor(cast: Cast, view: Raster) {
    this.cast = cast;
    this.view = view;
  }

  /** Frees the last frame's copies. */
  begin(): void {
    this.cast.drop(this.copies);
    this.forget();
    this.whole.right = this.view.viewport.z;
    this.whole.bottom = this.view.viewport.w;
  }

  /** To be called when the cast was cleared. */
  forget(): void {
    this.copies = NONE;
  }

  measure(record: number): Edges {
    const { floats, origin } = this.cast.records;
    const { left, top, scaleX, scaleY } = this.view;
    while (this.boxes.length <= record) this.boxes.push({ left: 0, top: 0, right: 0, bottom: 0 });
    const box = this.boxes[record];
    const at = record * WORDS;
    box.left = Math.floor((floats[at + LEFT] + origin.screenX - left) * scaleX) | 0;
    box.top = Math.floor((floats[at + TOP] + origin.screenY - top) * scaleY) | 0;
    box.right = Math.ceil((floats[at + RIGHT] + origin.screenX - left) * scaleX) | 0;
    box.bottom = Math.ceil((floats[at + BOTTOM] + origin.screenY - top) * scaleY) | 0;
    return box;
  }

  /** Takes an entry of a pass's list, and gives one that draws the same only within some pixels. */
  cut(entry: number, pixels: Edges): number {
    const { cast, edges } = this;
    const box = this.boxes[entry >> 1];
    if (areaOf(intersect(box, pixels, edges)) === areaOf(box)) return entry;
    const { left, top, scaleX, scaleY } = this.view;
    edges.left = left + pixels.left / scaleX;
    edges.top = top + pixels.top / scaleY;
    edges.right = left + pixels.right / scaleX;
    edges.bottom = top + pixels.bottom / scaleY;
    const copy = cast.take();
    cast.next[copy] = this.copies;
    this.copies = copy;
    cast.records.copy(entry >> 1, copy);
    cast.records.clip(copy, edges);
    return 2 * copy + (entry & 1);
  }
}
