import { Entity } from '../../entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkLimit, checkScene } from '../checks.js';
import { FloorGraph, NO_EXCEPTIONS, NONE } from './floor-graph.js';
import { findGoals, readGoals } from './goals.js';
import type { Goal } from './goals.js';
import { mergeOptions, readRules } from './options.js';
import type { PathOptions } from './options.js';
import { makeRange } from './range.js';
import type { MovementRange, Path, Trail } from './range.js';
import { Search } from './search.js';
import { findStart } from './start.js';
import type { Place } from './start.js';
import { Steps } from './steps.js';

/** Finds cheapest paths over a scene's floors. It follows changes to the scene by itself. */
export class Pathfinder {
  private readonly options: PathOptions;
  private readonly graph: FloorGraph;
  private readonly search: Search;
  private isBusy = false;

  constructor(scene: Scene, options: PathOptions = {}) {
    this.graph = new FloorGraph(checkScene(scene));
    this.search = new Search(this.graph);
    this.options = mergeOptions({}, options);
    readRules(scene, this.options, null);
  }

  /** The cheapest path to a goal, or to any of several. `null` if there is none. */
  findPath(from: Place, to: Goal | readonly Goal[], options: PathOptions = {}): Path | null {
    return this.query(from, options, (steps) => {
      const targets = readGoals(steps, to);
      const start = findStart(steps, from);
      if (start === null) return null;
      const goals = findGoals(steps, targets);
      const end = goals.size === 0 ? NONE : this.search.findNearest(steps, start, goals);
      if (end === NONE) return null;
      const { costs, parents } = this.search;
      const cells = [];
      for (let node = end; node !== NONE; node = parents[node]) cells.push(steps.cellOf(node));
      return { cells: cells.reverse(), cost: costs[end] };
    });
  }

  /** Every cell that costs at most `budget` to reach, the start included. */
  range(from: Place, budget: number, options: PathOptions = {}): MovementRange {
    checkLimit('budget', budget);
    return this.query(from, options, (steps) => {
      const { maxCost, canStop } = steps.rules;
      const start = findStart(steps, from);
      const nodes = start ? this.search.findAll(steps, start, Math.min(budget, maxCost)) : [];
      const { costs, parents } = this.search;
      const trails = new Map<number, Trail>();
      const stops = [];
      for (const node of nodes) {
        const cell = steps.cellOf(node);
        const trail = { cell: { ...cell, cost: costs[node] }, before: trails.get(parents[node]) };
        trails.set(node, trail);
        if (node === start?.node || (canStop?.(cell) ?? true)) stops.push(trail);
      }
      return makeRange(stops);
    });
  }

  private query<T>(from: Place, options: PathOptions, answer: (steps: Steps) => T): T {
    if (this.isBusy) {
      throw new Error('stepCost and canStop cannot ask their own Pathfinder; use a second one');
    }
    const { graph } = this;
    const unit = from instanceof Entity ? from : null;
    const rules = readRules(graph.scene, mergeOptions(this.options, options), unit);
    graph.follow();
    this.isBusy = true;
    try {
      return answer(new Steps(graph, rules));
    } finally {
      graph.setExceptions(NO_EXCEPTIONS);
      this.isBusy = false;
    }
  }
}
