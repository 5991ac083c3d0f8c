import { BOX } from './caster.js';
import type { Caster } from './caster.js';

/** The terrain's casters by cell, so that what no ray can reach first is left out. */
export class Columns {
  private readonly byCell = new Map<number, Caster>();

  clear(): void {
    this.byCell.clear();
  }

  /** A column is drawn as several pieces. Returns false for all but the first. */
  add(caster: Caster): boolean {
    const key = keyOf(caster.x0, caster.y0);
    if (this.byCell.has(key)) return false;
    this.byCell.set(key, caster);
    return true;
  }

  /** Visits the columns that rise above a neighbour, cut down to what rises. */
  visitExposed(visit: (caster: Caster) => void): void {
    for (const caster of this.byCell.values()) {
      const { x0: x, y0: y } = caster;
      const alongX = Math.min(this.solidHeight(x - 1, y), this.solidHeight(x + 1, y));
      const alongY = Math.min(this.solidHeight(x, y - 1), this.solidHeight(x, y + 1));
      caster.z0 = Math.min(alongX, alongY, this.solidHeight(x, y));
      if (caster.z0 < caster.z1) visit(caster);
    }
  }

  /** How high the whole of a cell is filled. */
  solidHeight(x: number, y: number): number {
    const caster = this.byCell.get(keyOf(x, y));
    if (caster === undefined) return 0;
    const { kind, slopeX, slopeY, planeZ, x0, y0, z1 } = caster;
    if (kind === BOX) return z1;
    return planeZ + slopeX * x0 + slopeY * y0 + Math.min(slopeX, 0) + Math.min(slopeY, 0);
  }
}

function keyOf(x: number, y: number): number {
  return x * 2 ** 20 + y;
}
