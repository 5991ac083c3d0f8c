import { IntList } from '../../order/lists.js';
import { LATTICE_SLACK } from '../../surface/ray.js';
import { SUBPIXELS } from '../../surface/piece.js';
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

  /** Returns the box of the pixels that a measured record may show, and then covers those that it hides. */
  expose(record: number, pixels: PixelBox): PixelBox {
    const { floats, words, origin } = this.records;
    const { space, view, zoom } = this;
    const box = this.within.intersect(space.boxes[record], pixels);
    const at = record * WORDS;
    const across = floats[at + MATRIX];
    const width = words[at + SIZE] & 0xffff;
    const height = words[at + SIZE] >>> 16;
    const isUpright = floats[at + MATRIX + 1] === 0 && floats[at + MATRIX + 2] === 0;
    if (!isUpright || Math.abs(across) !== 1 || floats[at + MATRIX + 3] !== 1) return box;
    if (width === 0 || width * height * zoom ** 2 > MOST_PIXELS) return box;
    if (words[at + FLAGS] & SHAPE_FLAGS || box.area === 0) return box;

    const { shown, opaque } = this.masksOf(words[at + ADDRESS], width, height, across < 0);
    const artLeft = floats[at + ORIGIN] - (across < 0 ? width : 0);
    const artTop = floats[at + ORIGIN + 1];
    const slack = LATTICE_SLACK / SUBPIXELS;
    const left = Math.ceil((artLeft + origin.screenX - view.left - slack) * zoom - 0.5) | 0;
    const top = Math.ceil((artTop + origin.screenY - view.top - slack) * zoom - 0.5) | 0;
    const isUncut =
      floats[at + LEFT] < artLeft &&
      floats[at + TOP] < artTop &&
      floats[at + RIGHT] > artLeft + width &&
      floats[at + BOTTOM] > artTop + height;
    const hides = isUncut && floats[at + OPACITY] === 1 ? -1 : 0;

    const bits = this.covered.data;
    const rows = (height * zoom) | 0;
    const firstRow = Math.max(box.top, top);
    const endRow = Math.min(box.bottom, top + rows);
    const lastColumn = (Math.min(box.right, left + ((width * zoom) | 0)) - 1) >> 5;
    const shift = left & 31;
    const exposed = this.exposed.set(0, 0, 0, 0);
    for (let column = Math.max(box.left, left) >> 5; column <= lastColumn; column++) {
      // A word of the view straddles two of the art.
      const before = (column - (left >> 5)) * rows - top;
      const after = before + rows;
      const onView = column * space.whole.bottom;
      let open = 0;
      let first = endRow;
      let last = 0;
      for (let y = firstRow; y < endRow; y++) {
        const row =
          ((shown[after + y] << shift) | ((shown[before + y] >>> 1) >>> (31 - shift))) &
          ~bits[onView + y];
        if (row === 0) continue;
        bits[onView + y] |=
          ((opaque[after + y] << shift) | ((opaque[before + y] >>> 1) >>> (31 - shift))) & hides;
        open |= row;
        if (y < first) first = y;
        last = y;
      }
      this.includeOpen(column, open & columnsWithin(box, column), first, last);
    }
    return exposed.intersect(exposed, box);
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
