import { checkLimit, unexpected } from '../../math/checks.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkScene } from '../checks.js';
import { FloorGraph, NO_EXCEPTIONS, NONE } from './floor-graph.js';
import { findGoals, readGoals } from './goals.js';
import type { Goal, Goals } from './goals.js';
import { findClosest } from './nearest.js';
import { mergeOptions, readRules } from './options.js';
import type { PathOptions, Rules } from './options.js';
import { makeRange } from './range.js';
import type { MovementRange, Path, PathWithPoints, Trail } from './range.js';
import { Search } from './search.js';
import { absentees, findStart } from './start.js';
import type { Place, Start } from './start.js';
import { Steps } from './steps.js';
import { waypointsOf } from './waypoints.js';

/** @inline */
type WithPoints = PathOptions & ({ smooth: true } | { exact: true });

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
  findPath(from: Place, to: Goal | readonly Goal[], options: WithPoints): PathWithPoints | null;
  findPath(from: Place, to: Goal | readonly Goal[], options?: PathOptions): Path | null;
  findPath(from: Place, to: Goal | readonly Goal[], options: PathOptions = {}): Path | null {
    const rules = this.rulesFor(from, options);
    return this.query(() => this.findOne(rules, 'from', from, to, absentees(rules.ignore)));
  }

  /**
   * A path for each of many units, to one goal. They share one search, and are not in one
   * another's way.
   */
  findPaths(
    from: readonly Place[],
    to: Goal | readonly Goal[],
    options: PathOptions = {},
  ): (Path | null)[] {
    if (!Array.isArray(from)) throw unexpected('from', 'a list of places', from);
    const places: readonly Place[] = from;
    const units = places.filter((place) => place instanceof Entity);
    const absent = absentees([...this.rulesFor(null, options).ignore, ...units]);
    const rules = places.map((place) => this.rulesFor(place, options));
    const kinds = new Map<string, number[]>();
    for (const [i, { width, length, height }] of rules.entries()) {
      const kind = `${width},${length},${height.toFixed(6)}`;
      if (!kinds.get(kind)?.push(i)) kinds.set(kind, [i]);
    }
    return this.query(() => {
      const paths: (Path | null | undefined)[] = [];
      for (const members of kinds.values()) {
        this.findShared(rules[members[0]], places, members, to, absent, paths);
      }
      return places.map((place, i) =>
        paths[i] === undefined ? this.findOne(rules[i], `from[${i}]`, place, to, absent) : paths[i],
      );
    });
  }

  /** Every cell that costs at most `budget` to reach, the start included. */
  range(from: Place, budget: number, options: PathOptions = {}): MovementRange {
    checkLimit('budget', budget);
    const rules = this.rulesFor(from, options);
    return this.query(() => {
      const { graph, search } = this;
      const steps = new Steps(graph, rules);
      const start = findStart(steps, 'from', from, absentees(rules.ignore));
      if (start === null || !steps.beginAt(start)) return makeRange([]);
      const nodes: number[] = [];
      search.run(steps, start, [], Math.min(budget, rules.maxCost), (node) => !nodes.push(node));
      const { costs, parents } = search;
      const trails = new Map<number, Trail>();
      const stops = [];
      for (const node of nodes) {
        const cell = { ...steps.cellOf(node), cost: costs[node] };
        const trail = { cell, before: trails.get(parents[node]) };
        trails.set(node, trail);
        if (node === start.node || steps.canStopOn(node)) stops.push(trail);
      }
      return makeRange(stops);
    });
  }

  private findOne(
    rules: Rules,
    field: string,
    from: Place,
    to: Goal | readonly Goal[],
    absent: ReadonlySet<Entity>,
  ): Path | null {
    const { search } = this;
    const steps = new Steps(this.graph, rules);
    const targets = readGoals(steps, to);
    const start = findStart(steps, field, from, absent);
    if (start === null || !steps.beginAt(start)) return null;
    const goals = findGoals(steps, targets);
    let end = goals.size === 0 ? NONE : search.findCheapest(steps, start, goals);
    if (end === NONE && rules.nearest && targets.length > 0) {
      end = findClosest(search, steps, start, targets);
    }
    if (end === NONE) return null;
    return pathOf(steps, start, search.trailOf(end).reverse(), search.costs[end], goals);
  }

  /** Searches back from the goal, for units of one size. It leaves out those that need their own. */
  private findShared(
    rules: Rules,
    places: readonly Place[],
    members: number[],
    to: Goal | readonly Goal[],
    absent: ReadonlySet<Entity>,
    paths: (Path | null | undefined)[],
  ): void {
    const { graph, search } = this;
    const steps = new Steps(graph, rules);
    const targets = readGoals(steps, to);
    graph.setExceptions({ entities: absent, start: null });
    const starts = new Map<number, Start>();
    for (const i of members) {
      const start = findStart(steps, `from[${i}]`, places[i], absent);
      const isUsual = start && !start.isFenced && start.exceptions.entities === absent;
      if (isUsual && steps.locate(start)) starts.set(i, start);
    }
    const goals = findGoals(steps, targets);
    const nodes = new Set(Array.from(starts.values(), ({ node }) => node));
    search.findBackward(steps, goals, nodes);
    for (const [i, start] of starts) {
      const { node } = start;
      if (search.isSettled(node)) {
        paths[i] = pathOf(steps, start, search.trailOf(node), search.costs[node], goals);
      } else if (!rules.nearest) paths[i] = null;
    }
  }

  private rulesFor(from: Place | null, options: PathOptions): Rules {
    const unit = from instanceof Entity ? from : null;
    return readRules(this.graph.scene, mergeOptions(this.options, options), unit);
  }

  private query<T>(answer: () => T): T {
    if (this.isBusy) {
      throw new Error('stepCost and canStop cannot ask their own Pathfinder; use a second one');
    }
    this.graph.follow();
    this.isBusy = true;
    try {
      return answer();
    } finally {
      this.graph.setExceptions(NO_EXCEPTIONS);
      this.isBusy = false;
    }
  }
}

function pathOf(steps: Steps, start: Start, nodes: number[], cost: number, goals: Goals): Path {
  const path = { cells: nodes.map((node) => steps.cellOf(node)), cost };
  if (!steps.rules.smooth && !steps.rules.exact) return path;
  const end = goals.get(nodes[nodes.length - 1])?.point;
  return { ...path, points: waypointsOf(steps, start, nodes, end) };
}
