import type { CellRange } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';
import { BlockList } from '../world/block-list.js';
import type { Presence } from '../world/block-list.js';
import { NOISE } from '../world/block.js';
import type { Block } from '../world/block.js';
import type { Segment } from '../world/segment.js';

const END = -1;

/** The blocks of a square of cells, filed by cell, so that many rays cost one look at the scene. */
export class BlockMap {
  private readonly blocks = new BlockList();
  private minX = 0;
  private minY = 0;
  private width = 0;
  /** For each cell: the highest level at which anything there stops a ray, and its first entry. */
  private tops = new Float64Array(0);
  private firsts = new Int32Array(0);
  /** For each entry: its block, and the next entry of the same cell. */
  private readonly filed: Block[] = [];
  private readonly nexts: number[] = [];
  private readonly found = { items: [] as Block[], count: 0 };

  gather(scene: Scene, cells: CellRange, counts: Presence): void {
    const { minX, minY, maxX, maxY } = cells;
    const { items, count } = this.blocks
      .clear()
      .addMap(scene, minX, minY, maxX, maxY)
      .addEntities(scene, { x0: minX, y0: minY, x1: maxX + 1, y1: maxY + 1 }, counts);
    const width = maxX - minX + 1;
    const size = width * (maxY - minY + 1);
    if (size > this.tops.length) {
      this.tops = new Float64Array(size);
      this.firsts = new Int32Array(size);
    }
    this.minX = minX;
    this.minY = minY;
    this.width = width;
    const { tops, firsts, filed, nexts } = this;
    tops.fill(-Infinity, 0, size);
    firsts.fill(END, 0, size);
    let entry = 0;
    for (let i = count - 1; i >= 0; i--) {
      const block = items[i];
      const lastX = Math.min(maxX, Math.ceil(block.x1 - NOISE) - 1);
      const lastY = Math.min(maxY, Math.ceil(block.y1 - NOISE) - 1);
      for (let y = Math.max(minY, Math.floor(block.y0 + NOISE)); y <= lastY; y++) {
        for (let x = Math.max(minX, Math.floor(block.x0 + NOISE)); x <= lastX; x++) {
          const cell = (y - minY) * width + (x - minX);
          tops[cell] = Math.max(tops[cell], block.z1 + block.wall);
          filed[entry] = block;
          nexts[entry] = firsts[cell];
          firsts[cell] = entry++;
        }
      }
    }
  }

  /** The blocks over one grid cell, until the next call. */
  over(x: number, y: number): Pick<BlockList, 'items' | 'count'> {
    const { found, filed, nexts } = this;
    found.count = 0;
    const first = this.firsts[(y - this.minY) * this.width + (x - this.minX)];
    for (let at = first; at !== END; at = nexts[at]) found.items[found.count++] = filed[at];
    return found;
  }

  /** Whether a ray, which ends in grid cell (x, y), meets nothing. */
  isClear(ray: Segment, x: number, y: number): boolean {
    const { tops, firsts, filed, nexts, width } = this;
    const { start, dx, dy, dz } = ray;
    const startX = Math.floor(start.x);
    const startY = Math.floor(start.y);
    let cell = (startY - this.minY) * width + (startX - this.minX);
    let leftX = Math.abs(x - startX);
    let leftY = Math.abs(y - startY);
    const perX = 1 / Math.abs(dx);
    const perY = 1 / Math.abs(dy);
    let atX = leftX === 0 ? 1 : (dx > 0 ? startX + 1 - start.x : start.x - startX) * perX;
    let atY = leftY === 0 ? 1 : (dy > 0 ? startY + 1 - start.y : start.y - startY) * perY;
    for (let enters = 0; ;) {
      const leaves = atX < atY ? atX : atY;
      if (start.z + dz * (dz < 0 ? leaves : enters) < tops[cell] + NOISE) {
        for (let at = firsts[cell]; at !== END; at = nexts[at]) {
          if (ray.enters(filed[at])) return false;
        }
      }
      if (leftX + leftY === 0) return true;
      enters = leaves;
      if (atX < atY) {
        cell += dx > 0 ? 1 : -1;
        atX = --leftX === 0 ? 1 : atX + perX;
      } else {
        cell += dy > 0 ? width : -width;
        atY = --leftY === 0 ? 1 : atY + perY;
      }
    }
  }
}
