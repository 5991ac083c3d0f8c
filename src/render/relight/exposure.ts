import { IntList } from '../../geometry/order/lists.js';
import { NONE, SOLID } from '../actors/cast.js';
import type { Cast } from '../actors/cast.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import { liesBefore, liesBehind } from '../stills/depth-order.js';
import { PixelBox } from '../stills/pixel-space.js';
import type { StillCache } from '../stills/still-cache.js';

/** What is left of a box is sought in bands of this many rows, or in eighths if it is tall. */
const LEAST_BAND = 12;
/** A quad costs about as much as this many lit pixels. */
const QUAD_COST = 100;

/** Finds what the opaque texels of still things leave to be seen of something that lies behind them. */
export class Exposure {
  /** What the last search found. They share no pixel. */
  readonly parts: PixelBox[] = [];
  count = 0;
  private readonly stills: StillCache;
  private readonly cast: Cast;
  private readonly kept = new IntList();
  private readonly box = new PixelBox();
  private readonly band = new PixelBox();
  private readonly joined = new PixelBox();

  constructor(stills: StillCache, cast: Cast) {
    this.stills = stills;
    this.cast = cast;
  }

  /** Cuts each record of a pass down to what may show. */
  trim(pass: QuadPass): void {
    const { kept, parts } = this;
    const { space, coverage } = this.stills;
    const { data, length } = pass.drawn;
    if (!coverage.isExact) return;
    kept.length = 0;
    for (let i = 0; i < length; i++) {
      this.search(space.measure(data[i] >> 1), data[i] >> 1, 0);
      for (let part = 0; part < this.count; part++) space.cut(pass, data[i], parts[part], kept);
    }
    pass.drawn = kept;
  }

  /** The same for some pixels in which nothing matters that is nearer than `nearness`, from cell (0, 0). */
  find(pixels: PixelBox, nearness: number): void {
    const { x, y } = this.cast.records.origin;
    this.search(pixels, NONE, nearness - x - y);
  }

  private search(pixels: PixelBox, record: number, nearness: number): void {
    const { box, band } = this;
    const { space, coverage, repairs } = this.stills;
    const { records, kinds } = this.cast;
    this.count = 0;
    if (box.intersect(pixels, space.whole).area === 0) return;
    if (!coverage.isExact) return this.add(box);
    const { data, length } = repairs.grid.search(box);
    coverage.uncover(box);
    for (let i = 0; i < length; i++) {
      const still = data[i];
      const isBefore =
        record === NONE ? liesBefore(records, still, nearness) : liesBehind(records, record, still);
      if (isBefore && kinds[still] & SOLID) coverage.cover(still, box);
    }
    const rows = Math.max(LEAST_BAND, (box.bottom - box.top) >> 3);
    for (let top = box.top; top < box.bottom; top += rows) {
      band.set(box.left, top, box.right, Math.min(top + rows, box.bottom));
      this.add(record === NONE ? coverage.openPart(band) : coverage.expose(record, band));
    }
  }

  /** It joins the part above it, where one quad is cheaper than two. */
  private add(part: PixelBox): void {
    const { parts, count, joined } = this;
    if (part.area === 0) return;
    const above = count > 0 ? parts[count - 1] : part;
    joined.intersect(above, above).include(part);
    if (count > 0 && joined.area <= above.area + part.area + QUAD_COST) above.include(part);
    else (parts[this.count++] ??= new PixelBox()).intersect(part, part);
  }
}
