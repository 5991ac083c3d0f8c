import { IntList } from '../../geometry/order/lists.js';
import { NONE, SOFT } from '../actors/cast.js';
import type { Cast } from '../actors/cast.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import { BoxGrid } from './box-grid.js';
import { liesBehind } from './depth-order.js';
import { overlap, PixelBox } from './pixel-space.js';
import type { PixelSpace } from './pixel-space.js';
import { MOST_RECTS } from './rect-pass.js';
import type { StillSet } from './still-set.js';

/**
 * What the picture holds: a painter's finished picture, the z-buffer's, or only its solid texels.
 * Those are `relit` when they lie on the ground, and a `Relighting` paints them.
 */
export type Holds = 'painted' | 'finished' | 'solids' | 'relit';

/**
 * A live record is simply drawn over the picture, unless a still one must come after it: one that
 * a painter draws later, one that may win a tie with it, or one with translucent texels before it.
 * This finds those places, and the parts of still records that are drawn again there.
 */
export class Repairs {
  /**
   * A translucent texel can be neither drawn twice nor drawn over. So where one is in the way, the
   * pixels start afresh from the ground, in these boxes, which share no pixel.
   */
  readonly afresh: PixelBox[] = [];
  afreshCount = 0;
  /** The still records in view. Unless the picture is `relit`, it is filled only if any are live. */
  readonly grid: BoxGrid;
  private readonly cast: Cast;
  private readonly set: StillSet;
  private readonly space: PixelSpace;
  private readonly troubled = new PixelBox();
  /** The parts to draw again, in a chain for each record. */
  private readonly parts: PixelBox[] = [];
  private readonly firstParts = new IntList();
  private readonly nextParts = new IntList();
  private readonly tied = new IntList();
  private cost = 0;
  /** The cuts of `exact` come in an order of their own, and only all together settle a tie. */
  private isCut = false;

  constructor(cast: Cast, set: StillSet, space: PixelSpace) {
    this.cast = cast;
    this.set = set;
    this.space = space;
    this.grid = new BoxGrid(space);
  }

  /** Returns what they cost, in pixels of art. It gives up once that is past `budget`. */
  find(holds: Holds, budget: number, isCut: boolean): number {
    this.isCut = isCut && holds === 'finished';
    const { set, grid, afresh } = this;
    this.afreshCount = this.nextParts.length = this.cost = 0;
    this.firstParts.reset(set.isStill.length, NONE);
    if (set.live.length > 0 || holds === 'relit') grid.fill(set.stills, set.stillPixels);
    for (let i = 0; i < set.live.length; i++) {
      this.repairAround(set.live.data[i], holds);
      if (this.afreshCount === MOST_RECTS || this.cost > budget) return Infinity;
    }
    for (let i = 0; i < this.afreshCount; i++) {
      this.cost += afresh[i].area;
      this.addParts(grid.search(afresh[i]), afresh[i], NONE);
    }
    return this.cost;
  }

  /** Copies a pass's list, with each still record replaced by its parts. */
  rewrite(pass: QuadPass, target: IntList): IntList {
    const { data, length } = pass.list;
    const { isStill } = this.set;
    const first = this.firstParts.data;
    const next = this.nextParts.data;
    target.length = 0;
    for (let i = 0; i < length; i++) {
      const record = pass.recordOf(data[i]);
      if (!isStill[record]) target.push(data[i]);
      for (let part = first[record]; part !== NONE; part = next[part]) {
        this.space.cut(pass, data[i], this.parts[part], target);
      }
    }
    return target;
  }

  private repairAround(live: number, holds: Holds): void {
    const { boxes, whole } = this.space;
    const { places } = this.set;
    const near = this.grid.search(boxes[live]);
    const troubled = this.troubled.set(0, 0, 0, 0);
    for (let i = 0; i < near.length; i++) {
      if (this.mustFollow(near.data[i], live, holds)) troubled.include(boxes[near.data[i]]);
    }
    if (troubled.intersect(troubled, boxes[live]).intersect(troubled, whole).area === 0) return;
    if (this.isCut) return this.startAfresh(troubled);
    const holdsSoft = holds === 'painted' || holds === 'finished';
    for (let i = 0; i < near.length && holdsSoft; i++) {
      const still = near.data[i];
      const isInTheWay = holds === 'finished' || places[still] > places[live];
      if (isInTheWay && this.cast.kinds[still] & SOFT && overlap(boxes[still], troubled)) {
        return this.startAfresh(troubled);
      }
    }
    this.addParts(holds === 'painted' ? near : this.listTied(live, near), troubled, places[live]);
  }

  /** By depth, only those that may win a tie with a live record are drawn again, or with one of those. */
  private listTied(live: number, { data, length }: IntList): IntList {
    const { tied } = this;
    const { places } = this.set;
    tied.length = 0;
    tied.push(live);
    // One that is taken leaves the candidates, which then start a place later.
    for (let i = 0, taken = 0; i < tied.length; i++) {
      for (let at = taken; at < length; at++) {
        const still = data[at];
        if (places[still] < places[tied.data[i]] || !this.mayTie(still, tied.data[i])) continue;
        data[at] = data[taken++];
        tied.push(still);
      }
    }
    return tied;
  }

  private mayTie(one: number, other: number): boolean {
    const { records } = this.cast;
    return !liesBehind(records, one, other) && !liesBehind(records, other, one);
  }

  private mustFollow(still: number, live: number, holds: Holds): boolean {
    const isLater = this.set.places[still] > this.set.places[live];
    if (holds === 'painted') return isLater;
    const { kinds, records } = this.cast;
    if (holds === 'finished' && kinds[still] & SOFT) {
      const blendsLater =
        !this.isCut && kinds[live] & SOFT && this.cast.compareTuples(still, live) > 0;
      return Boolean(blendsLater) || !liesBehind(records, still, live);
    }
    return (isLater || this.isCut) && this.mayTie(still, live);
  }

  /** The new box swallows all that it meets. */
  private startAfresh(pixels: PixelBox): void {
    const { afresh } = this;
    for (let i = 0; i < this.afreshCount; i++) {
      const other = afresh[i];
      if (!overlap(other, pixels)) continue;
      pixels.include(other);
      afresh[i] = afresh[--this.afreshCount];
      afresh[this.afreshCount] = other;
      i = -1;
    }
    (afresh[this.afreshCount++] ??= new PixelBox()).intersect(pixels, pixels);
  }

  /** Of some still records, those that come after a place are drawn again within some pixels. */
  private addParts({ data, length }: IntList, pixels: PixelBox, after: number): void {
    const { nextParts } = this;
    const first = this.firstParts.data;
    for (let i = 0; i < length; i++) {
      const record = data[i];
      const box = this.space.boxes[record];
      if (this.set.places[record] <= after || !overlap(box, pixels)) continue;
      this.cost += (this.parts[nextParts.length] ??= new PixelBox()).intersect(box, pixels).cost;
      nextParts.push(first[record]);
      first[record] = nextParts.length - 1;
    }
  }
}
