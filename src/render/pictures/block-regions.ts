import { withRoom } from '../../math/grow.js';
import { emptyEdges } from '../../math/shapes.js';
import type { CellRange } from '../../math/shapes.js';
import type { Device } from '../gpu/device.js';
import { listTable } from '../gpu/draw-list.js';
import type { DrawList } from '../gpu/draw-list.js';
import type { Regions } from '../gpu/quad-renderer.js';
import type { Table } from '../gpu/table.js';
import type { BlockGrid } from './block-grid.js';
import { bitsOf, BlockMask, lowestBit } from './block-mask.js';

const edges = emptyEdges();
const blocks: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
let rounds = 0;

/** Rectangles of a grid's blocks that share none. Each is a word: its first and last column and row, in bytes. */
export class BlockRegions implements Regions {
  count = 0;
  readonly table: Table;
  private readonly grid: BlockGrid;
  /** It tells these regions from all others. No list changes while they are being painted. */
  private round = 0;
  /** The blocks that any holds, and those that are in the top row of one. */
  private readonly held = new BlockMask();
  private readonly tops = new BlockMask();
  /** By block that is held: the word of its region. */
  private labels = new Int32Array(0);

  constructor(device: Device, grid: BlockGrid) {
    this.table = listTable(device);
    this.grid = grid;
  }

  get side(): number {
    return this.grid.side;
  }

  clear(): void {
    this.round = ++rounds;
    this.count = 0;
  }

  add({ minX, minY, maxX, maxY }: CellRange): void {
    const { columns, rows } = this.grid;
    if (this.count === 0) {
      this.labels = withRoom(this.labels, columns * rows);
      this.held.reset(columns, rows);
      this.tops.reset(columns, rows);
    }
    const { table, labels } = this;
    const at = 2 * this.count++;
    const word = minX | (minY << 8) | (maxX << 16) | (maxY << 24);
    table.touch(at, at + 2);
    table.words[at + 1] = word;
    this.held.add(minX, minY, maxX, maxY);
    this.tops.add(minX, minY, maxX, minY);
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) labels[y * columns + x] = word;
    }
  }

  wordOf(region: number): number {
    return this.table.words[2 * region + 1];
  }

  blocksOf(region: number, target: CellRange): CellRange {
    const word = this.wordOf(region);
    target.minX = word & 255;
    target.minY = (word >> 8) & 255;
    target.maxX = (word >> 16) & 255;
    target.maxY = word >>> 24;
    return target;
  }

  clip(list: DrawList): DrawList {
    const { clipped, entries, cuts } = list;
    if (list.clippedFor === this.round) return clipped;
    list.clippedFor = this.round;
    clipped.clear();
    clipped.cuts = cuts;
    for (let i = 0; i < list.length; i++) {
      list.edgesOf(entries[i], edges);
      if (this.grid.blocksOf(edges, blocks)) this.addQuads(entries[i], blocks, clipped);
    }
    return clipped;
  }

  /** Lists an entry once for each region that has any of some blocks. */
  private addQuads(entry: number, { minX, minY, maxX, maxY }: CellRange, list: DrawList): void {
    const { labels } = this;
    const { columns } = this.grid;
    const { stride, words: tops } = this.tops;
    for (let column = minX >> 5; column <= maxX >> 5; column++) {
      const own = bitsOf(column, minX, maxX);
      // A region is met in the first row and the first column that it shares with them.
      let bits = this.held.words[minY * stride + column] & own;
      for (let y = minY; ; bits = tops[++y * stride + column] & own) {
        while (bits !== 0) {
          const x = (column << 5) + lowestBit(bits);
          const word = labels[y * columns + x];
          if (x === Math.max(minX, word & 255)) list.pushClipped(entry, word);
          bits &= ~bitsOf(column, x, (word >> 16) & 255);
        }
        if (y === maxY) break;
      }
    }
  }
}
