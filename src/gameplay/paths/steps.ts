import { unexpected } from '../../math/checks.js';
import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { NOISE } from '../world/block.js';
import { isDoubtful } from '../world/column.js';
import { NONE, STEP_LENGTH, STEP_X, STEP_Y } from './pages.js';
import type { FloorGraph } from './floor-graph.js';
import { Footing } from './footing.js';
import type { Rules } from './options.js';
import { unitFor } from './unit.js';
import type { Unit } from './unit.js';

/** The steps that one query's rules allow, and what they cost. */
export class Steps {
  readonly unit: Unit;
  readonly footing: Footing;
  /** The table of these steps, once a search has looked it up. */
  table: { linksOf(node: number): number } | null = null;

  constructor(
    readonly graph: FloorGraph,
    readonly rules: Rules,
    entity: Entity | null,
  ) {
    this.unit = unitFor(graph, rules);
    this.footing = new Footing(graph, rules, this.unit, entity);
  }

  /** Drops what it has seen of the scene, to take up its query again after a change. */
  forget(): void {
    this.unit.forget();
    this.footing.forget();
  }

  /** A node as users see it. */
  cellOf(node: number): Point3 {
    const { graph } = this;
    const cell = { x: graph.xOf(node), y: graph.yOf(node), z: this.unit.levelOn(node) };
    const { projection } = graph.scene;
    if (projection.stagger !== null) projection.gridToCell(cell, cell);
    return cell;
  }

  /** The node of a grid cell at exactly this level, or `NONE`. */
  nodeAt({ x, y, z }: Point3): number {
    const { graph } = this;
    let node = graph.lowest(x, y);
    while (node !== NONE && Math.abs(graph.floorOf(node).z - z) > NOISE) node = graph.above(node);
    return node;
  }

  canStopOn(node: number): boolean {
    return this.rules.canStop?.(this.cellOf(node)) ?? true;
  }

  /**
   * Whether a step is allowed, on ground of one level and cost. If so, the step back is too. Of a
   * diagonal step, the caller must ask the same about the ways round it.
   */
  isEven(from: number, to: number, direction: number): boolean {
    const { unit } = this;
    return unit.isLevel(from, to) && unit.crosses(from, to, direction);
  }

  /** Whether no fence is in the corner that a diagonal step cuts off a way round it, by `side`. */
  clearsCorner(side: number, first: number, second: number): boolean {
    const dx = STEP_X[second] - STEP_X[first];
    return this.unit.isClearToward(side, dx, STEP_Y[second] - STEP_Y[first]);
  }

  /** What a step costs for each cell that it goes, and each level that it climbs. */
  rate(from: number, to: number, direction: number): number {
    return this.cost(from, to, direction) / this.effort(from, to, direction);
  }

  /** The cost of a step to a floor of the next cell, or `Infinity` if it is not allowed. */
  cost(from: number, to: number, direction: number): number {
    const usual = this.usualCost(from, to, direction);
    if (this.rules.stepCost === undefined || usual === Infinity) return usual;
    return this.ownCost(this.cellOf(from), this.cellOf(to), usual);
  }

  /** As `cost`, without `stepCost`. */
  usualCost(from: number, to: number, direction: number): number {
    if (!this.crosses(from, to, direction)) return Infinity;
    if (direction >= 4) {
      const alongX = STEP_X[direction] > 0 ? 0 : 2;
      const alongY = STEP_Y[direction] > 0 ? 1 : 3;
      if (!this.goesRound(from, to, alongX, alongY)) return Infinity;
      if (!this.goesRound(from, to, alongY, alongX)) return Infinity;
    }
    return this.effort(from, to, direction) * this.unit.costOn(to);
  }

  /** Whether the opposite of a step is allowed, without `stepCost`. */
  leadsBack(from: number, to: number, direction: number): boolean {
    return this.unit.fits(to) && this.usualCost(to, from, direction ^ 2) < Infinity;
  }

  /** The lesser of the usual costs of a step and its opposite, were both allowed. */
  leastEitherWay(from: number, to: number, direction: number): number {
    const { unit } = this;
    return this.effort(from, to, direction) * Math.min(unit.costOn(from), unit.costOn(to));
  }

  /** The cost of a step that a scout has taken, between cells as users see them. */
  scoutedCost(from: Point3, to: Point3, length: number, rate: number): number {
    const usual = (length + this.rules.climbCost * Math.abs(to.z - from.z)) * rate;
    return this.rules.stepCost === undefined ? usual : this.ownCost(from, to, usual);
  }

  private ownCost(from: Point3, to: Point3, usual: number): number {
    const { rules } = this;
    const cost: unknown = rules.stepCost!(from, to, usual);
    if (typeof cost === 'number' && cost >= rules.leastStepCost) return cost;
    throw unexpected('stepCost', `it to return ${rules.leastStepCost} or more`, cost);
  }

  /** The graph judges by the middles and edges of cells. Where that leaves doubt, the step is tried. */
  private crosses(from: number, to: number, direction: number): boolean {
    const { unit } = this;
    if (!unit.crosses(from, to, direction)) return false;
    return !isDoubtful(unit.traitsOn(from) | unit.traitsOn(to)) || this.footing.takesStep(from, to);
  }

  private effort(from: number, to: number, direction: number): number {
    const { unit, rules } = this;
    const climb = rules.climbCost * Math.abs(unit.levelOn(to) - unit.levelOn(from));
    return STEP_LENGTH[direction] + climb;
  }

  /** Whether a diagonal step could be taken as two straight ones. */
  private goesRound(from: number, to: number, first: number, second: number): boolean {
    const { graph, unit, footing } = this;
    for (let side = graph.beside(from, first); side !== NONE; side = graph.above(side)) {
      if (!this.crosses(from, side, first) || !this.crosses(side, to, second)) continue;
      if (!this.clearsCorner(side, first, second)) continue;
      const traits = unit.traitsOn(from) | unit.traitsOn(side) | unit.traitsOn(to);
      if (!isDoubtful(traits) || footing.takesStep(from, to)) return true;
    }
    return false;
  }
}
