import type { Scan } from '../reference/scan.js';
import { Stack } from '../reference/stack.js';
import { NO_SURFACE } from '../reference/surfaces.js';
import type { Pixels } from '../art/stamp.js';
import type { DrawMode } from '../order/draw-mode.js';
import { CauseFinder } from './causes.js';
import { painterOf } from './painters.js';
import type { PairCount, Tally } from './tally.js';
import { thingOf } from './things.js';

/** One of the two pictures. */
export interface Side {
  mode: DrawMode | 'reference';
  picture: Pixels;
  /** The picture's data, if it is still to be painted. */
  blank: Uint8Array | null;
}

/** Compares the block that a scan has loaded, and names what each mode shows where they differ. */
export class BlockComparison {
  private readonly scan: Scan;
  private readonly sides: readonly Side[];
  private readonly tally: Tally;
  private readonly stacks: Stack[];
  private readonly causes: CauseFinder;
  /** Whether one picture was blended exactly, while the other may have been rounded at each step. */
  private readonly allowsRounding: boolean;
  private readonly pairs = new Map<number, PairCount>();

  constructor(scan: Scan, sides: readonly Side[], tally: Tally) {
    this.scan = scan;
    this.sides = sides;
    this.tally = tally;
    this.stacks = sides.map(({ mode }) => new Stack(scan, painterOf(mode, scan)));
    this.causes = new CauseFinder(
      scan,
      sides.some(({ mode }) => mode === 'zbuffer'),
    );
    this.allowsRounding = sides.some(({ mode, blank }) => mode === 'reference' || blank !== null);
  }

  compareRow(y: number, background: number): void {
    const { scan, sides, stacks } = this;
    const { width, data: one } = sides[0].picture;
    const other = sides[1].picture.data;
    let isCast = false;
    for (const [side, { blank }] of sides.entries()) {
      if (blank === null) continue;
      if (!isCast) scan.castRow(y);
      isCast = true;
      stacks[side].paintRow(background, blank, 4 * y * width);
    }
    for (let x = scan.left; x < scan.right; x++) {
      const at = 4 * (y * width + x);
      if (isSame(one, other, at)) continue;
      if (!isCast) scan.castRow(y);
      isCast = true;
      stacks[0].resolve(x);
      stacks[1].resolve(x);
      if (!this.isRounding(at, background)) this.blame(x, y, at);
    }
  }

  /** Each blend in 8 bits may be one off, in premultiplied colour. A solid pixel has no blend. */
  private isRounding(at: number, background: number): boolean {
    const [{ translucent, count }, otherStack] = this.stacks;
    const sheerBackground = translucent === count && (background & 255) % 255 !== 0;
    const blends = Math.max(translucent, otherStack.translucent) + Number(sheerBackground);
    if (!this.allowsRounding || blends === 0) return false;
    const [one, other] = [this.sides[0].picture.data, this.sides[1].picture.data];
    const [alpha, otherAlpha] = [one[at + 3], other[at + 3]];
    // Storing straight colour rounds once more.
    const limit = blends + (Math.min(alpha, otherAlpha) < 255 ? 1 : 0);
    for (let channel = at; channel < at + 3; channel++) {
      if (Math.abs(one[channel] * alpha - other[channel] * otherAlpha) > 255 * limit) return false;
    }
    return Math.abs(alpha - otherAlpha) <= blends;
  }

  private blame(x: number, y: number, at: number): void {
    const [one, other] = this.stacks;
    let layer = 0;
    while (
      layer < one.count &&
      layer < other.count &&
      one.surfaces[layer] === other.surfaces[layer]
    )
      layer++;
    const explained = layer < one.count || layer < other.count;
    const front = explained ? one.at(layer) : this.shownByColor(0, x, at);
    const back = explained ? other.at(layer) : this.shownByColor(1, x, at);
    this.tally.add(this.pairOf(front, back), this.causes.causeOf(front, back), x, y);
  }

  /** For a picture that is not what its mode's order gives: the solid surface of its colour, or else the first. */
  private shownByColor(side: number, x: number, at: number): number {
    const { surfaces, left } = this.scan;
    const { data } = this.sides[side].picture;
    for (
      let surface = surfaces.first(x - left);
      surface !== NO_SURFACE;
      surface = surfaces.next(surface)
    ) {
      const matches = [0, 1, 2, 3].every(
        (c) => Math.round(surfaces.channel(surface, c)) === data[at + c],
      );
      if (matches) return surface;
    }
    return data[at + 3] === 0 ? NO_SURFACE : this.stacks[side].at(0);
  }

  private pairOf(front: number, back: number): PairCount {
    const { surfaces, pieces, ray } = this.scan;
    const i = front === NO_SURFACE ? -1 : surfaces.piece(front);
    const j = back === NO_SURFACE ? -1 : surfaces.piece(back);
    const key = i * (pieces.count + 1) + j;
    let pair = this.pairs.get(key);
    if (pair === undefined) {
      pair = this.tally.pair(
        thingOf(pieces.items[i] ?? null, ray.projection),
        thingOf(pieces.items[j] ?? null, ray.projection),
      );
      this.pairs.set(key, pair);
    }
    return pair;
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
