import type { CellRange } from '../../math/shapes.js';
import type { Steps } from './steps.js';

/** Beyond any cell. */
const FAR = 2 ** 20;

/** A lower bound for the cost from a node to a search's aims. No step lowers it by more than it costs. */
export class Estimate implements CellRange {
  /** The block of grid cells that holds the aims. */
  minX = FAR;
  minY = FAR;
  maxX = -FAR;
  maxY = -FAR;
  /** The least that a cell of distance can cost, and what a diagonal adds to that. */
  readonly perCell: number;
  private readonly perDiagonal: number;

  constructor({ graph, rules }: Steps, aims: readonly CellRange[]) {
    for (const { minX, minY, maxX, maxY } of aims) {
      this.minX = Math.max(-FAR, Math.min(this.minX, minX));
      this.minY = Math.max(-FAR, Math.min(this.minY, minY));
      this.maxX = Math.min(FAR, Math.max(this.maxX, maxX));
      this.maxY = Math.min(FAR, Math.max(this.maxY, maxY));
    }
    const isOwn = rules.stepCost !== undefined;
    this.perCell = aims.length === 0 ? 0 : isOwn ? rules.leastStepCost : graph.leastCost.value;
    const diagonal = rules.neighbors === 4 ? 2 : isOwn ? 1 : Math.SQRT2;
    this.perDiagonal = this.perCell * (diagonal - 1);
  }

  /** Aims at some nodes. */
  static toward(steps: Steps, nodes: Iterable<number>): Estimate {
    const cellOf = (node: number): CellRange => {
      const [x, y] = [steps.graph.xOf(node), steps.graph.yOf(node)];
      return { minX: x, minY: y, maxX: x, maxY: y };
    };
    return new Estimate(steps, Array.from(nodes, cellOf));
  }

  /** How many cells it is to the aims, along the longer axis. */
  distanceFrom(x: number, y: number): number {
    return Math.max(this.minX - x, x - this.maxX, this.minY - y, y - this.maxY, 0);
  }

  from(x: number, y: number): number {
    const dx = Math.max(this.minX - x, x - this.maxX, 0);
    const dy = Math.max(this.minY - y, y - this.maxY, 0);
    return Math.max(dx, dy) * this.perCell + Math.min(dx, dy) * this.perDiagonal;
  }
}
