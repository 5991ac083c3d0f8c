import { withRoom } from '../../math/grow.js';
import { emptyEdges } from '../../math/shapes.js';
import { Ray } from '../../geometry/surface/ray.js';
import { Sample, samplePiece } from '../../geometry/surface/sample.js';
import type { Cuts } from './cuts.js';
import { PixelBlock } from './pixel-block.js';
import type { PixelGrid } from './pixel-block.js';
import type { Shard } from './shard.js';

/** A shard, and what is known of it while its pixels are looked at. */
class Entry {
  shard!: Shard;
  readonly block: PixelBlock;
  /** Its depth at the present pixel. */
  depth = 0;

  constructor(grid: PixelGrid) {
    this.block = new PixelBlock(grid);
  }
}

const sample = new Sample();
const edges = emptyEdges();

/**
 * Orders shards that no plane parts, such as those of depth maps, by sampling each pixel. One order
 * is kept for as long a run of pixels as it is right for, so shards that only seem to cross stay whole.
 */
export class PixelSorter {
  private readonly grid: PixelGrid;
  /** The first `count` are the shards, from the back to the front in the present run. */
  private readonly entries: Entry[] = [];
  private count = 0;
  /** The places in `entries` of those on the present row, and of those at the present pixel. */
  private onRow = new Int32Array(8);
  private atPixel = new Int32Array(8);
  private readonly whole: PixelBlock;
  private readonly part: PixelBlock;
  /** The pixel at which the present run began. */
  private runX = 0;
  private runY = 0;
  private ray: Ray | null = null;

  constructor(grid: PixelGrid) {
    this.grid = grid;
    this.whole = new PixelBlock(grid);
    this.part = new PixelBlock(grid);
  }

  sort(shards: Shard[], first: number, end: number, block: PixelBlock, cuts: Cuts): void {
    const { entries, grid } = this;
    const { projection } = shards[first].actor.origin;
    const ray = (this.ray ??= new Ray(projection));
    ray.sampling = grid.sampling;
    this.count = end - first;
    this.onRow = withRoom(this.onRow, this.count);
    this.atPixel = withRoom(this.atPixel, this.count);
    for (let i = 0; i < this.count; i++) {
      const entry = (entries[i] ??= new Entry(grid));
      entry.shard = shards[first + i];
      entry.block.cover(entry.shard.toEdges(projection, edges), block);
    }
    this.whole.set(block.firstX, block.firstY, block.endX, block.endY);
    this.runX = block.firstX;
    this.runY = block.firstY;
    for (let y = block.firstY; y < block.endY; y++) {
      ray.aimDown(grid.top + (y + 0.5) / grid.scaleY);
      this.sortRow(y, ray, cuts);
    }
    this.endRun(block.firstX, block.endY, cuts);
  }

  private sortRow(y: number, ray: Ray, cuts: Cuts): void {
    const { entries, onRow, atPixel, grid } = this;
    let count = 0;
    let firstX = Infinity;
    let endX = -Infinity;
    for (let i = 0; i < this.count; i++) {
      const { block } = entries[i];
      if (y < block.firstY || y >= block.endY) continue;
      onRow[count++] = i;
      firstX = Math.min(firstX, block.firstX);
      endX = Math.max(endX, block.endX);
    }
    for (let x = firstX; x < endX && count > 1; x++) {
      ray.aimAcross(grid.left + (x + 0.5) / grid.scaleX);
      let found = 0;
      let isInOrder = true;
      for (let i = 0; i < count; i++) {
        const entry = entries[onRow[i]];
        if (!showsAt(entry, x, ray)) continue;
        if (found > 0 && isBehind(entry, entries[atPixel[found - 1]])) isInOrder = false;
        atPixel[found++] = onRow[i];
      }
      if (isInOrder) continue;
      this.endRun(x, y, cuts);
      this.reorder(found);
    }
  }

  /** Sorts those at the present pixel among the places that they have. */
  private reorder(found: number): void {
    const { entries, atPixel } = this;
    for (let i = 1; i < found; i++) {
      const entry = entries[atPixel[i]];
      let j = i;
      for (; j > 0 && isBehind(entry, entries[atPixel[j - 1]]); j--) {
        entries[atPixel[j]] = entries[atPixel[j - 1]];
      }
      entries[atPixel[j]] = entry;
    }
  }

  /** Lists the run up to a pixel: the rest of its first row, its whole rows, and the start of its last. */
  private endRun(x: number, y: number, cuts: Cuts): void {
    const { firstX, endX } = this.whole;
    const { runX, runY } = this;
    if (runY === y) this.list(runX, y, x, y + 1, cuts);
    else {
      const firstWhole = runX === firstX ? runY : runY + 1;
      this.list(runX, runY, endX, firstWhole, cuts);
      this.list(firstX, firstWhole, endX, y, cuts);
      this.list(firstX, y, x, y + 1, cuts);
    }
    this.runX = x;
    this.runY = y;
  }

  private list(firstX: number, firstY: number, endX: number, endY: number, cuts: Cuts): void {
    const part = this.part.set(firstX, firstY, endX, endY);
    for (let i = 0; i < this.count && !part.isEmpty; i++) {
      const { shard } = this.entries[i];
      cuts.add(shard.actor, part, shard);
    }
  }
}

/** Also notes its depth there. */
function showsAt(entry: Entry, x: number, ray: Ray): boolean {
  const { block, shard } = entry;
  if (x < block.firstX || x >= block.endX || !samplePiece(shard.actor.piece, ray, sample)) {
    return false;
  }
  entry.depth = sample.depth;
  return sample.alpha < 255 && shard.holds(ray.u, ray.v, sample.depth);
}

function isBehind(a: Entry, b: Entry): boolean {
  return a.depth === b.depth ? a.shard.actor.rank < b.shard.actor.rank : a.depth < b.depth;
}
