import { IN_PAGE, PAGE_BITS, PAGE_NODES } from './pages.js';

export const MAX_LANDMARKS = 8;

/** For every page that no flood has got to. */
const UNREACHED = /* @__PURE__ */ new Int32Array(PAGE_NODES * MAX_LANDMARKS);

/** Where a node's numbers begin, among those of its page. */
export function placeOf(node: number): number {
  return (node & IN_PAGE) * MAX_LANDMARKS;
}

/**
 * For each node and landmark, a constant less the cost between them, or 0 until the flood gets there.
 * A node's numbers lie together, since a search reads them all and waits mostly for memory.
 * Each page has its own array, since to grow one for all would stop a frame.
 */
export class Nearness {
  private readonly pages: Int32Array[] = [];

  valuesFor(node: number): Int32Array {
    const page = node >> PAGE_BITS;
    return page < this.pages.length ? this.pages[page] : UNREACHED;
  }

  get(node: number, slot: number): number {
    return this.valuesFor(node)[placeOf(node) + slot];
  }

  set(node: number, slot: number, value: number): void {
    const { pages } = this;
    const page = node >> PAGE_BITS;
    while (pages.length <= page) pages.push(UNREACHED);
    if (pages[page] === UNREACHED) pages[page] = new Int32Array(UNREACHED.length);
    pages[page][placeOf(node) + slot] = value;
  }

  clearPage(start: number): void {
    if (start >> PAGE_BITS < this.pages.length) this.pages[start >> PAGE_BITS] = UNREACHED;
  }

  clearSlot(slot: number): void {
    for (const values of this.pages) {
      for (let at = slot; at < values.length; at += MAX_LANDMARKS) values[at] = 0;
    }
  }
}
