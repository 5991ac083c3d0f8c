import type { Job } from '../../math/job.js';
import type { Chart } from './charts.js';
import { Enclosure } from './enclosure.js';
import { TURN } from './floor-graph.js';
import type { Goals } from './goals.js';
import type { Start } from './start.js';

/** The nodes that the flood from the goals gets in each turn. */
const FLOOD_TURN = 6;
/** The effort that regions get in each turn but the first. */
const REGION_TURN = TURN / 4;

/** Asks, between the turns of a search, whether there is any way at all. */
export class Lookout {
  private readonly sources: number[];
  private readonly ends: number[];
  private enclosure: Enclosure | null = null;
  private walk: Job<boolean> | null = null;
  private turns = 0;
  /** The effort that the walk over regions may still take. */
  private credit = TURN - REGION_TURN;
  private isConnected = false;

  constructor(
    private readonly chart: Chart,
    private readonly start: Start,
    goals: Goals,
  ) {
    this.sources = [start.node, ...start.exits.keys()];
    this.ends = [...goals.keys()];
  }

  seesNoWay(): boolean {
    const { regions, table } = this.chart;
    const { graph } = table;
    this.credit += REGION_TURN;
    while (regions.areWanted && !this.isConnected && this.credit > 0) {
      const before = graph.effort;
      const { done, value } = (this.walk ??= regions.connect(this.sources, this.ends)).next();
      if (done && !value) return true;
      this.isConnected = done === true;
      this.credit -= graph.effort - before;
    }
    if (this.isConnected || this.turns++ === 0) return false;
    const isSource = (node: number): boolean => this.sources.includes(node);
    return (this.enclosure ??= new Enclosure(this.start.steps, this.ends, isSource)).isSealed(
      FLOOD_TURN,
    );
  }

  /** After a search that has been everywhere. Regions cost little now, and will answer at once the next time. */
  *learnFromFailure(): Job<null> {
    const { regions, table } = this.chart;
    if (this.start.steps.rules.maxCost < Infinity || this.isConnected) return null;
    regions.areWanted = true;
    table.warmUp();
    yield* this.walk ?? regions.connect(this.sources, this.ends);
    return null;
  }
}
