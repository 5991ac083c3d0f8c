import type { Estimate } from './estimate.js';
import type { FloorGraph } from './floor-graph.js';
import type { Goals } from './goals.js';
import {
  directionOf,
  firstOf,
  LAST,
  roomAhead,
  STEP_LENGTH,
  STEP_NODES,
  STEP_X,
  STEP_Y,
} from './pages.js';
import { forcedTurns, isLeading, onwardFrom } from './pruning.js';
import { HARD, STRAIGHT } from './links.js';
import type { StepTable } from './step-table.js';
import type { Visits } from './visits.js';

/** The most cells of one jump. Without limits, a search of open ground would go to the map's edges. */
export interface Reach {
  /** Of leading steps. */
  leading: number;
  /** Straight on. */
  least: number;
  /** Straight on, if that is no further than the goals. */
  most: number;
}

/** A short way is not worth long jumps, which would survey cells far from it. */
export function reachFor(distance: number): Reach {
  const least = Math.min(2 + (distance >> 3), 32);
  return { leading: least, least, most: 4 * least };
}

/** Beside a node's onward steps: it was reached by leading steps from its parent, and then straight ones. */
export const JUMPED = 0x100;

/** So many cells of a jump are about the work of settling one. */
const CELLS_PER_WORK = 32;

/** What a jump needs of its search. */
interface Frontier {
  readonly visits: Visits;
  mayImprove(node: number, cost: number): boolean;
  offer(node: number, parent: number, cost: number, way: number): void;
}

/** Takes a search over even ground, to the nodes where a path may have to turn or end. */
export class Jumper {
  private readonly graph: FloorGraph;
  /** The settled node that it jumps from, and what a straight step costs there. */
  private origin = 0;
  private rate = 0;
  private cells = 0;

  constructor(
    private readonly search: Frontier,
    private readonly table: StepTable,
    readonly goals: Goals,
    private readonly aim: Estimate,
    private readonly reach: Reach,
  ) {
    this.graph = table.graph;
  }

  /** Jumps from a node in each of some easy directions. Returns the work that it took. */
  jump(node: number, links: number, directions: number, rate: number): number {
    const { graph, table } = this;
    const x = graph.xOf(node);
    const y = graph.yOf(node);
    const soFar = this.search.visits.costOf(node);
    this.origin = node;
    this.rate = rate;
    this.cells = 0;
    for (; directions !== 0; directions &= directions - 1) {
      const direction = firstOf(directions);
      if (isLeading(direction, table.directions)) this.lead(x, y, direction);
      else this.run(node, links, x, y, direction, soFar);
    }
    return Math.floor(this.cells / CELLS_PER_WORK);
  }

  /** The node before one on the jump from `origin` to it. */
  stepBack(node: number, origin: number): number {
    const { graph } = this;
    const dx = graph.xOf(origin) - graph.xOf(node);
    const dy = graph.yOf(origin) - graph.yOf(node);
    const hasDiagonals = this.table.directions !== STRAIGHT;
    const movesX = hasDiagonals ? Math.abs(dx) >= Math.abs(dy) : dy === 0;
    const movesY = hasDiagonals ? Math.abs(dy) >= Math.abs(dx) : dy !== 0;
    return graph.alongside(
      node,
      directionOf(movesX ? Math.sign(dx) : 0, movesY ? Math.sign(dy) : 0),
    );
  }

  /** Takes leading steps, and runs straight on from each. */
  private lead(x: number, y: number, direction: number): void {
    const { graph, table, search, origin } = this;
    const onward = onwardFrom(direction);
    const ahead = 1 << direction;
    let node = origin;
    let cost = search.visits.costOf(origin);
    for (let left = this.reach.leading; ; left--) {
      node = graph.alongside(node, direction);
      x += STEP_X[direction];
      y += STEP_Y[direction];
      cost += this.rate * STEP_LENGTH[direction];
      if (left === 1) break;
      const links = table.linksOf(node);
      if (links & HARD || (this.aim.distanceFrom(x, y) === 0 && this.goals.has(node))) break;
      if (!search.mayImprove(node, cost)) return;
      this.cells += 8;
      for (let sides = links & onward & ~ahead; sides !== 0; sides &= sides - 1) {
        this.run(node, links, x, y, firstOf(sides), cost);
      }
      if ((links & ahead) === 0) return;
    }
    search.offer(node, origin, cost, JUMPED | onward);
  }

  /** Goes straight on from a node, and offers where it has to stop, unless that is a dead end. */
  private run(
    node: number,
    links: number,
    x: number,
    y: number,
    direction: number,
    soFar: number,
  ): void {
    const { graph, table, aim, reach } = this;
    const isAlongX = (direction & 1) === 0;
    const mayMeetGoal = isAlongX ? y >= aim.minY && y <= aim.maxY : x >= aim.minX && x <= aim.maxX;
    const most = Math.max(reach.least, Math.min(reach.most, aim.lengthToward(x, y, direction)));
    const ahead = 1 << direction;
    const step = STEP_NODES[direction];
    let room = roomAhead(node, direction);
    let turns = forcedTurns(direction, links);
    let stops = turns | HARD;
    let length = 1;
    for (; ; length++) {
      if (room-- > 0) node += step;
      else {
        node = graph.alongside(node, direction);
        room = LAST;
      }
      const next = table.linksOf(node);
      if ((next & stops) !== 0 || (mayMeetGoal && this.goals.has(node))) break;
      if ((next & ahead) === 0) {
        this.cells += length;
        return;
      }
      if (length === most) break;
      if (next === links) continue;
      links = next;
      turns = forcedTurns(direction, links);
      stops = turns | HARD;
    }
    this.cells += length;
    this.search.offer(node, this.origin, soFar + length * this.rate, JUMPED | ahead | turns);
  }
}
