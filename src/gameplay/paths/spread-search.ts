import type { Job } from '../../math/job.js';
import { isSamePoint } from '../movers/walk.js';
import { NOISE } from '../world/block.js';
import type { Chart } from './charts.js';
import type { FloorGraph } from './floor-graph.js';
import type { Target } from './goals.js';
import { directionOf } from './pages.js';
import { pathOf } from './path-of.js';
import type { Place } from './places.js';
import type { Path } from './range.js';
import type { Search } from './search.js';
import { absentees, startAt } from './start.js';
import type { Start } from './start.js';
import type { Steps } from './steps.js';
import { findWay } from './way.js';
import type { Way } from './way.js';

export interface Question {
  /** The rules depend on the entity, which may change. */
  stepsNow(): Steps;
  from: Place;
  targets: Target[];
}

/** A search from one start, with the graph's counts as they were when it began. */
interface Attempt {
  start: Start;
  chart: Chart;
  turns: Job<Way | null>;
  revision: number;
  numbering: number;
}

/** The effort of finding a start and making a path, were the search itself to cost nothing. */
const OVERHEAD = 64;

/**
 * A search that goes on over several frames. Most changes to the scene meanwhile are nothing to it,
 * so it takes no notice of them until the end. Then it checks its way, and begins again if it must.
 */
export class SpreadSearch {
  private attempt: Attempt | null = null;
  /** Each new attempt gets twice the effort, so that a scene which keeps changing cannot stop it ending. */
  private haste = 1;

  constructor(
    private readonly graph: FloorGraph,
    private readonly question: Question,
  ) {}

  /** Gives `undefined` until it has the answer. `search` must be left alone until then. */
  advance(search: Search, effort: number): Path | null | undefined {
    const { graph } = this;
    if (this.attempt !== null && !this.resume(search, this.attempt)) this.giveUp();
    const until = graph.effort + effort * this.haste;
    const wasPaused = this.attempt !== null;
    search.wasPaused ||= wasPaused;
    if (this.attempt === null) {
      graph.effort += OVERHEAD;
      const start = this.findStart();
      if (start === null) return null;
      const turns = findWay(search, start, this.question.targets);
      const chart = search.charts.of(start.steps);
      this.attempt = { start, chart, turns, revision: graph.revision, numbering: graph.numbering };
    }
    const { start, turns } = this.attempt;
    let turn = turns.next();
    while (!turn.done && graph.effort < until) turn = turns.next();
    if (!turn.done) return undefined;
    const way = turn.value;
    graph.effort += way?.nodes.length ?? 0;
    if (wasPaused) return this.confirm(this.attempt, way);
    return way && pathOf(start, way.nodes, way.cost, way.goals);
  }

  private findStart(): Start | null {
    const steps = this.question.stepsNow();
    return startAt(steps, 'from', this.question.from, absentees(steps.rules.ignore));
  }

  /** Puts back what other queries may have changed. False if the attempt cannot go on. */
  private resume({ charts }: Search, { start, chart, numbering }: Attempt): boolean {
    const { graph } = this;
    // Its chart may have gone, or its entity may have another size.
    if (numbering !== graph.numbering || chart !== charts.lookUp(start.steps)) return false;
    start.steps.forget();
    graph.leaveOut(start.absent, start.steps.rules);
    if (graph.isLoose(start.node)) graph.looseNode(start.steps.footing.cellUnder(start.feet));
    return true;
  }

  private giveUp(): undefined {
    this.attempt = null;
    this.haste *= 2;
    return undefined;
  }

  /** The path for a way, from where the start is now, if that can still be walked. */
  private confirm(attempt: Attempt, way: Way | null): Path | null | undefined {
    const old = attempt.start;
    const { graph } = this;
    // Other queries may have left pages that it has passed to be surveyed again.
    const hasFloors = way?.nodes.every((node) => graph.has(node)) ?? true;
    if (hasFloors && graph.revision === attempt.revision && !this.hasMoved(old)) {
      return way && pathOf(old, way.nodes, way.cost, way.goals);
    }
    const start = this.findStart();
    if (start === null) return null;
    if (way === null) return this.giveUp();
    const nodes = way.nodes.slice(way.nodes.indexOf(start.node));
    const cost = nodes[0] === start.node ? costOf(start, nodes) : Infinity;
    const { steps } = start;
    const isGood = cost < Infinity && cost <= steps.rules.maxCost + NOISE;
    if (!isGood || !steps.canStopOn(nodes[nodes.length - 1])) return this.giveUp();
    return pathOf(start, nodes, cost, way.goals);
  }

  private hasMoved({ steps, feet }: Start): boolean {
    const { entity } = steps.footing;
    return entity !== null && !isSamePoint(entity, feet);
  }
}

/** What it costs to walk some nodes from a start, or `Infinity` if a step is not allowed. */
function costOf({ steps, exits }: Start, nodes: number[]): number {
  const { graph } = steps;
  let cost = 0;
  for (let i = 1; i < nodes.length && cost < Infinity; i++) {
    const [from, to] = [nodes[i - 1], nodes[i]];
    if (!graph.has(to)) return Infinity;
    const [dx, dy] = [graph.xOf(to) - graph.xOf(from), graph.yOf(to) - graph.yOf(from)];
    if (graph.isLoose(from)) cost += exits.get(to)?.cost ?? Infinity;
    else if (Math.max(Math.abs(dx), Math.abs(dy)) !== 1) return Infinity;
    else cost += steps.cost(from, to, directionOf(dx, dy));
  }
  return cost;
}
