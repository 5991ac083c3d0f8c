import { BOX } from './caster.js';
import type { Caster } from './caster.js';

/** The terrain's casters by cell, so that what no ray can reach first is left out. */
export class Columns {
  /** One for a cell, or one for each half of a folded top. */
  private readonly byCell = new Map<number, Caster[]>();

  clear(): void {
    this.byCell.clear();
  }

  /** A column is drawn as several pieces. Returns false for all but the first of each half. */
  add(caster: Caster): boolean {
    const key = keyOf(caster.x0, caster.y0);
    const held = this.byCell.get(key);
    if (held?.some(({ sideX }) => sideX === caster.sideX)) return false;
    this.byCell.set(key, [...(held ?? []), caster]);
    return true;
  }

  /** Visits the columns that rise above a neighbour, cut down to what rises. */
  visitExposed(visit: (caster: Caster) => void): void {
    for (const casters of this.byCell.values()) {
      const { x0: x, y0: y } = casters[0];
      const alongX = Math.min(this.solidHeight(x - 1, y), this.solidHeight(x + 1, y));
      const alongY = Math.min(this.solidHeight(x, y - 1), this.solidHeight(x, y + 1));
      const base = Math.min(alongX, alongY, this.solidHeight(x, y));
      for (const caster of casters) if ((caster.z0 = base) < caster.z1) visit(caster);
    }
  }

  /** A height up to which the whole of a cell is filled. */
  solidHeight(x: number, y: number): number {
    const casters = this.byCell.get(keyOf(x, y));
    return casters
      ? Math.max(0, Math.min(lowestTop(casters[0]), lowestTop(casters[casters.length - 1])))
      : 0;
  }
}

function lowestTop({ kind, slopeX, slopeY, planeZ, x0, y0, z1 }: Caster): number {
  if (kind === BOX) return z1;
  return planeZ + slopeX * x0 + slopeY * y0 + Math.min(slopeX, 0) + Math.min(slopeY, 0);
}

function keyOf(x: number, y: number): number {
  return x * 2 ** 20 + y;
}
