import { Components } from './components.js';
import type { DrawList } from './draw-list.js';
import { FloatList, IntList, sizesToEnds } from '../../math/lists.js';
import type { Overlap } from './overlap.js';
import { MAX_STRENGTH, sortByFeet } from './fallback.js';
import { NOISE, type SortNode } from './sort-node.js';

/**
 * Orders a graph that has cycles by cutting it into vertical strips of the screen.
 *
 * An edge holds only over the range of screen x where its two things overlap. One screen column cuts
 * disjoint boxes in disjoint rectangles, and those always have an order. So every cycle of such boxes has
 * two edges whose ranges do not meet, and a cut between them opens it. Each cut halves the range where
 * further cuts can fall, and each half keeps only its own edges, so a big tangle costs `n log n`.
 *
 * A cycle that holds along one column comes from intersecting boxes or overhanging art. No cut can open
 * it, so it loses its weakest edges instead.
 */
export class CycleCutter {
  /** Three an edge: the node behind, the node in front, its strength. */
  private readonly edgeTable = new IntList();
  /** Two an edge: its range of screen x. */
  private readonly edgeRanges = new FloatList();

  // The group in hand: nodes, the edges among them, and their strip.
  private readonly members = new IntList();
  private readonly edges = new IntList();
  private left = -Infinity;
  private right = Infinity;
  private cut = 0.5;
  private canCut = false;

  /** Groups still to draw, the next on top: members, edges, and the count of each. */
  private readonly waiting = new IntList();
  private readonly waitingStrips = new FloatList();

  private readonly components = new Components();
  private readonly positions = new IntList();
  private readonly behind = new IntList();
  private readonly front = new IntList();
  private readonly edgeStarts = new IntList();
  private readonly groupedEdges = new IntList();
  private readonly columnEdges = new IntList();
  private readonly weakest = new IntList();

  clear(): void {
    this.edgeTable.length = 0;
    this.edgeRanges.length = 0;
    this.edges.length = 0;
  }

  addEdge(behind: number, front: number, strength: number, range: Overlap): void {
    this.edges.push(this.edges.length);
    this.edgeTable.push(behind);
    this.edgeTable.push(front);
    this.edgeTable.push(strength);
    this.edgeRanges.push(range.left);
    this.edgeRanges.push(range.right);
  }

  /** Draws the nodes in `order`, except as the edges added say otherwise. */
  draw(nodes: readonly SortNode[], order: IntList, draws: DrawList): void {
    this.positions.reset(order.length, 0);
    this.members.length = 0;
    for (let i = 0; i < order.length; i++) this.members.push(order.data[i]);
    this.left = -Infinity;
    this.right = Infinity;
    do {
      if (this.edges.length === 0) this.drawMembers(nodes, draws);
      else if (this.findComponents(this.edges) > 1) this.deferComponents();
      else this.openCycle(nodes);
    } while (this.takeNext());
  }

  private drawMembers(nodes: readonly SortNode[], draws: DrawList): void {
    for (let i = 0; i < this.members.length; i++) {
      const index = this.members.data[i];
      const { left, right } = nodes[index];
      draws.add(
        index,
        this.left > left ? this.left : -Infinity,
        this.right < right ? this.right : Infinity,
      );
    }
  }

  private findComponents(edges: IntList): number {
    const { members, behind, front } = this;
    const positions = this.positions.data;
    for (let i = 0; i < members.length; i++) positions[members.data[i]] = i;
    behind.length = 0;
    front.length = 0;
    for (let i = 0; i < edges.length; i++) {
      behind.push(positions[this.edgeTable.data[3 * edges.data[i]]]);
      front.push(positions[this.edgeTable.data[3 * edges.data[i] + 1]]);
    }
    this.components.find(members.length, behind, front);
    return this.components.count;
  }

  private deferComponents(): void {
    const { members, edges, waiting } = this;
    const { count, order } = this.components;
    const componentOf = this.components.of.data;
    const behind = this.behind.data;
    const front = this.front.data;
    const starts = this.edgeStarts.reset(count + 1, 0);
    for (let i = 0; i < edges.length; i++) {
      if (componentOf[behind[i]] === componentOf[front[i]]) starts[componentOf[front[i]]]++;
    }
    const grouped = this.groupedEdges.reset(sizesToEnds(starts, count), 0);
    for (let i = 0; i < edges.length; i++) {
      if (componentOf[behind[i]] === componentOf[front[i]])
        grouped[--starts[componentOf[front[i]]]] = edges.data[i];
    }

    let next = order.length - 1;
    for (let component = count - 1; component >= 0; component--) {
      const base = waiting.length;
      while (next >= 0 && componentOf[order.data[next]] === component)
        waiting.push(members.data[order.data[next--]]);
      const memberCount = waiting.length - base;
      for (let i = starts[component]; i < starts[component + 1]; i++) waiting.push(grouped[i]);
      this.closeGroup(base, memberCount);
    }
  }

  private openCycle(nodes: readonly SortNode[]): void {
    this.findCut();
    const edgeCount = this.edges.length;
    while (this.weakenCyclesAtCut());
    if (this.edges.length === edgeCount) {
      this.deferHalf(nodes, false);
      this.deferHalf(nodes, true);
      return;
    }
    // What the remaining edges leave open goes by the feet.
    const { members, edges, waiting } = this;
    sortByFeet(members, nodes);
    const base = waiting.length;
    for (let i = 0; i < members.length; i++) waiting.push(members.data[i]);
    for (let i = 0; i < edges.length; i++) waiting.push(edges.data[i]);
    this.closeGroup(base, members.length);
  }

  /** Finds a screen x that has a whole edge on each side of it or, failing that, one that all edges cross. */
  private findCut(): void {
    let firstEnd = Infinity;
    let lastStart = -Infinity;
    for (let i = 0; i < this.edges.length; i++) {
      lastStart = Math.max(lastStart, this.edgeRanges.data[2 * this.edges.data[i]]);
      firstEnd = Math.min(firstEnd, this.edgeRanges.data[2 * this.edges.data[i] + 1]);
    }
    const middle = (firstEnd + lastStart) / 2;
    // Between two pixels where possible, so that an engine that smooths its clips shows no seam.
    const whole = Math.round(middle) + 0;
    this.cut = whole >= firstEnd && whole <= lastStart ? whole : middle;
    this.canCut = firstEnd <= lastStart + NOISE;
  }

  /** Takes the weakest edges out of each cycle that holds at the cut, and says whether there was one. */
  private weakenCyclesAtCut(): boolean {
    const { edges, columnEdges, cut } = this;
    const table = this.edgeTable.data;
    const ranges = this.edgeRanges.data;
    const edgeCount = edges.length;
    edges.length = 0;
    columnEdges.length = 0;
    for (let i = 0; i < edgeCount; i++) {
      const edge = edges.data[i];
      const crosses = ranges[2 * edge] < cut - NOISE && ranges[2 * edge + 1] > cut + NOISE;
      (crosses || !this.canCut ? columnEdges : edges).push(edge);
    }

    const weakest = this.weakest.reset(this.findComponents(columnEdges), MAX_STRENGTH);
    const componentOf = this.components.of.data;
    for (let i = 0; i < columnEdges.length; i++) {
      const component = componentOf[this.front.data[i]];
      if (component !== componentOf[this.behind.data[i]]) continue;
      weakest[component] = Math.min(weakest[component], table[3 * columnEdges.data[i] + 2]);
    }
    for (let i = 0; i < columnEdges.length; i++) {
      const edge = columnEdges.data[i];
      const component = componentOf[this.front.data[i]];
      if (
        component !== componentOf[this.behind.data[i]] ||
        table[3 * edge + 2] > weakest[component]
      )
        edges.push(edge);
    }
    return edges.length < edgeCount;
  }

  private deferHalf(nodes: readonly SortNode[], isLeft: boolean): void {
    const { members, edges, waiting, cut } = this;
    const ranges = this.edgeRanges.data;
    const base = waiting.length;
    for (let i = 0; i < members.length; i++) {
      const node = nodes[members.data[i]];
      if (isLeft ? node.left < cut : node.right > cut) waiting.push(members.data[i]);
    }
    const memberCount = waiting.length - base;
    for (let i = 0; i < edges.length; i++) {
      const edge = edges.data[i];
      if (isLeft ? ranges[2 * edge] < cut - NOISE : ranges[2 * edge + 1] > cut + NOISE)
        waiting.push(edge);
    }
    this.closeGroup(base, memberCount);
    this.waitingStrips.data[this.waitingStrips.length - (isLeft ? 1 : 2)] = cut;
  }

  private closeGroup(base: number, memberCount: number): void {
    this.waiting.push(this.waiting.length - base - memberCount);
    this.waiting.push(memberCount);
    this.waitingStrips.push(this.left);
    this.waitingStrips.push(this.right);
  }

  private takeNext(): boolean {
    const { members, edges, waiting } = this;
    if (waiting.length === 0) return false;
    const memberCount = waiting.pop();
    const edgeCount = waiting.pop();
    edges.reset(edgeCount, 0);
    members.reset(memberCount, 0);
    for (let i = edgeCount - 1; i >= 0; i--) edges.data[i] = waiting.pop();
    for (let i = memberCount - 1; i >= 0; i--) members.data[i] = waiting.pop();
    this.right = this.waitingStrips.pop();
    this.left = this.waitingStrips.pop();
    return true;
  }
}
