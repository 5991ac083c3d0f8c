import type { DrawList } from './draw-list.js';
import { SPRITE } from './sprite-tables.js';

/** A draw call takes time too, so plain art gets its own only for this many quads, and this share of a list. */
const [LEAST_QUADS, LEAST_SHARE] = [8, 1 / 16];

/** Finds the long runs of plain quads in a list, which need not pay for the shader that has materials. */
export class PlainRun {
  start = 0;
  end = 0;

  /** Moves to the first from a quad on, or else to the list's end. An entry has so many `words`. */
  find(list: DrawList, words: number, first: number): void {
    const { records, entries } = list;
    const quads = list.length / words;
    const least = Math.min(Math.max(LEAST_QUADS, quads * LEAST_SHARE), quads);
    let start = first;
    let end = first;
    for (; end < quads; end++) {
      const entry = entries[end * words];
      if (entry >= SPRITE || !records.hasMaterial(list.recordOf(entry))) continue;
      if (end - start >= least) break;
      start = end + 1;
    }
    this.start = end - start >= least ? start : quads;
    this.end = end;
  }
}
