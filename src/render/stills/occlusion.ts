import { IntList } from '../../order/lists.js';
import { LATTICE_SLACK } from '../../surface/ray.js';
import { SUBPIXELS } from '../../surface/piece.js';
import type { QuadPass } from '../gpu/quad-pass.js';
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

/** It starts to pay when a pass covers the view this many times. */
const LEAST_OVERDRAW = 3;
/** Art of more pixels than this is drawn whole. */
const MOST_PIXELS = 2 ** 18;

/** A bit for each pixel of some art, in columns of words. An empty column lies on each side. */
interface Masks {
  shown: Int32Array;
  opaque: Int32Array;
}

/** Cuts each sprite of a painter's pass down to what the opaque texels of later ones leave of it. */
export class Occlusion {
  private readonly records: Records;
  private readonly space: PixelSpace;
  private readonly view: Raster;
  /** By the art's address, negated and less 1 for art that is mirrored. */
  private readonly masks = new Map<number, Masks>();
  private zoom = 0;
  /** A bit for each pixel of the view, in columns of words. */
  private readonly covered = new IntList();
  private readonly kept = new IntList();
  private readonly within = new PixelBox();
  private readonly part = new PixelBox();
  private readonly exposed = new PixelBox();

  constructor(records: Records, space: PixelSpace, view: Raster) {
    this.records = records;
    this.space = space;
    this.view = view;
  }

  /** To be called when the art's addresses may have changed. */
  forget(): void {
    this.masks.clear();
  }

  apply(pass: QuadPass): void {
    const { space, kept, within } = this;
    const { data, length } = pass.drawn;
    const { scaleX, scaleY } = this.view;
    // At these zooms the CPU finds exactly the texel that the shader does.
    if (scaleX !== scaleY || (scaleX !== 1 && scaleX !== 2 && scaleX !== 4)) return;
    let pixels = 0;
    for (let i = 0; i < length; i++)
      pixels += within.intersect(space.measure(data[i] >> 1), space.whole).area;
    if (pixels * this.view.pixelCost < LEAST_OVERDRAW * space.whole.area) return;

    if (scaleX !== this.zoom) this.forget();
    this.zoom = scaleX;
    this.covered.reset(((space.whole.right + 31) >> 5) * space.whole.bottom, 0);
    kept.length = 0;
    for (let i = length - 1; i >= 0; i--) {
      const exposed = this.expose(data[i] >> 1);
      if (exposed.area > 0) space.cut(pass, data[i], exposed, kept);
    }
    kept.data.subarray(0, kept.length).reverse();
    pass.drawn = kept;
  }

  /** Returns the box of the pixels that a record may show, and then covers those that it hides. */
  private expose(record: number): PixelBox {
    const { floats, words, origin } = this.records;
    const { space, view, zoom } = this;
    const box = this.within.intersect(space.boxes[record], space.whole);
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
      if (open === 0) continue;
      const end = 32 * column + 32;
      exposed.include(
        this.part.set(end - 1 - Math.clz32(open & -open), first, end - Math.clz32(open), last + 1),
      );
    }
    return exposed.intersect(exposed, box);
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
