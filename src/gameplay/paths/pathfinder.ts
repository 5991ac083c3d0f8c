import { checkLimit, unexpected } from '../../math/checks.js';
import { finish } from '../../math/job.js';
import { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkScene } from '../checks.js';
import { Charts } from './charts.js';
import { Estimate } from './estimate.js';
import { FloorGraph } from './floor-graph.js';
import { findGoals, readGoals } from './goals.js';
import type { Goal } from './goals.js';
import { mergeOptions, readRules } from './options.js';
import type { PathOptions, Rules } from './options.js';
import { NONE } from './pages.js';
import { byWayOfExits, justCells, pathOf } from './path-of.js';
import { pocketOf } from './pocket.js';
import { makeRange } from './range.js';
import type { MovementRange, Path, PathWithPoints, Trail } from './range.js';
import { Requests } from './requests.js';
import type { PathRequest } from './requests.js';
import { Search } from './search.js';
import { absentees, locate, readOrigin, startAt, widen } from './start.js';
import type { Start } from './start.js';
import { readPlace } from './places.js';
import type { Place } from './places.js';
import { Steps } from './steps.js';
import { kindOf } from './trials.js';
import { findWay } from './way.js';

/** About two milliseconds. */
const CELLS_PER_UPDATE = 4096;

/** @inline */
type WithPoints = PathOptions & ({ smooth: true } | { exact: true });

/** Finds cheapest paths over a scene's floors. It follows changes to the scene by itself. */
export class Pathfinder {
  private readonly options: PathOptions;
  private readonly charts = new Charts();
  private readonly graph: FloorGraph;
  private search: Search;
  private readonly requests: Requests;
  private isBusy = false;

  constructor(scene: Scene, options: PathOptions = {}) {
    this.graph = new FloorGraph(checkScene(scene), this.charts);
    this.search = new Search(this.graph, this.charts);
    this.requests = new Requests(this.graph, this.charts);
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

  /** As `findPath`, but `update` does the search, a little in each frame. */
  requestPath(from: Place, to: Goal | readonly Goal[], options: PathOptions = {}): PathRequest {
    const own = { ...options };
    const stepsNow = (): Steps => new Steps(this.graph, this.rulesFor(from, own), entityOf(from));
    // Bad input is refused now, where the caller is.
    const steps = new Steps(this.graph, this.rulesFor(from, options), entityOf(from));
    readPlace(this.graph.scene, 'from', from, steps.rules);
    return this.requests.add({ stepsNow, from, targets: readGoals(steps, to) });
  }

  /** Works on the requests, oldest first, for about as long as it takes to search `cells` cells. */
  update(cells: number = CELLS_PER_UPDATE): void {
    checkLimit('cells', cells);
    this.query(() => this.requests.update(cells));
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
    for (const [i, place] of places.entries()) {
      const kind = kindOf(rules[i], entityOf(place));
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
      const steps = new Steps(graph, rules, entityOf(from));
      const start = startAt(steps, 'from', from, absentees(rules.ignore));
      if (start === null) return makeRange([], justCells);
      const limit = Math.min(budget, rules.maxCost);
      const spread = (): number[] => {
        const nodes: number[] = [];
        search.begin({ steps, estimate: new Estimate(steps, []), limit });
        search.leave(start);
        for (let node = search.next(); node !== NONE; node = search.next()) {
          search.expand(node);
          nodes.push(node);
        }
        return nodes;
      };
      let nodes = spread();
      const isLoose = graph.isLoose(start.node);
      if (isLoose && widen(start, search.isReached)) nodes = spread();
      const { visits } = search;
      const trails = new Map<number, Trail>();
      const stops = [];
      for (const node of nodes) {
        const cell = { ...steps.cellOf(node), cost: visits.costOf(node) };
        const trail = { node, cell, before: trails.get(visits.parentOf(node)) };
        trails.set(node, trail);
        if (node === start.node || steps.canStopOn(node)) stops.push(trail);
      }
      return makeRange(stops, isLoose ? byWayOfExits(start) : justCells);
    });
  }

  private findOne(
    rules: Rules,
    field: string,
    from: Place,
    to: Goal | readonly Goal[],
    absent: ReadonlySet<Entity>,
  ): Path | null {
    const steps = new Steps(this.graph, rules, entityOf(from));
    const targets = readGoals(steps, to);
    const start = startAt(steps, field, from, absent);
    const way = start && finish(findWay(this.search, start, targets));
    return way && pathOf(start, way.nodes, way.cost, way.goals);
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
    const steps = new Steps(graph, rules, entityOf(places[members[0]]));
    const targets = readGoals(steps, to);
    graph.leaveOut(absent, rules);
    const starts = new Map<number, Start>();
    for (const i of members) {
      const origin = readOrigin(steps, `from[${i}]`, places[i], absent);
      const start = origin?.absent === absent ? locate(steps, origin) : null;
      if (start !== null && !graph.isLoose(start.node)) starts.set(i, start);
    }
    const goals = findGoals(steps, targets);
    const left = new Set(Array.from(starts.values(), ({ node }) => node));
    const estimate = Estimate.toward(steps, left);
    search.begin({ steps, estimate, limit: rules.maxCost, isBackward: true });
    for (const goal of goals.keys()) search.beginAt(goal);
    while (left.size > 0) {
      const node = search.next();
      if (node === NONE) break;
      left.delete(node);
      search.expand(node);
    }
    for (const [i, start] of starts) {
      const { node } = start;
      if (search.visits.isSettled(node)) {
        paths[i] = pathOf(start, search.visits.trailOf(node), search.visits.costOf(node), goals);
      } else if (!rules.nearest && pocketOf(steps, node) === null) paths[i] = null;
    }
  }

  private rulesFor(from: Place | null, options: PathOptions): Rules {
    return readRules(this.graph.scene, mergeOptions(this.options, options), entityOf(from));
  }

  private query<T>(answer: () => T): T {
    if (this.isBusy) {
      throw new Error('stepCost and canStop cannot ask their own Pathfinder; use a second one');
    }
    this.graph.follow();
    if (this.search.isTooLarge) this.search = new Search(this.graph, this.charts);
    this.isBusy = true;
    try {
      return answer();
    } finally {
      this.isBusy = false;
    }
  }
}

function entityOf(place: Place | null): Entity | null {
  return place instanceof Entity ? place : null;
}
