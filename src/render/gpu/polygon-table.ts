import type { Polygon } from '../../geometry/surface/polygon.js';
import { EXTRA_WORDS, hashOfExtras } from './extras.js';
import type { Origin } from './origin.js';
import { EDGE_MARGIN } from './raster.js';
import type { Table } from './table.js';

/** shaders/polygon.vert.glsl reads these. */
const [US, VS, PER_U, PER_V, START, DASH, SPEED, BAND] = [0, 4, 8, 9, 10, 11, 12, 13];
/** A band is no steeper than this on the screen. */
const STEEPEST = 16;

/** The polygons of some records, which lie in their extras. */
export class PolygonTable {
  private readonly table: Table;
  /** The records whose dashes moved when they were last written. Some may have been freed since. */
  readonly flowing = new Set<number>();

  constructor(extras: Table) {
    this.table = extras;
  }

  /** Gives a number that is never 0, and that differs for polygons that differ. */
  write(record: number, polygon: Polygon, origin: Origin): number {
    const at = record * EXTRA_WORDS;
    this.table.touch(at, at + EXTRA_WORDS);
    const { floats, words } = this.table;
    for (let i = 0; i < 4; i++) {
      floats[at + US + i] = polygon.us[i] - (origin.x - origin.y);
      floats[at + VS + i] = polygon.vs[i] - (origin.x + origin.y);
    }
    floats[at + PER_U] = polygon.perU;
    floats[at + PER_V] = polygon.perV;
    words[at + START] = polygon.start;
    words[at + DASH] = polygon.dash;
    words[at + SPEED] = polygon.speed;
    this.writeBand(at + BAND, polygon, origin);
    if (polygon.speed !== 0) this.flowing.add(record);
    return hashOfExtras(words, at, at + BAND) || 1;
  }

  /** It runs along the widest edge. */
  private writeBand(at: number, { us, vs }: Polygon, origin: Origin): void {
    const { halfWidth, halfHeight } = origin.projection;
    let widest = 0;
    let slope = 0;
    for (let i = 0; i < 4; i++) {
      const across = us[(i + 1) & 3] - us[i];
      if (Math.abs(across) <= widest) continue;
      widest = Math.abs(across);
      slope = ((vs[(i + 1) & 3] - vs[i]) * halfHeight) / (across * halfWidth);
    }
    slope = Math.abs(slope) > STEEPEST ? 0 : Math.fround(slope);
    let top = Infinity;
    let bottom = -Infinity;
    for (let i = 0; i < 4; i++) {
      const y = vs[i] * halfHeight - origin.screenY - slope * (us[i] * halfWidth - origin.screenX);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    }
    const margin = EDGE_MARGIN * (1 + Math.abs(slope));
    const { floats } = this.table;
    floats[at] = slope;
    floats[at + 1] = top - margin;
    floats[at + 2] = bottom + margin;
  }
}
