import { withRoom } from '../../math/grow.js';
import { emptyEdges } from '../../math/shapes.js';
import type { CellRange } from '../../math/shapes.js';
import type { Device } from '../gpu/device.js';
import { listTable } from '../gpu/draw-list.js';
import type { DrawList } from '../gpu/draw-list.js';
import type { Regions } from '../gpu/quad-renderer.js';
import type { Table } from '../gpu/table.js';
import type { BlockGrid } from './block-grid.js';

const edges = emptyEdges();
const blocks: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

/** Rectangles of a grid's blocks that share none. Each is a word: its first and last column and row, in bytes. */
export class BlockRegions implements Regions {
  count = 0;
  readonly table: Table;
  private readonly grid: BlockGrid;
  /** By block: 1 more than the number of the region that holds it, or 0. */
  private labels = new Int32Array(0);

  constructor(device: Device, grid: BlockGrid) {
    this.table = listTable(device);
    this.grid = grid;
  }

  get side(): number {
    return this.grid.side;
  }

  clear(): void {
    this.labels = withRoom(this.labels, this.grid.columns * this.grid.rows);
    if (this.count > 0) this.labels.fill(0);
    this.count = 0;
  }

  add({ minX, minY, maxX, maxY }: CellRange): void {
    const { table, labels } = this;
    const { columns } = this.grid;
    const at = 2 * this.count++;
    table.touch(at, at + 2);
    table.words[at + 1] = minX | (minY << 8) | (maxX << 16) | (maxY << 24);
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) labels[y * columns + x] = this.count;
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
    for (let y = minY; y <= maxY; y++) {
      for (let x = minX; x <= maxX; x++) {
        const label = labels[y * columns + x];
        if (label === 0) continue;
        const word = this.wordOf(label - 1);
        const isNew = y === minY || y === ((word >> 8) & 255);
        if (isNew) {
          list.push(entry);
          list.push(word);
        }
        x = (word >> 16) & 255;
      }
    }
  }
}
