import { IntList } from '../../geometry/order/lists.js';
import { LATTICE_SLACK } from '../../geometry/surface/ray.js';
import { SUBPIXELS } from '../../geometry/surface/piece.js';
import type { Raster } from '../gpu/raster.js';
import {
  ADDRESS,
  FLAGS,
  MATRIX,
  OPACITY,
  ORIGIN,
  SHAPE_FLAGS,
  SIZE,
  WORDS,
} from '../gpu/records.js';
import { BOTTOM, LEFT, RIGHT, TOP } from '../gpu/records.js';
import type { Records } from '../gpu/records.js';
import { PixelBox } from './pixel-space.js';
import type { PixelSpace } from './pixel-space.js';

/** Art of more pixels than this is drawn whole. */
const MOST_PIXELS = 2 ** 18;

/** A bit for each pixel of some art, in columns of words. An empty column lies on each side. */
interface Masks {
  shown: Int32Array;
  opaque: Int32Array;
}

/** Follows on the CPU, pixel for pixel, what the opaque texels of some records cover of the view. */
export class Coverage {
  private readonly records: Records;
  private readonly space: PixelSpace;
  private readonly view: Raster;
  /** By the art's address, negated and less 1 for art that is mirrored. */
  private readonly masks = new Map<number, Masks>();
  private zoom = 0;
  /** A bit for each pixel of the view, in columns of words. */
  private readonly covered = new IntList();
  private readonly within = new PixelBox();
  /** The pixels of the art that was last placed, and whether its opaque texels hide what is behind. */
  private readonly art = new PixelBox();
  private hides = false;
  private readonly part = new PixelBox();
  private readonly exposed = new PixelBox();

  constructor(records: Records, space: PixelSpace, view: Raster) {
    this.records = records;
    this.space = space;
    this.view = view;
  }

  /** At some zooms the CPU finds exactly the texel that the shader does. It works only at those. */
  get isExact(): boolean {
    const { scaleX, scaleY } = this.view;
    return scaleX === scaleY && (scaleX === 1 || scaleX === 2 || scaleX === 4);
  }

  /** To be called when the art's addresses may have changed. */
  forget(): void {
    this.masks.clear();
  }

  /** Uncovers some pixels of the view, and perhaps others. */
  uncover({ left, top, right, bottom }: PixelBox): void {
    const { covered, view } = this;
    const { whole } = this.space;
    const words = ((whole.right + 31) >> 5) * whole.bottom;
    if (view.scaleX !== this.zoom) this.forget();
    if (covered.length !== words) covered.reset(words, 0);
    this.zoom = view.scaleX;
    for (let column = left >> 5; column <= (right - 1) >> 5; column++) {
      covered.data.fill(0, column * whole.bottom + top, column * whole.bottom + bottom);
    }
  }

  /** Covers what the opaque texels of a measured record hide, among some pixels and perhaps others. */
  cover(record: number, pixels: PixelBox): void {
    const masks = this.place(record, pixels);
    if (masks === null || !this.hides) return;
    const { opaque } = masks;
    const { left, top, right, bottom } = this.within;
    const bits = this.covered.data;
    const shift = this.art.left & 31;
    for (let column = left >> 5; column <= (right - 1) >> 5; column++) {
      const before = this.startOf(column);
      const after = this.startOf(column + 1);
      const onView = column * this.space.whole.bottom;
      for (let y = top; y < bottom; y++)
        bits[onView + y] |= straddle(opaque[before + y], opaque[after + y], shift);
    }
  }

  /** Returns the box of those among some pixels that a measured record may show, and covers what it hides. */
  expose(record: number, pixels: PixelBox): PixelBox {
    const masks = this.place(record, pixels);
    const box = this.within;
    if (masks === null) return box;
    const { shown, opaque } = masks;
    const { left, top, right, bottom } = box;
    const bits = this.covered.data;
    const shift = this.art.left & 31;
    const hides = this.hides ? -1 : 0;
    this.exposed.set(0, 0, 0, 0);
    for (let column = left >> 5; column <= (right - 1) >> 5; column++) {
      const before = this.startOf(column);
      const after = this.startOf(column + 1);
      const onView = column * this.space.whole.bottom;
      const within = columnsWithin(box, column);
      let open = 0;
      let first = bottom;
      let last = 0;
      for (let y = top; y < bottom; y++) {
        const row =
          straddle(shown[before + y], shown[after + y], shift) & within & ~bits[onView + y];
        if (row === 0) continue;
        bits[onView + y] |= straddle(opaque[before + y], opaque[after + y], shift) & hides;
        open |= row;
        if (y < first) first = y;
        last = y;
      }
      this.includeOpen(column, open, first, last);
    }
    return this.exposed;
  }

  /** The box of those among some pixels that are not covered. */
  openPart(box: PixelBox): PixelBox {
    const bits = this.covered.data;
    this.exposed.set(0, 0, 0, 0);
    for (let column = box.left >> 5; column <= (box.right - 1) >> 5; column++) {
      const onView = column * this.space.whole.bottom;
      const within = columnsWithin(box, column);
      let open = 0;
      let first = box.bottom;
      let last = 0;
      for (let y = box.top; y < box.bottom; y++) {
        const row = within & ~bits[onView + y];
        if (row === 0) continue;
        open |= row;
        if (y < first) first = y;
        last = y;
      }
      this.includeOpen(column, open, first, last);
    }
    return this.exposed;
  }

  /** Sets `within` to a record's part of some pixels. If its art can be followed, it sets `art` and `hides`. */
  private place(record: number, pixels: PixelBox): Masks | null {
    const { floats, words, origin } = this.records;
    const { space, view, zoom } = this;
    const box = this.within.intersect(space.boxes[record], pixels);
    const at = record * WORDS;
    const across = floats[at + MATRIX];
    const width = words[at + SIZE] & 0xffff;
    const height = words[at + SIZE] >>> 16;
    const isUpright = floats[at + MATRIX + 1] === 0 && floats[at + MATRIX + 2] === 0;
    if (!isUpright || Math.abs(across) !== 1 || floats[at + MATRIX + 3] !== 1) return null;
    if (width === 0 || width * height * zoom ** 2 > MOST_PIXELS) return null;
    if (words[at + FLAGS] & SHAPE_FLAGS) return null;

    const artLeft = floats[at + ORIGIN] - (across < 0 ? width : 0);
    const artTop = floats[at + ORIGIN + 1];
    const slack = LATTICE_SLACK / SUBPIXELS;
    const left = Math.ceil((artLeft + origin.screenX - view.left - slack) * zoom - 0.5);
    const top = Math.ceil((artTop + origin.screenY - view.top - slack) * zoom - 0.5);
    this.art.set(left, top, left + width * zoom, top + height * zoom);
    if (box.intersect(box, this.art).area === 0) return null;
    const isUncut =
      floats[at + LEFT] < artLeft &&
      floats[at + TOP] < artTop &&
      floats[at + RIGHT] > artLeft + width &&
      floats[at + BOTTOM] > artTop + height;
    this.hides = isUncut && floats[at + OPACITY] === 1;
    return this.masksOf(words[at + ADDRESS], width, height, across < 0);
  }

  /** Where, in the placed art's masks, the earlier word under a column of the view has the view's row 0. */
  private startOf(column: number): number {
    const { left, top, bottom } = this.art;
    return (column - (left >> 5)) * (bottom - top) - top;
  }

  private includeOpen(column: number, open: number, first: number, last: number): void {
    if (open === 0) return;
    const end = 32 * column + 32;
    const left = end - 1 - Math.clz32(open & -open);
    this.exposed.include(this.part.set(left, first, end - Math.clz32(open), last + 1));
  }

  private masksOf(address: number, width: number, height: number, isMirrored: boolean): Masks {
    const key = isMirrored ? -1 - address : address;
    const known = this.masks.get(key);
    if (known) return known;
    const { zoom } = this;
    const texels = this.records.art.uniform.value.image.data as Uint8Array;
    const rows = height * zoom;
    const length = (Math.ceil((width * zoom) / 32) + 2) * rows;
    const masks = { shown: new Int32Array(length), opaque: new Int32Array(length) };
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < width * zoom; x++) {
        const column = Math.floor(x / zoom);
        const texel = Math.floor(y / zoom) * width + (isMirrored ? width - 1 - column : column);
        const alpha = texels[4 * (address + texel) + 3];
        const word = ((x >> 5) + 1) * rows + y;
        if (alpha > 0) masks.shown[word] |= 1 << x;
        if (alpha === 255) masks.opaque[word] |= 1 << x;
      }
    }
    this.masks.set(key, masks);
    return masks;
  }
}

/** The bits of a column of words that lie within a box. */
function columnsWithin({ left, right }: PixelBox, column: number): number {
  const before = Math.max(left - 32 * column, 0);
  const after = Math.max(32 * column + 32 - right, 0);
  return (-1 << before) & (-1 >>> after);
}

/** A word of the view, from the two words of some art that it straddles. */
function straddle(before: number, after: number, shift: number): number {
  return (after << shift) | ((before >>> 1) >>> (31 - shift));
}
