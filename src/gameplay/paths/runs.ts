import { withRoom } from '../../math/grow.js';
import { EASY, isSubgoal, LINKED } from './links.js';
import {
  firstOf,
  indexInPage,
  LAST,
  PAGE_BITS,
  roomAhead,
  SIDE,
  SIDE_BITS,
  STEP_NODES,
} from './pages.js';
import type { Page } from './pages.js';
import type { StepTable } from './step-table.js';

/** A page has a line in each row and in each column. A line has a word for each of its two directions. */
const WORDS = 4 * SIDE;
/** Then come a word for the rows that have been traced, one for the columns, and the four pages around. */
const [TRACED, AROUND, STRIDE] = [WORDS, WORDS + 2, WORDS + 6];

/** In place of a length: the effort was used up first. */
export const PAUSED = -1;

/**
 * Where straight runs over even ground end, so that a scan crosses a page at once. A word has a bit
 * for each cell of its line, in the order that a run passes them: for a subgoal, or a dead end.
 */
export class Runs {
  /** The node on which the last run ended. */
  end = 0;
  /** Whether it could have gone on, had it not been as long as it may. */
  isOpen = false;
  private words = new Int32Array(0);

  constructor(private readonly table: StepTable) {}

  invalidate({ start }: Page): void {
    const first = STRIDE * (start >> PAGE_BITS);
    this.words.fill(0, first + TRACED, first + STRIDE);
  }

  /**
   * How many steps it is from a node to the end of its run, or `most` if that is less. There must be
   * one step. It traces nothing once the graph's effort is `until`.
   */
  lengthFrom(node: number, direction: number, most: number, until: number): number {
    const axis = direction & 1;
    const line = (axis === 1 ? node : node >> SIDE_BITS) & LAST;
    let page = node >> PAGE_BITS;
    // Places are counted along the run, from the edge of the page that it has got to.
    let origin = LAST - roomAhead(node, direction);
    for (let place = origin + 1; ; place = 0, origin -= SIDE) {
      const first = STRIDE * page;
      if (first >= this.words.length || (this.words[first + TRACED + axis] & (1 << line)) === 0) {
        if (this.table.graph.effort >= until) return PAUSED;
        this.trace(page, axis, line);
      }
      const ends = place === SIDE ? 0 : this.words[first + SIDE * direction + line] >> place;
      const stop = ends === 0 ? SIDE : place + firstOf(ends);
      const end = Math.min(stop, origin + most);
      if (end < SIDE) {
        this.isOpen = end < stop;
        this.end = nodeOn(page, axis, line, direction < 2 ? end : LAST - end);
        return end - origin;
      }
      page = (this.words[first + AROUND + direction] || this.findPage(page, direction)) - 1;
    }
  }

  /** One more than the number of the next page. */
  private findPage(page: number, direction: number): number {
    const { pages } = this.table.graph;
    const next = pages.beside(pages.all[page], direction).start >> PAGE_BITS;
    return (this.words[STRIDE * page + AROUND + direction] = next + 1);
  }

  private trace(page: number, axis: number, line: number): void {
    const { table } = this;
    const step = STEP_NODES[axis];
    let [forward, backward] = [0, 0];
    for (let place = 0, node = nodeOn(page, axis, line, 0); place < SIDE; place++, node += step) {
      const links = table.linksOf(node);
      if (links === (LINKED | EASY) || links === LINKED) continue;
      const stops = isSubgoal(links) ? -1 : ~links >> axis;
      forward |= (stops & 1) << place;
      backward |= ((stops >> 2) & 1) << (LAST - place);
    }
    table.graph.effort++;
    const first = STRIDE * page;
    if (first >= this.words.length) this.words = withRoom(this.words, first + STRIDE);
    const { words } = this;
    words[first + SIDE * axis + line] = forward;
    words[first + SIDE * (axis + 2) + line] = backward;
    words[first + TRACED + axis] |= 1 << line;
  }
}

/** `along` counts from the line's lowest x or y. */
function nodeOn(page: number, axis: number, line: number, along: number): number {
  return (page << PAGE_BITS) | (axis === 0 ? indexInPage(along, line) : indexInPage(line, along));
}
