import type { Pixels } from '../../scene/art/stamp.js';
import type { DrawMode } from '../../geometry/order/draw-mode.js';
import type { Scan } from '../scan.js';
import { paintShaded } from '../shaded-pixel.js';
import { Stack } from '../stack.js';
import { NO_SURFACE } from '../surfaces.js';
import { painterOf } from './painters.js';

/** How far a GPU's light may be from the exact one, out of 255. */
const LIGHT_ROUNDING = 4;

/** One of the pictures. */
export interface Side {
  mode: DrawMode | 'reference';
  picture: Pixels;
  /** The picture's data, if it is still to be painted. */
  blank: Uint8Array | null;
}

/** One picture along the row that a scan last cast: its colours, and the surfaces that its mode shows. */
export class SideRow {
  readonly stack: Stack;
  /** Whether it is blended exactly, while a GPU rounds at each step. */
  readonly isExact: boolean;
  private readonly scan: Scan;
  private readonly side: Side;
  private readonly background: number;
  private row: Pixels['data'];

  constructor(scan: Scan, side: Side, background: number) {
    this.scan = scan;
    this.side = side;
    this.background = background;
    this.stack = new Stack(scan, painterOf(side.mode, scan));
    this.isExact = side.mode === 'reference' || side.blank !== null;
    this.row = side.picture.data;
  }

  /** Takes a row of its picture, and first paints it if it is blank. */
  load(y: number): void {
    const { picture, blank } = this.side;
    const start = 4 * y * picture.width;
    if (blank !== null) this.stack.paintRow(this.background, blank, start);
    this.row = picture.data.subarray(start, start + 4 * picture.width);
  }

  /** Whether both have the same colour at a pixel, but for the rounding of blends and light. */
  agrees(other: SideRow, x: number): boolean {
    if (isSame(this.row, other.row, 4 * x)) return true;
    if (!this.isExact && !other.isExact) return false;
    this.stack.resolve(x);
    other.stack.resolve(x);
    return this.isRounding(other, 4 * x) || this.isShadowEdge(other, x);
  }

  /** For a picture that is not what its mode's order gives: the solid surface of its colour, or else the first. */
  shownByColor(x: number): number {
    const { surfaces, left } = this.scan;
    const { row } = this;
    for (
      let surface = surfaces.first(x - left);
      surface !== NO_SURFACE;
      surface = surfaces.next(surface)
    ) {
      const matches = [0, 1, 2, 3].every(
        (c) => Math.round(surfaces.channel(surface, c)) === row[4 * x + c],
      );
      if (matches) return surface;
    }
    return row[4 * x + 3] === 0 ? NO_SURFACE : this.stack.at(0);
  }

  /** Whether both show the same surfaces, right where a shadow ends. */
  private isShadowEdge({ stack: other }: SideRow, x: number): boolean {
    const { scan, stack } = this;
    const { shader } = scan;
    if (shader === null || stack.count !== other.count) return false;
    for (let i = 0; i < stack.count; i++) if (stack.at(i) !== other.at(i)) return false;
    shader.seeksEdges = true;
    paintShaded(scan, stack, x, this.background);
    shader.seeksEdges = false;
    return shader.isAtEdge;
  }

  /** Each blend in 8 bits may be one off, in premultiplied colour. A solid pixel has no blend. */
  private isRounding({ stack, row: other }: SideRow, at: number): boolean {
    const { translucent, count } = this.stack;
    const sheerBackground = translucent === count && (this.background & 255) % 255 !== 0;
    const ofLight = this.scan.shader === null ? 0 : LIGHT_ROUNDING;
    const blends = Math.max(translucent, stack.translucent) + Number(sheerBackground) + ofLight;
    if (blends === 0) return false;
    const one = this.row;
    const [alpha, otherAlpha] = [one[at + 3], other[at + 3]];
    // Storing straight colour rounds once more.
    const limit = blends + (Math.min(alpha, otherAlpha) < 255 ? 1 : 0);
    for (let channel = at; channel < at + 3; channel++) {
      if (Math.abs(one[channel] * alpha - other[channel] * otherAlpha) > 255 * limit) return false;
    }
    return Math.abs(alpha - otherAlpha) <= blends;
  }
}

function isSame(one: Pixels['data'], other: Pixels['data'], at: number): boolean {
  if (one[at + 3] !== other[at + 3]) return false;
  // The colour of a fully transparent pixel cannot be seen.
  return (
    one[at + 3] === 0 ||
    (one[at] === other[at] && one[at + 1] === other[at + 1] && one[at + 2] === other[at + 2])
  );
}
