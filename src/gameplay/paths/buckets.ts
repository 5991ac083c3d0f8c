import FlatQueue from 'flatqueue';
import { withRoom } from '../../math/grow.js';
import { NONE } from './pages.js';

const BUCKETS = 2048;

/**
 * A queue that is only nearly in order: keys within one bucket's width come out as they went in. That
 * takes a fraction of a heap's time, and a search that may visit a node again needs no more.
 */
export class Buckets {
  length = 0;
  /** The key of the node that was taken last. */
  key = 0;
  /** The key at which the first bucket begins, and how many buckets there are to 1. */
  private base = 0;
  private scale = 0;
  /** No bucket before it holds anything. */
  private cursor = BUCKETS;
  /** Each bucket is a chain of entries, which ends with 0. An unused entry is in the chain from `spare`. */
  private readonly heads = new Int32Array(BUCKETS);
  private readonly tails = new Int32Array(BUCKETS);
  private nexts = new Int32Array(64);
  private nodes = new Int32Array(64);
  private keys = new Float64Array(64);
  private entries = 1;
  private spare = 0;
  /** What lies beyond the buckets. */
  private readonly far = new FlatQueue<number>();

  /** Nothing that is still in it had a lower key, but for what was added with one since the last `pop`. */
  get floor(): number {
    return this.base + this.cursor / this.scale;
  }

  clear(width: number): void {
    this.heads.fill(0, this.cursor);
    this.far.clear();
    this.length = this.spare = 0;
    this.entries = 1;
    this.cursor = BUCKETS;
    this.base = -Infinity;
    this.scale = 1 / width;
  }

  push(node: number, key: number): void {
    const place = (key - this.base) * this.scale;
    this.length++;
    if (place < BUCKETS) this.append(place > this.cursor ? place | 0 : this.cursor, node, key);
    else this.far.push(node, key);
  }

  /** `NONE` if it is empty. */
  pop(): number {
    if (this.length === 0) return NONE;
    const { heads } = this;
    if (this.length-- === this.far.length) this.moveOn();
    let { cursor } = this;
    while (heads[cursor] === 0) cursor++;
    const entry = heads[(this.cursor = cursor)];
    heads[cursor] = this.nexts[entry];
    this.nexts[entry] = this.spare;
    this.spare = entry;
    this.key = this.keys[entry];
    return this.nodes[entry];
  }

  private append(bucket: number, node: number, key: number): void {
    const entry = this.spare === 0 ? this.addEntry() : this.spare;
    const { heads, tails, nexts } = this;
    this.spare = nexts[entry];
    nexts[entry] = 0;
    this.nodes[entry] = node;
    this.keys[entry] = key;
    if (heads[bucket] === 0) heads[bucket] = entry;
    else nexts[tails[bucket]] = entry;
    tails[bucket] = entry;
  }

  private addEntry(): number {
    const entry = this.entries++;
    if (entry === this.nexts.length) {
      this.nexts = withRoom(this.nexts, entry + 1);
      this.nodes = withRoom(this.nodes, entry + 1);
      this.keys = withRoom(this.keys, entry + 1);
    }
    this.nexts[entry] = 0;
    return entry;
  }

  /** Begins the buckets, which are empty, at the least key. */
  private moveOn(): void {
    const { far, scale } = this;
    const base = (this.base = far.peekValue()!);
    this.cursor = 0;
    while (far.length > 0 && (far.peekValue()! - base) * scale < BUCKETS) {
      const key = far.peekValue()!;
      this.append(((key - base) * scale) | 0, far.pop()!, key);
    }
  }
}
