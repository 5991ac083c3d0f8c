import { emptyBox } from '../../math/shapes.js';
import { NOISE } from '../world/block.js';
import { COVERED, isSmooth, KERB, UNEVEN } from '../world/column.js';
import type { Floor } from '../world/column.js';
import { meetsAny, NO_FENCES, sweep } from '../world/fences.js';
import type { Fence } from '../world/fences.js';
import { NONE, STEP_X, STEP_Y } from './pages.js';
import type { FloorGraph } from './floor-graph.js';
import type { Rules } from './options.js';

/** Where a unit of some size fits. Its node is the floor under its back corner. */
export interface Unit {
  fits(node: number): boolean;
  /** The level that it stands at. */
  levelOn(node: number): number;
  costOn(node: number): number;
  /** What is known of a node. It is another object once a change could alter a step from there. */
  surveyOf(node: number): object;
  /** The traits of all the floors under it. */
  traitsOn(node: number): number;
  /** Those of all the floors under it, measured from its node's cell. */
  fencesOn(node: number): readonly Fence[];
  /** Whether no fence is between the middle of a node and its edge or corner toward (dx, dy). */
  isClearToward(node: number, dx: number, dy: number): boolean;
  /** Whether its feet can be at level `z` in the middle of a node where it fits. */
  standsOn(node: number, z: number): boolean;
  /** Whether it gets from one node, where it fits, to another in the next cell. */
  crosses(from: number, to: number, direction: number): boolean;
  /** Whether a node where it fits and another are level and smooth, with one height and cost. */
  isLevel(from: number, to: number): boolean;
  /** Drops what it has worked out, after the graph has changed. */
  forget(): void;
}

/** A floor, or all those under a large unit. */
type Ground = Pick<Floor, 'z' | 'cost' | 'traits'>;

function isLevel(a: Ground, b: Ground): boolean {
  return a.z === b.z && a.cost === b.cost && isSmooth(a.traits | b.traits);
}

const swept = emptyBox();

/** Whether a walker gets from the middle of its floors toward (dx, dy), and up to `level`, between some fences. */
function isClear(
  fences: readonly Fence[],
  rules: Rules,
  dx: number,
  dy: number,
  feet: number,
  level = feet,
): boolean {
  if (fences.length === 0) return true;
  sweep(rules, dx, dy, swept);
  swept.z0 = feet;
  swept.z1 = level + rules.height;
  return !meetsAny(fences, swept, level);
}

export function unitFor(graph: FloorGraph, rules: Rules): Unit {
  return rules.width * rules.length === 1
    ? new SmallUnit(graph, rules)
    : new LargeUnit(graph, rules);
}

/** The limits apply to the ledge where two floors meet, so that ramps join levels under any. */
function crosses(from: Floor, to: Floor, direction: number, rules: Rules): boolean {
  const dx = STEP_X[direction];
  const dy = STEP_Y[direction];
  const leaves = from.levelToward(dx, dy);
  const arrives = to.levelToward(-dx, -dy);
  if (arrives - leaves > rules.maxClimb + NOISE) return false;
  if (leaves - arrives > rules.maxDrop + NOISE) return false;
  // On a slope, its feet may be as far up as the middle while its head is still in the other cell.
  const opening = Math.min(from.ceiling, to.ceiling) - Math.max(leaves, arrives, from.z, to.z);
  return opening > NOISE && opening >= rules.height - NOISE;
}

class SmallUnit implements Unit {
  constructor(
    private readonly graph: FloorGraph,
    private readonly rules: Rules,
  ) {}

  fits(node: number): boolean {
    const { z, ceiling, fences } = this.graph.floorOf(node);
    return ceiling - z >= this.rules.height - NOISE && isClear(fences, this.rules, 0, 0, z);
  }

  fencesOn(node: number): readonly Fence[] {
    return this.graph.floorOf(node).fences;
  }

  isClearToward(node: number, dx: number, dy: number): boolean {
    const floor = this.graph.floorOf(node);
    return isClear(floor.fences, this.rules, dx, dy, floor.levelToward(dx, dy));
  }

  levelOn(node: number): number {
    return this.graph.floorOf(node).z;
  }

  costOn(node: number): number {
    return this.graph.floorOf(node).cost;
  }

  surveyOf(node: number): Floor {
    return this.graph.floorOf(node);
  }

  traitsOn(node: number): number {
    return this.graph.floorOf(node).traits;
  }

  standsOn(node: number, z: number): boolean {
    return Math.abs(z - this.levelOn(node)) <= KERB + NOISE;
  }

  crosses(from: number, to: number, direction: number): boolean {
    const { graph, rules } = this;
    const before = graph.floorOf(from);
    const after = graph.floorOf(to);
    // The opening is no higher than the room on either floor, so it fits where it arrives.
    if (!crosses(before, after, direction, rules)) return false;
    if (before.fences === NO_FENCES && after.fences === NO_FENCES) return true;
    const dx = STEP_X[direction];
    const dy = STEP_Y[direction];
    const leaves = before.levelToward(dx, dy);
    const arrives = after.levelToward(-dx, -dy);
    const level = Math.max(leaves, arrives);
    return (
      isClear(before.fences, rules, dx, dy, leaves, level) &&
      isClear(after.fences, rules, -dx, -dy, arrives, level) &&
      (after.isFlat || this.fits(to))
    );
  }

  isLevel(from: number, to: number): boolean {
    return isLevel(this.graph.floorOf(from), this.graph.floorOf(to));
  }

  forget(): void {}
}

/** The floors under a large unit, row by row, with their highest level and cost. */
interface Stance {
  floors: Floor[];
  fences: readonly Fence[];
  /** The lowest of their levels. */
  low: number;
  z: number;
  cost: number;
  traits: number;
}

const [ALONG_X, ALONG_Y] = [0, 1];

class LargeUnit implements Unit {
  private readonly stances = new Map<number, Stance | null>();

  constructor(
    private readonly graph: FloorGraph,
    private readonly rules: Rules,
  ) {}

  fits(node: number): boolean {
    return this.stanceOn(node) !== null;
  }

  levelOn(node: number): number {
    return this.stanceOn(node)!.z;
  }

  costOn(node: number): number {
    return this.stanceOn(node)!.cost;
  }

  surveyOf(node: number): Stance {
    return this.stanceOn(node)!;
  }

  traitsOn(node: number): number {
    return this.stanceOn(node)!.traits;
  }

  fencesOn(node: number): readonly Fence[] {
    return this.stanceOn(node)!.fences;
  }

  isClearToward(node: number, dx: number, dy: number, level?: number): boolean {
    const { fences, low, z } = this.stanceOn(node)!;
    return isClear(fences, this.rules, dx, dy, low, level ?? z);
  }

  standsOn(node: number, z: number): boolean {
    const { floors } = this.stanceOn(node)!;
    const isOverOne = floors.some((floor) => z >= floor.z - floor.relief - NOISE);
    return isOverOne && floors.some((floor) => z <= floor.z + floor.relief + KERB + NOISE);
  }

  crosses(from: number, to: number, direction: number): boolean {
    const before = this.stanceOn(from);
    const after = this.stanceOn(to);
    if (before === null || after === null) return false;
    const dx = STEP_X[direction];
    const dy = STEP_Y[direction];
    const level = Math.max(before.z, after.z);
    if (!this.isClearToward(from, dx, dy, level)) return false;
    if (!this.isClearToward(to, -dx, -dy, level)) return false;
    return before.floors.every((floor, i) =>
      crosses(floor, after.floors[i], direction, this.rules),
    );
  }

  isLevel(from: number, to: number): boolean {
    return this.fits(to) && isLevel(this.stanceOn(from)!, this.stanceOn(to)!);
  }

  forget(): void {
    this.stances.clear();
  }

  private stanceOn(node: number): Stance | null {
    let stance = this.stances.get(node);
    if (stance === undefined) this.stances.set(node, (stance = this.findStance(node)));
    return stance;
  }

  private findStance(corner: number): Stance | null {
    const { graph, rules } = this;
    const floors = [graph.floorOf(corner)];
    let { z, cost, ceiling, traits, fences } = floors[0];
    let low = z;
    if (graph.isLoose(corner)) return { floors, fences, low, z, cost, traits };
    for (let i = 1; i < rules.width * rules.length; i++) {
      const column = i % rules.width;
      const row = (i - column) / rules.width;
      const left = column > 0 ? floors[i - 1] : null;
      const behind = row > 0 ? floors[i - rules.width] : null;
      let node = graph.lowest(graph.xOf(corner) + column, graph.yOf(corner) + row);
      for (; node !== NONE; node = graph.above(node)) {
        const floor = graph.floorOf(node);
        if (this.joins(left, floor, ALONG_X) && this.joins(behind, floor, ALONG_Y)) break;
      }
      if (node === NONE) return null;
      const floor = graph.floorOf(node);
      floors.push(floor);
      if (floor.fences !== NO_FENCES) fences = [...fences, ...shifted(floor.fences, column, row)];
      low = Math.min(low, floor.z);
      z = Math.max(z, floor.z);
      cost = Math.max(cost, floor.cost);
      ceiling = Math.min(ceiling, floor.ceiling);
      traits |= floor.traits;
      if (floor.z !== floors[0].z) traits |= UNEVEN;
      if (floor.isRaisedRamp) traits |= COVERED;
    }
    const fits = ceiling - z >= rules.height - NOISE && isClear(fences, rules, 0, 0, low, z);
    return fits ? { floors, fences, low, z, cost, traits } : null;
  }

  /** A unit may straddle a ledge that it could cross one way or the other. */
  private joins(first: Floor | null, second: Floor, direction: number): boolean {
    if (first === null || crosses(first, second, direction, this.rules)) return true;
    return crosses(second, first, direction + 2, this.rules);
  }
}

function shifted(fences: readonly Fence[], dx: number, dy: number): Fence[] {
  return fences.map((one) => ({
    ...one,
    x0: one.x0 + dx,
    x1: one.x1 + dx,
    y0: one.y0 + dy,
    y1: one.y1 + dy,
  }));
}
