import type { WebGLRenderer } from 'three';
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
import type { Records } from '../gpu/records.js';
import { PixelBox } from './pixel-space.js';
import type { PixelSpace } from './pixel-space.js';

/** It starts to pay when a pass covers the view this many times. */
const LEAST_OVERDRAW = 3;
/** For each row of a stamp: the columns that hold all that shows, and its longest opaque run. */
const [SHOWN, SHOWN_END, OPAQUE, OPAQUE_END, FIELDS] = [0, 1, 2, 3, 4];

/** A GPU fills a hidden pixel sooner than the CPU can find that it is hidden. */
export function drawsOnCpu(renderer: WebGLRenderer): boolean {
  const gl = renderer.getContext();
  let name = gl.getParameter(gl.RENDERER) as string;
  const info = name === 'WebKit WebGL' ? gl.getExtension('WEBGL_debug_renderer_info') : null;
  if (info) name = gl.getParameter(info.UNMASKED_RENDERER_WEBGL) as string;
  return /SwiftShader|llvmpipe|Basic Render/i.test(name);
}

/** Cuts each sprite of a painter's pass down to what the opaque texels of later ones leave of it. */
export class Occlusion {
  private readonly records: Records;
  private readonly space: PixelSpace;
  private readonly view: Raster;
  /** By the art's address, negated and less 1 for art that is mirrored. */
  private readonly spans = new Map<number, Int32Array>();
  /** A bit for each pixel of the view, in rows of `stride` words. */
  private readonly covered = new IntList();
  private stride = 0;
  private readonly kept = new IntList();
  private readonly within = new PixelBox();
  private readonly exposed = new PixelBox();

  constructor(records: Records, space: PixelSpace, view: Raster) {
    this.records = records;
    this.space = space;
    this.view = view;
  }

  /** To be called when the art's addresses may have changed. */
  forget(): void {
    this.spans.clear();
  }

  apply(pass: QuadPass): void {
    const { space, kept, within } = this;
    const { data, length } = pass.drawn;
    const { scaleX, scaleY } = this.view;
    // At these zooms the CPU finds exactly the texel that the shader does.
    const shift = Math.log2(scaleX);
    if (scaleX !== scaleY || shift !== (shift & 7)) return;
    let pixels = 0;
    for (let i = 0; i < length; i++)
      pixels += within.intersect(space.measure(data[i] >> 1), space.whole).area;
    if (pixels < LEAST_OVERDRAW * space.whole.area) return;

    this.stride = (space.whole.right + 31) >> 5;
    this.covered.reset(this.stride * space.whole.bottom, 0);
    kept.length = 0;
    for (let i = length - 1; i >= 0; i--) {
      const exposed = this.expose(data[i] >> 1, shift);
      if (exposed.area > 0) kept.push(space.cut(data[i], exposed));
    }
    kept.data.subarray(0, kept.length).reverse();
    pass.drawn = kept;
  }

  /** Returns the box of the pixels that a record may show, and then covers those that it hides. */
  private expose(record: number, shift: number): PixelBox {
    const { floats, words, origin } = this.records;
    const { space, view, stride } = this;
    const box = this.within.intersect(space.boxes[record], space.whole);
    const at = record * WORDS;
    const across = floats[at + MATRIX];
    const isUpright = floats[at + MATRIX + 1] === 0 && floats[at + MATRIX + 2] === 0;
    const isPlain = words[at + SIZE] !== 0 && (words[at + FLAGS] & SHAPE_FLAGS) === 0;
    if (!isPlain || !isUpright || Math.abs(across) !== 1 || floats[at + MATRIX + 3] !== 1)
      return box;

    const spans = this.spansOf(words[at + ADDRESS], words[at + SIZE], across < 0);
    const artLeft = floats[at + ORIGIN] - (across < 0 ? words[at + SIZE] & 0xffff : 0);
    const slack = LATTICE_SLACK / SUBPIXELS;
    const left = Math.ceil((artLeft + origin.screenX - view.left - slack) * view.scaleX - 0.5) | 0;
    const top =
      Math.ceil((floats[at + ORIGIN + 1] + origin.screenY - view.top - slack) * view.scaleY - 0.5) |
      0;
    // The outermost pixels of a box may lie beyond an edge that it was cut to.
    const own = space.boxes[record];
    const hidesFrom = own.left + 1;
    const hidesTo = own.right - 1;
    const hides = floats[at + OPACITY] === 1;
    const bits = this.covered.data;
    const lastRow = Math.min(box.bottom, top + ((spans.length / FIELDS) << shift));
    let minX = box.right;
    let minY = lastRow;
    let maxX = 0;
    let maxY = 0;
    for (let y = Math.max(box.top, top); y < lastRow; y++) {
      const span = ((y - top) >> shift) * FIELDS;
      const from = Math.max(box.left, left + (spans[span + SHOWN] << shift));
      const to = Math.min(box.right, left + (spans[span + SHOWN_END] << shift));
      const solidFrom = Math.max(hidesFrom, left + (spans[span + OPAQUE] << shift));
      const rowHides = hides && y > own.top && y < own.bottom - 1;
      const solidTo = rowHides ? Math.min(hidesTo, left + (spans[span + OPAQUE_END] << shift)) : 0;
      for (let x = from & ~31; x < to; x += 32) {
        const word = y * stride + (x >> 5);
        const open = bitsBetween(from - x, to - x) & ~bits[word];
        if (open === 0) continue;
        bits[word] |= bitsBetween(solidFrom - x, solidTo - x);
        minX = Math.min(minX, x + 31 - Math.clz32(open & -open));
        maxX = Math.max(maxX, x + 32 - Math.clz32(open));
        minY = Math.min(minY, y);
        maxY = y + 1;
      }
    }
    return this.exposed.set(minX, minY, maxX, maxY);
  }

  private spansOf(address: number, size: number, isMirrored: boolean): Int32Array {
    const key = isMirrored ? -1 - address : address;
    let spans = this.spans.get(key);
    if (spans) return spans;
    const texels = this.records.art.uniform.value.image.data as Uint8Array;
    const [width, height] = [size & 0xffff, size >>> 16];
    this.spans.set(key, (spans = new Int32Array(height * FIELDS)));
    for (let y = 0, at = 0; y < height; y++, at += FIELDS) {
      for (let x = 0, run = 0; x < width; x++) {
        const alpha = texels[4 * (address + y * width + (isMirrored ? width - 1 - x : x)) + 3];
        run = alpha === 255 ? run + 1 : 0;
        if (alpha === 0) continue;
        if (spans[at + SHOWN_END] === 0) spans[at + SHOWN] = x;
        spans[at + SHOWN_END] = x + 1;
        if (run <= spans[at + OPAQUE_END] - spans[at + OPAQUE]) continue;
        spans[at + OPAQUE] = x + 1 - run;
        spans[at + OPAQUE_END] = x + 1;
      }
    }
    return spans;
  }
}

/** The bits of a word from one place up to another. Either may lie outside it. */
function bitsBetween(from: number, to: number): number {
  if (to <= 0 || from >= 32) return 0;
  return (from <= 0 ? -1 : -1 << from) & (to >= 32 ? -1 : ~(-1 << to));
}
