import FlatQueue from 'flatqueue';
import type { Job } from '../../math/job.js';
import { HARD, STRAIGHT } from './links.js';
import type { Network } from './network.js';
import { firstOf, IN_PAGE, PAGE_BITS, PAGE_NODES } from './pages.js';
import type { Page } from './pages.js';

/** Nodes of one page that can all reach one another. */
interface Region {
  /** One of them. */
  seed: number;
  /** Where its steps lead outside it. A drop that cannot be climbed is such a step. */
  exits: Int32Array;
  /** The regions of those, as they were when last asked for. */
  next: Region[] | null;
  isStale: boolean;
}

interface Labels {
  /** For each node, one more than the place of its region in the list, or 0. */
  ofNode: Uint16Array;
  regions: Region[];
}

/** A walk pauses after so many regions. */
const TURN = 4096;

/** Says whether there is any way at all, by walking from region to region. An edit costs its pages. */
export class Regions {
  /** Until a goal has been out of reach, they would only cost time. */
  areWanted = false;
  private readonly pages: (Labels | undefined)[] = [];

  constructor(private readonly network: Network) {}

  invalidate({ start }: Page): void {
    const labels = this.pages[start >> PAGE_BITS];
    if (labels === undefined) return;
    for (const region of labels.regions) {
      region.isStale = true;
      // Or each would hold the next, and a long journey all that it has passed.
      region.next = null;
    }
    this.pages[start >> PAGE_BITS] = undefined;
  }

  /** Whether steps lead from any start to any goal. It pauses before it makes a region. */
  *connect(starts: Iterable<number>, goals: readonly number[]): Job<boolean> {
    const { graph } = this.network.table;
    const [x, y] = [graph.xOf(goals[0]), graph.yOf(goals[0])];
    const goalsByPage = new Map<number, number[]>();
    for (const goal of goals) {
      const page = goal >> PAGE_BITS;
      if (!goalsByPage.get(page)?.push(goal)) goalsByPage.set(page, [goal]);
    }
    const seen = new Set<number>();
    const queue = new FlatQueue<number>();
    const offer = (node: number): void => {
      if (seen.has(node)) return;
      seen.add(node);
      queue.push(node, (graph.xOf(node) - x) ** 2 + (graph.yOf(node) - y) ** 2);
    };
    for (const start of starts) offer(start);
    for (let count = 1; queue.length > 0; count++) {
      const node = queue.pop()!;
      if (count % TURN === 0 || this.known(node) === undefined) yield;
      const region = this.known(node) ?? this.make(node);
      graph.effort++;
      const holds = (goal: number): boolean => this.known(goal) === region;
      if (goalsByPage.get(node >> PAGE_BITS)?.some(holds)) return true;
      const isKnown = region.next !== null && !region.next.some(({ isStale }) => isStale);
      for (const { seed } of isKnown ? region.next! : yield* this.findNext(region)) offer(seed);
    }
    return false;
  }

  private *findNext(region: Region): Job<Region[]> {
    const found = new Set<Region>();
    for (const exit of region.exits) {
      if (this.known(exit) === undefined) yield;
      found.add(this.known(exit) ?? this.make(exit));
    }
    this.network.table.graph.effort += region.exits.length >> 3;
    return (region.next = [...found]);
  }

  private known(node: number): Region | undefined {
    const labels = this.pages[node >> PAGE_BITS];
    const label = labels?.ofNode[node & IN_PAGE];
    return label ? labels.regions[label - 1] : undefined;
  }

  private make(seed: number): Region {
    const { network } = this;
    const { table, subgoals } = network;
    const { graph } = table;
    const page = seed >> PAGE_BITS;
    const { ofNode, regions } = (this.pages[page] ??= {
      ofNode: new Uint16Array(PAGE_NODES),
      regions: [],
    });
    const label = regions.length + 1;
    const members = [seed];
    const exits: number[] = [];
    const reach = (from: number, next: number, isEasy: boolean): void => {
      const isHere = next >> PAGE_BITS === page;
      if (isHere && ofNode[next & IN_PAGE] === label) return;
      if (
        isHere &&
        ofNode[next & IN_PAGE] === 0 &&
        (isEasy || network.hardCost(next, from) < Infinity)
      ) {
        ofNode[next & IN_PAGE] = label;
        members.push(next);
      } else exits.push(next);
    };
    ofNode[seed & IN_PAGE] = label;
    for (const node of members) {
      const links = table.linksOf(node);
      for (let easy = links & STRAIGHT; easy !== 0; easy &= easy - 1) {
        reach(node, graph.alongside(node, firstOf(easy)), true);
      }
      if ((links & HARD) === 0) continue;
      const subgoal = subgoals.at(node);
      const { edges } = network;
      for (let end = network.hardEndOf(subgoal), i = network.firstOf(subgoal); i < end; i++) {
        if (edges.costOf(i) < Infinity) reach(node, subgoals.nodeOf(edges.targetOf(i)), false);
      }
    }
    graph.effort += members.length >> 2;
    const region = { seed, exits: Int32Array.from(exits), next: null, isStale: false };
    regions.push(region);
    return region;
  }
}
