import { BroadPhase, type PairVisitor } from './broad-phase.js';
import { Components } from './components.js';
import { CycleCutter } from './cycle-cutter.js';
import { DrawList } from './draw-list.js';
import { strengthOf } from './fallback.js';
import { IntList } from '../../math/lists.js';
import { Overlap } from './overlap.js';
import { BEHIND, OVERHANG, relate } from './relation.js';
import type { SortNode, TileSize } from './sort-node.js';

/** Puts things in an order that a painter can draw. Keep one: it reuses its storage from sort to sort. */
export class TopologicalSorter implements PairVisitor {
  private nodes: readonly SortNode[] = [];
  private readonly behind = new IntList();
  private readonly front = new IntList();
  private readonly overlap = new Overlap();
  private readonly broadPhase = new BroadPhase();
  private readonly components = new Components();
  private readonly cutter = new CycleCutter();
  private readonly draws = new DrawList();

  /** Sorts the first `count` nodes, which are in tie order. The result is valid until the next sort. */
  sort(nodes: readonly SortNode[], count: number, projection: TileSize): DrawList {
    const { components, draws } = this;
    this.nodes = nodes;
    this.behind.length = 0;
    this.front.length = 0;
    this.overlap.setProjection(projection);
    this.broadPhase.findPairs(nodes, count, this);
    components.find(count, this.behind, this.front);

    draws.clear();
    if (components.count < count) this.cutCycles();
    else for (let i = 0; i < count; i++) draws.add(components.order.data[i], -Infinity, Infinity);
    return draws;
  }

  visitPair(first: number, second: number): void {
    const a = this.nodes[first];
    const b = this.nodes[second];
    if (!this.overlap.ofDrawn(a, b)) return;
    const inOrder = relate(a, b, this.overlap) > 0;
    this.behind.push(inOrder ? first : second);
    this.front.push(inOrder ? second : first);
  }

  /** Cycles are rare, so only their edges get a range and grounds. */
  private cutCycles(): void {
    const { nodes, overlap, cutter } = this;
    const componentOf = this.components.of.data;
    cutter.clear();
    for (let edge = 0; edge < this.behind.length; edge++) {
      const behind = this.behind.data[edge];
      const front = this.front.data[edge];
      if (componentOf[behind] !== componentOf[front]) continue;
      const a = nodes[Math.min(behind, front)];
      const b = nodes[Math.max(behind, front)];
      const grounds = Math.abs(relate(a, b, overlap));
      overlap.ofDrawn(a, b);
      if (grounds !== BEHIND || (a.stamp === null && b.stamp === null)) {
        cutter.addEdge(behind, front, strengthOf(nodes, behind, front, grounds), overlap);
      } else {
        // Art that stays within its box must come out exact, however the rest of its bounds is settled.
        cutter.addEdge(behind, front, strengthOf(nodes, behind, front, OVERHANG), overlap);
        if (overlap.ofBoxes(a, b))
          cutter.addEdge(behind, front, strengthOf(nodes, behind, front, BEHIND), overlap);
      }
    }
    cutter.draw(nodes, this.components.order, this.draws);
  }
}
