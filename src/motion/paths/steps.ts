import { unexpected } from '../../math/checks.js';
import type { Point3 } from '../../math/shapes.js';
import { NONE, STEP_X, STEP_Y } from './floor-graph.js';
import type { FloorGraph } from './floor-graph.js';
import type { Rules } from './options.js';
import { unitFor } from './unit.js';
import type { Unit } from './unit.js';

/** The steps that one query's rules allow, and what they cost. */
export class Steps {
  readonly unit: Unit;
  /** Whether the graph's easy links can be taken as they are. */
  readonly trustsLinks: boolean;

  constructor(
    readonly graph: FloorGraph,
    readonly rules: Rules,
  ) {
    this.unit = unitFor(graph, rules);
    this.trustsLinks = rules.width * rules.length === 1 && rules.stepCost === undefined;
  }

  /** A node as users see it. */
  cellOf(node: number): Point3 {
    const { graph } = this;
    const cell = { x: graph.xOf(node), y: graph.yOf(node), z: this.unit.levelOn(node) };
    graph.scene.projection.gridToCell(cell, cell);
    return cell;
  }

  /** The cost of a step to a floor of the next cell, or `Infinity` if it is not allowed. */
  cost(from: number, to: number, direction: number): number {
    const { unit, rules } = this;
    if (!unit.crosses(from, to, direction)) return Infinity;
    if (direction >= 4) {
      const alongX = STEP_X[direction] > 0 ? 0 : 2;
      const alongY = STEP_Y[direction] > 0 ? 1 : 3;
      if (!this.goesRound(from, to, alongX, alongY)) return Infinity;
      if (!this.goesRound(from, to, alongY, alongX)) return Infinity;
    }
    const climb = rules.climbCost * Math.abs(unit.levelOn(to) - unit.levelOn(from));
    const usual = ((direction < 4 ? 1 : Math.SQRT2) + climb) * unit.costOn(to);
    if (rules.stepCost === undefined) return usual;
    const cost: unknown = rules.stepCost(this.cellOf(from), this.cellOf(to), usual);
    if (typeof cost === 'number' && cost >= rules.leastStepCost) return cost;
    throw unexpected('stepCost', `it to return ${rules.leastStepCost} or more`, cost);
  }

  /** Whether a diagonal step could be taken as two straight ones. */
  private goesRound(from: number, to: number, first: number, second: number): boolean {
    const { graph, unit } = this;
    for (let side = graph.beside(from, first); side !== NONE; side = graph.above(side)) {
      if (unit.crosses(from, side, first) && unit.crosses(side, to, second)) return true;
    }
    return false;
  }
}
