import { BOX } from './caster.js';
import type { Caster } from './caster.js';

interface Column {
  readonly first: Caster;
  /** The other half of a folded top. */
  second: Caster | null;
  solidHeight: number;
}

/** The terrain's casters by cell, so that what no ray can reach first is left out. */
export class Columns {
  private readonly byCell = new Map<number, Column>();

  clear(): void {
    this.byCell.clear();
  }

  /** A column is drawn as several pieces. Returns false for all but the first of each half. */
  add(caster: Caster): boolean {
    const key = keyOf(caster.x0, caster.y0);
    const held = this.byCell.get(key);
    const solidHeight = Math.max(0, lowestTop(caster));
    if (held === undefined) {
      this.byCell.set(key, { first: caster, second: null, solidHeight });
      return true;
    }
    if (held.second !== null || held.first.sideX === caster.sideX) return false;
    held.second = caster;
    held.solidHeight = Math.min(held.solidHeight, solidHeight);
    return true;
  }

  /** Hands the casters back, each cut down to what rises above a neighbour. That may be nothing. */
  handBack(take: (caster: Caster) => void): void {
    for (const { first, second, solidHeight } of this.byCell.values()) {
      const { x0: x, y0: y } = first;
      const alongX = Math.min(this.solidHeight(x - 1, y), this.solidHeight(x + 1, y));
      const alongY = Math.min(this.solidHeight(x, y - 1), this.solidHeight(x, y + 1));
      const base = Math.min(alongX, alongY, solidHeight);
      first.z0 = base;
      take(first);
      if (second === null) continue;
      second.z0 = base;
      take(second);
    }
  }

  /** A height up to which the whole of a cell is filled. */
  solidHeight(x: number, y: number): number {
    return this.byCell.get(keyOf(x, y))?.solidHeight ?? 0;
  }
}

function lowestTop({ kind, slopeX, slopeY, planeZ, x0, y0, z1 }: Caster): number {
  if (kind === BOX) return z1;
  return planeZ + slopeX * x0 + slopeY * y0 + Math.min(slopeX, 0) + Math.min(slopeY, 0);
}

function keyOf(x: number, y: number): number {
  return x * 2 ** 20 + y;
}
