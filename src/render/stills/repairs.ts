import { clearEdges, emptyEdges, include } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { IntList } from '../../order/lists.js';
import { SOFT } from '../actors/cast.js';
import type { Cast } from '../actors/cast.js';
import { BoxGrid } from './box-grid.js';
import { liesBehind } from './depth-order.js';
import { areaOf, intersect, overlap } from './pixel-space.js';
import type { PixelSpace } from './pixel-space.js';
import { MOST_RECTS } from './rect-pass.js';
import type { StillSet } from './still-set.js';

/** What the picture holds: a painter's finished picture, the z-buffer's, or only its solid texels. */
export type Holds = 'painted' | 'finished' | 'solids';

/** As `after`: the pixels start again from the ground, and every still record is drawn there. */
export const AFRESH = -1;

/** Pixels where the still records whose places come `after` some place are drawn again. */
export interface Repair extends Edges {
  after: number;
}

/**
 * A live record is simply drawn over the picture, unless a still one must come after it: one that
 * a painter draws later, one that may win a tie with it, or one with translucent texels before it.
 * This finds those places, as rectangles that share no pixel.
 */
export class Repairs {
  /** Only the first `count` are meant. */
  readonly items: Repair[] = [];
  count = 0;
  private readonly cast: Cast;
  private readonly set: StillSet;
  private readonly space: PixelSpace;
  private readonly grid: BoxGrid;
  private readonly troubled = emptyEdges();
  /** By record: whether a repair may touch it. */
  private readonly touched = new IntList();

  constructor(cast: Cast, set: StillSet, space: PixelSpace) {
    this.cast = cast;
    this.set = set;
    this.space = space;
    this.grid = new BoxGrid(space);
  }

  /** Returns how many pixels of still records they draw, or `Infinity` if they are too many. */
  find(holds: Holds): number {
    const { set, grid, troubled } = this;
    const { boxes, whole } = this.space;
    this.count = 0;
    this.touched.reset(set.isStill.length, 0);
    if (set.live.length > 0) grid.fill(set.stills);
    for (let i = 0; i < set.live.length; i++) {
      const live = set.live.data[i];
      const { data, length } = grid.search(boxes[live]);
      clearEdges(troubled);
      for (let j = 0; j < length; j++) {
        if (this.mustFollow(data[j], live, holds)) include(troubled, boxes[data[j]]);
      }
      intersect(intersect(troubled, boxes[live], troubled), whole, troubled);
      if (areaOf(troubled) > 0) this.add(troubled, set.places[live]);
      if (this.count === MOST_RECTS) return Infinity;
    }
    let pixels = 0;
    for (let i = 0; i < this.count; i++) pixels += this.survey(this.items[i], holds);
    return pixels;
  }

  /** Copies a pass's list, with each still record replaced by its parts within the repairs. */
  rewrite({ data, length }: IntList, target: IntList): IntList {
    const { items, count, space } = this;
    const { isStill, places } = this.set;
    target.length = 0;
    for (let i = 0; i < length; i++) {
      const record = data[i] >> 1;
      if (!isStill[record]) target.push(data[i]);
      if (!this.touched.data[record]) continue;
      for (let j = 0; j < count; j++) {
        if (places[record] <= items[j].after || !overlap(space.boxes[record], items[j])) continue;
        target.push(space.cut(data[i], items[j]));
      }
    }
    return target;
  }

  private mustFollow(still: number, live: number, holds: Holds): boolean {
    const isLater = this.set.places[still] > this.set.places[live];
    if (holds === 'painted') return isLater;
    const { kinds, records } = this.cast;
    if (holds === 'finished' && kinds[still] & SOFT) {
      const blendsLater = kinds[live] & SOFT && this.cast.compareTuples(still, live) > 0;
      return Boolean(blendsLater) || !liesBehind(records, still, live);
    }
    return isLater && !liesBehind(records, still, live) && !liesBehind(records, live, still);
  }

  /** Adds a repair, which swallows all that it meets. */
  private add(pixels: Edges, place: number): void {
    const { items } = this;
    let after = place;
    for (let i = 0; i < this.count; i++) {
      const other = items[i];
      if (!overlap(other, pixels)) continue;
      include(pixels, other);
      after = Math.min(after, other.after);
      items[i] = items[--this.count];
      items[this.count] = other;
      i = -1;
    }
    const repair = (items[this.count++] ??= { left: 0, top: 0, right: 0, bottom: 0, after: 0 });
    repair.left = pixels.left | 0;
    repair.top = pixels.top | 0;
    repair.right = pixels.right | 0;
    repair.bottom = pixels.bottom | 0;
    repair.after = after;
  }

  /** A translucent texel can be neither drawn twice nor drawn over, so its repair starts afresh. */
  private survey(repair: Repair, holds: Holds): number {
    const { data, length } = this.grid.search(repair);
    const { places } = this.set;
    for (let i = 0; i < length && holds !== 'solids'; i++) {
      const isInTheWay = holds === 'finished' || places[data[i]] > repair.after;
      if (isInTheWay && this.cast.kinds[data[i]] & SOFT) repair.after = AFRESH;
    }
    let pixels = repair.after === AFRESH ? areaOf(repair) : 0;
    for (let i = 0; i < length; i++) {
      if (places[data[i]] <= repair.after || this.touched.data[data[i]] === repair.left + 1)
        continue;
      this.touched.data[data[i]] = repair.left + 1;
      pixels += areaOf(intersect(this.space.boxes[data[i]], repair, this.troubled));
    }
    return pixels;
  }
}
