import { IntList, sizesToEnds } from '../../math/lists.js';
import type { SortNode } from './sort-node.js';

const CELLS_PER_NODE = 4;

/** Receives each pair of nodes whose screen bounds overlap, once, with `first < second`. */
export interface PairVisitor {
  visitPair(first: number, second: number): void;
}

/**
 * A screen grid whose cells have the size of a typical node. It wraps round, so its size follows the
 * number of nodes and not their spread: far clusters share cells, and a huge box fills each cell once.
 */
export class BroadPhase {
  private columns = 1;
  private rows = 1;
  /** Four a node: first column, first row, columns spanned, rows spanned. */
  private readonly spans = new IntList();
  private readonly starts = new IntList();
  private readonly entries = new IntList();

  findPairs(nodes: readonly SortNode[], count: number, visitor: PairVisitor): void {
    if (count < 2) return;
    this.layOut(nodes, count);
    const cells = this.columns * this.rows;
    const starts = this.starts.reset(cells + 1, 0);
    this.spread(count, null);
    this.spread(count, this.entries.reset(sizesToEnds(starts, cells), 0));
    for (let cell = 0; cell < cells; cell++) {
      if (starts[cell + 1] - starts[cell] > 1) this.visitCell(nodes, cell, visitor);
    }
  }

  private layOut(nodes: readonly SortNode[], count: number): void {
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    let logWidths = 0;
    let logHeights = 0;
    for (let index = 0; index < count; index++) {
      const node = nodes[index];
      left = Math.min(left, node.left);
      top = Math.min(top, node.top);
      right = Math.max(right, node.right);
      bottom = Math.max(bottom, node.bottom);
      logWidths += Math.log(Math.max(node.right - node.left, 1));
      logHeights += Math.log(Math.max(node.bottom - node.top, 1));
    }
    // The geometric mean, because a few huge boxes must not coarsen the grid.
    const cellWidth = Math.exp(logWidths / count);
    const cellHeight = Math.exp(logHeights / count);
    const limit = CELLS_PER_NODE * count;
    let columns = Math.min(Math.floor((right - left) / cellWidth) + 1, limit);
    let rows = Math.min(Math.floor((bottom - top) / cellHeight) + 1, limit);
    while (columns * rows > limit) {
      if (columns > rows) columns = Math.ceil(columns / 2);
      else rows = Math.ceil(rows / 2);
    }
    this.columns = columns | 0;
    this.rows = rows | 0;

    const spans = this.spans.reset(4 * count, 0);
    for (let index = 0; index < count; index++) {
      const node = nodes[index];
      const column = Math.floor((node.left - left) / cellWidth);
      const row = Math.floor((node.top - top) / cellHeight);
      spans[4 * index] = column % columns;
      spans[4 * index + 1] = row % rows;
      spans[4 * index + 2] = Math.min(
        Math.floor((node.right - left) / cellWidth) - column + 1,
        columns,
      );
      spans[4 * index + 3] = Math.min(Math.floor((node.bottom - top) / cellHeight) - row + 1, rows);
    }
  }

  /** Counts each cell's nodes or, given `entries`, lists them in ascending order. */
  private spread(count: number, entries: Int32Array | null): void {
    const { columns, rows } = this;
    const spans = this.spans.data;
    const starts = this.starts.data;
    for (let index = count - 1; index >= 0; index--) {
      for (let down = 0; down < spans[4 * index + 3]; down++) {
        const rowStart = ((spans[4 * index + 1] + down) % rows) * columns;
        for (let across = 0; across < spans[4 * index + 2]; across++) {
          const cell = rowStart + ((spans[4 * index] + across) % columns);
          if (entries) entries[--starts[cell]] = index;
          else starts[cell]++;
        }
      }
    }
  }

  private visitCell(nodes: readonly SortNode[], cell: number, visitor: PairVisitor): void {
    const spans = this.spans.data;
    const entries = this.entries.data;
    const end = this.starts.data[cell + 1];
    const column = cell % this.columns;
    const row = (cell - column) / this.columns;
    for (let i = this.starts.data[cell]; i < end; i++) {
      const first = entries[i];
      const a = nodes[first];
      for (let j = i + 1; j < end; j++) {
        const second = entries[j];
        const b = nodes[second];
        // A pair belongs to the cell that holds the top left corner of its overlap.
        if (spans[4 * (a.left > b.left ? first : second)] !== column) continue;
        if (spans[4 * (a.top > b.top ? first : second) + 1] !== row) continue;
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) {
          visitor.visitPair(first, second);
        }
      }
    }
  }
}
