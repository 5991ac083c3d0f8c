import { withRoom } from '../../math/grow.js';
import { NONE } from './pages.js';

/** The nodes of a path, and its cost. */
export interface Route {
  nodes: number[];
  cost: number;
}

/** Costs whose ratio lies between these are equal. */
export const [BELOW, ABOVE] = [1 - 2 ** -40, 1 + 2 ** -40];
/** A record is a cost of 8 bytes, a parent of 4, and a mark. */
const [PARENT, STATE] = [2, 3];
const LAST_MARK = 2 ** 29;

/**
 * What a search knows of each node that it has reached. A node's numbers lie together, since a search
 * waits mostly for memory. They are kept between searches, and told apart by a mark.
 */
export class Visits {
  private costs = new Float64Array(0);
  private words = new Int32Array(0);
  /** The mark of a node that this search has reached, and of one that it has settled. */
  private reached = 0;
  private settled = 0;

  get capacity(): number {
    return this.costs.length / 2;
  }

  /** To make room now for so many nodes spares a copy, which would touch all their memory. */
  clear(capacity = 0): void {
    if (capacity > this.capacity)
      this.use(new Int32Array(4 * Math.max(capacity, 2 * this.capacity)));
    if (this.settled > LAST_MARK) {
      this.words.fill(0);
      this.settled = 0;
    }
    this.reached = this.settled + 1;
    this.settled = this.reached + 1;
  }

  isReached(node: number): boolean {
    return 4 * node < this.words.length && this.words[4 * node + STATE] >= this.reached;
  }

  /** Whether the cheapest way to a node has been found. */
  isSettled(node: number): boolean {
    return 4 * node < this.words.length && this.words[4 * node + STATE] >= this.settled;
  }

  /** `Infinity` until it is reached. */
  costOf(node: number): number {
    return this.isReached(node) ? this.costs[2 * node] : Infinity;
  }

  parentOf(node: number): number {
    return this.words[4 * node + PARENT];
  }

  /** A node that is reached, its parent, and so on. */
  trailOf(node: number): number[] {
    const nodes = [];
    for (; node !== NONE; node = this.parentOf(node)) nodes.push(node);
    return nodes;
  }

  reach(node: number, parent: number, cost: number): void {
    this.costs[2 * node] = cost;
    this.words[4 * node + PARENT] = parent;
    this.words[4 * node + STATE] = this.reached;
  }

  settle(node: number): void {
    this.words[4 * node + STATE] = this.settled;
  }

  /** Makes room for so many nodes. Only those can be reached. */
  cover(capacity: number): void {
    if (4 * capacity > this.words.length) this.use(withRoom(this.words, 4 * capacity));
  }

  private use(words: Int32Array<ArrayBuffer>): void {
    this.words = words;
    this.costs = new Float64Array(words.buffer);
  }
}
