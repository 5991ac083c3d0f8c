import type { Chart } from './charts.js';
import type { Estimate } from './estimate.js';
import type { FloorGraph } from './floor-graph.js';
import type { Goals } from './goals.js';
import { directionOf, firstOf, STEP_LENGTH, STEP_X, STEP_Y } from './pages.js';
import { forcedTurns, isLeading, onwardFrom } from './pruning.js';
import { HARD, STRAIGHT } from './links.js';
import type { Runs } from './runs.js';
import type { StepTable } from './step-table.js';
import type { Visits } from './visits.js';

/**
 * How many leading steps a jump may take. Without a limit, a search of open ground would go to the
 * map's edges, and a short way is not worth surveying cells far from it.
 */
export function reachFor(distance: number): number {
  return Math.min(2 + (distance >> 4), 16);
}

/** A straight run may be so many times as long. */
const RUN_REACH = 12;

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
  private readonly table: StepTable;
  private readonly runs: Runs;
  /** The settled node that it jumps from, and what a straight step costs there. */
  private origin = 0;
  private rate = 0;
  private cells = 0;

  constructor(
    private readonly search: Frontier,
    { table, runs }: Chart,
    readonly goals: Goals,
    private readonly aim: Estimate,
    private readonly reach: number,
  ) {
    this.graph = table.graph;
    this.table = table;
    this.runs = runs;
  }

  /** Jumps from a node in each of some easy directions. Returns the work that it took. */
  jump(node: number, directions: number, rate: number): number {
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
      else this.run(node, x, y, direction, soFar);
    }
    return Math.floor(this.cells / CELLS_PER_WORK);
  }

  /**
   * Takes one step from a node in each of some easy directions. It is for the rim of even ground,
   * where each node would otherwise jump across all of it.
   */
  step(node: number, links: number, directions: number, rate: number): void {
    const { graph, search, table } = this;
    const soFar = search.visits.costOf(node);
    for (; directions !== 0; directions &= directions - 1) {
      const direction = firstOf(directions);
      const next = graph.alongside(node, direction);
      const cost = soFar + rate * STEP_LENGTH[direction];
      if (!search.mayImprove(next, cost)) continue;
      const way = isLeading(direction, table.directions)
        ? onwardFrom(direction)
        : (1 << direction) | forcedTurns(direction, links);
      search.offer(next, node, cost, way);
    }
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
    for (let left = this.reach; ; left--) {
      node = graph.alongside(node, direction);
      x += STEP_X[direction];
      y += STEP_Y[direction];
      cost += this.rate * STEP_LENGTH[direction];
      if (left === 1) break;
      const links = table.linksOf(node);
      if (links & HARD || (this.aim.distanceFrom(x, y) === 0 && this.goals.has(node))) break;
      this.cells += 8;
      for (let sides = links & onward & ~ahead; sides !== 0; sides &= sides - 1) {
        this.run(node, x, y, firstOf(sides), cost);
      }
      if ((links & ahead) === 0) return;
    }
    search.offer(node, origin, cost, JUMPED | onward);
  }

  /** Goes straight on from a node, and offers where it has to stop, unless that is a dead end. */
  private run(node: number, x: number, y: number, direction: number, soFar: number): void {
    const { graph, runs, aim } = this;
    const length = runs.lengthFrom(node, direction, RUN_REACH * this.reach);
    const isAlongX = (direction & 1) === 0;
    const mayMeetGoal = isAlongX ? y >= aim.minY && y <= aim.maxY : x >= aim.minX && x <= aim.maxX;
    const toGoal = mayMeetGoal ? Math.min(Math.abs(length), aim.lengthToward(x, y, direction)) : 0;
    for (let steps = 1; steps <= toGoal; steps++) {
      node = graph.alongside(node, direction);
      if (this.goals.has(node)) return this.stopAt(node, direction, soFar + steps * this.rate);
    }
    if (length > 0) this.stopAt(runs.end, direction, soFar + length * this.rate);
  }

  private stopAt(node: number, direction: number, cost: number): void {
    if (!this.search.mayImprove(node, cost)) return;
    const before = this.table.linksOf(this.graph.alongside(node, direction ^ 2));
    const way = JUMPED | (1 << direction) | forcedTurns(direction, before);
    this.search.offer(node, this.origin, cost, way);
  }
}
