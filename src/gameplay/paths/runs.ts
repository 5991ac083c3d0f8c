import { withRoom } from '../../math/grow.js';
import { HARD } from './links.js';
import { firstOf, PAGE_BITS, roomAhead, SIDE, SIDE_BITS, STEP_NODES } from './pages.js';
import type { Page } from './pages.js';
import { forcedTurns } from './pruning.js';
import type { StepTable } from './step-table.js';

/** For each straight direction, a page has a line in each row or column. */
const LINES = 4 * SIDE;

/**
 * Where straight runs over even ground end, so that a jump crosses a page at once. A line has a bit
 * for each of its cells, in the order that a run passes them.
 */
export class Runs {
  /** The node on which the last run ended. */
  end = 0;
  /** For each line: the cells where a path may have to turn, and then all those that end a run. */
  private words = new Int32Array(0);

  constructor(private readonly table: StepTable) {}

  invalidate({ start }: Page): void {
    const first = 2 * LINES * (start >> PAGE_BITS);
    this.words.fill(0, first, first + 2 * LINES);
  }

  /**
   * How many steps it is from a node to the next where a path may have to turn, if that is within
   * `most`, or else `most`. It is negative where a dead end comes first. There must be one step.
   */
  lengthFrom(node: number, direction: number, most: number): number {
    const { graph } = this.table;
    const step = STEP_NODES[direction];
    let length = 0;
    for (;;) {
      node = graph.alongside(node, direction);
      length++;
      const room = roomAhead(node, direction);
      const place = SIDE - 1 - room;
      const at = this.lineOf(node, direction);
      const { words } = this;
      const ends = words[at + 1] >> place;
      const ahead = ends === 0 ? room : firstOf(ends);
      if (length + ahead > most) {
        // A plain product could be −0, after which the engine would hold every node as a float.
        this.end = node + Math.imul(most - length, step);
        return most;
      }
      length += ahead;
      this.end = node += Math.imul(ahead, step);
      if (ends !== 0) return (words[at] >> (place + ahead)) & 1 ? length : -length;
      if (length === most) return most;
    }
  }

  private lineOf(node: number, direction: number): number {
    const line = (direction & 1 ? node : node >> SIDE_BITS) & (SIDE - 1);
    const at = 2 * (LINES * (node >> PAGE_BITS) + SIDE * direction + line);
    if (at >= this.words.length || (this.words[at] | this.words[at + 1]) === 0)
      this.trace(node, direction, at);
    return at;
  }

  private trace(node: number, direction: number, at: number): void {
    const { table } = this;
    const step = STEP_NODES[direction];
    const [ahead, back] = [1 << direction, 1 << (direction ^ 2)];
    node -= Math.imul(step, roomAhead(node, direction ^ 2));
    const hasBefore = (table.linksOf(node) & back) !== 0;
    let before = hasBefore ? table.linksOf(table.graph.alongside(node, direction ^ 2)) : 0;
    let [turns, ends] = [0, 0];
    for (let place = 0; place < SIDE; place++, node += step) {
      const links = table.linksOf(node);
      if (links & (forcedTurns(direction, before) | HARD)) turns |= 1 << place;
      if ((links & ahead) === 0) ends |= 1 << place;
      before = links;
    }
    table.graph.effort += 2;
    this.words = withRoom(this.words, at + 2);
    this.words[at + 1] = ends |= turns;
    // A line with no ends must still differ from one that is not known.
    this.words[at] = ends === 0 ? -1 : turns;
  }
}
