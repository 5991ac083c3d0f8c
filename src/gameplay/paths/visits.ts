import { withRoom } from '../../math/grow.js';
import type { FloorGraph } from './floor-graph.js';

/** A record is a cost of 8 bytes, a parent of 4, and a word with the mark above the way. */
const [PARENT, STATE] = [2, 3];
const WAY_BITS = 9;
const WAY = (1 << WAY_BITS) - 1;
const LAST_MARK = 2 ** 20;

/**
 * What a search knows of each node that it has reached. A node's numbers lie together, since a search
 * waits mostly for memory. They are kept between searches, and told apart by a mark.
 */
export class Visits {
  private costs = new Float64Array(0);
  private words = new Int32Array(0);
  /** The least state of a node that this search has reached, and of one that it has settled. */
  private reached = 0;
  private settled = 0;

  constructor(private readonly graph: FloorGraph) {}

  get capacity(): number {
    return this.costs.length / 2;
  }

  clear(): void {
    if (this.settled >> WAY_BITS > LAST_MARK) {
      this.words.fill(0);
      this.settled = 0;
    }
    this.reached = this.settled + (1 << WAY_BITS);
    this.settled = this.reached + (1 << WAY_BITS);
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

  /** The easy steps that are worth taking from a node, and whether it was `JUMPED` to. */
  wayOf(node: number): number {
    return this.words[4 * node + STATE] & WAY;
  }

  reach(node: number, parent: number, cost: number, way: number): void {
    if (2 * node >= this.costs.length) this.grow();
    this.costs[2 * node] = cost;
    this.words[4 * node + PARENT] = parent;
    this.words[4 * node + STATE] = this.reached | way;
  }

  settle(node: number): void {
    this.words[4 * node + STATE] = this.settled | this.wayOf(node);
  }

  private grow(): void {
    this.words = withRoom(this.words, 4 * this.graph.capacity);
    this.costs = new Float64Array(this.words.buffer);
  }
}
