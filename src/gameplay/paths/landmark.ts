import FlatQueue from 'flatqueue';
import { inParts, MOST_PARTS } from './hard-steps.js';
import type { Nearness } from './nearness.js';
import { firstOf, IN_PAGE, LAST, roomAhead, STEP_LENGTH, STEP_NODES } from './pages.js';
import { forcedTurns, isLeading, onwardFrom } from './pruning.js';
import { EASY, HARD } from './links.js';
import type { StepTable } from './step-table.js';

/** An entry of the queue is a node, and then the leading step by which the flood came there. */
const [ARRIVAL_BITS, ARRIVAL, ANY_WAY] = [4, 15, 8];
const LONGEST_RUN = 128;

/**
 * A flood from one node, which gives a lower bound for every path: no step changes the nearness by more
 * than it costs, since the flood takes each step both ways.
 * A step that is shut or made costlier keeps that true. One that is opened or made cheaper
 * must be `relax`ed, and then the flood goes on from there.
 */
export class Landmark {
  /** That of the graph when it was begun. */
  readonly revision: number;
  private readonly queue = new FlatQueue<number>();

  constructor(
    private readonly table: StepTable,
    private readonly nearness: Nearness,
    readonly slot: number,
    node: number,
  ) {
    this.revision = table.graph.revision;
    this.offer(node, MOST_PARTS, ANY_WAY);
  }

  /** The bound holds at any time, if no node is taken to be further than the flood's front. */
  get front(): number {
    return -(this.queue.peekValue() ?? 0);
  }

  nearnessOf(node: number): number {
    return this.nearness.get(node, this.slot);
  }

  /** Goes on until it is done, or the graph's effort is `until`. */
  flood(until: number): void {
    const { queue } = this;
    const { graph } = this.table;
    while (queue.length > 0 && graph.effort < until) {
      const { front } = this;
      const entry = queue.pop()!;
      const node = entry >> ARRIVAL_BITS;
      if (this.nearnessOf(node) !== front) continue;
      graph.effort++;
      const arrival = entry & ARRIVAL;
      this.relax(node, arrival === ANY_WAY ? EASY : onwardFrom(arrival));
    }
  }

  /** Passes a node's nearness on by its hard steps, and by those of its easy ones that are `onward`. */
  relax(node: number, onward = EASY): void {
    const { table } = this;
    const here = this.nearnessOf(node);
    if (here === 0) return;
    const links = table.linksOf(node);
    let easy = links & table.directions & onward;
    const rate = easy === 0 ? 0 : table.rateOf(node);
    for (; easy !== 0; easy &= easy - 1) {
      const direction = firstOf(easy);
      const loss = inParts(rate * STEP_LENGTH[direction]);
      if (isLeading(direction, table.directions)) {
        this.offer(table.graph.alongside(node, direction), here - loss, direction);
      } else this.run(node, links, direction, loss);
    }
    if ((links & HARD) === 0) return;
    const { firsts, ends, targets, bounds } = table.hardStepsOf(node);
    for (let i = firsts[node & IN_PAGE], end = ends[node & IN_PAGE]; i < end; i++) {
      const there = here - bounds[i];
      if (there > this.nearnessOf(targets[i])) this.offer(targets[i], there, ANY_WAY);
    }
  }

  /** Fills in a straight run over even ground, and queues only its end. */
  private run(node: number, links: number, direction: number, loss: number): void {
    const { table } = this;
    const { graph } = table;
    const ahead = 1 << direction;
    const step = STEP_NODES[direction];
    let room = roomAhead(node, direction);
    let stops = forcedTurns(direction, links) | HARD;
    let nearness = this.nearnessOf(node);
    let length = 0;
    while ((links & ahead) !== 0) {
      if (room-- > 0) node += step;
      else {
        node = graph.alongside(node, direction);
        room = LAST;
      }
      nearness -= loss;
      if (nearness <= this.nearnessOf(node)) break;
      const next = table.linksOf(node);
      if (++length === LONGEST_RUN || (next & stops) !== 0) {
        this.offer(node, nearness, ANY_WAY);
        break;
      }
      this.nearness.set(node, this.slot, nearness);
      if (next !== links) stops = forcedTurns(direction, next) | HARD;
      links = next;
    }
    graph.effort += length >> 3;
  }

  private offer(node: number, nearness: number, arrival: number): void {
    if (nearness <= this.nearnessOf(node)) return;
    this.nearness.set(node, this.slot, nearness);
    this.queue.push((node << ARRIVAL_BITS) | arrival, -nearness);
  }
}
