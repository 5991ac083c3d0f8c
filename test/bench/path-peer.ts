import type { Point3 } from 'dimetric/core';
import type { PathGraph } from './path-graph.js';

/** A binary heap of its own, since code that it shared with the library would be compiled for both. */
class Heap {
  length = 0;
  private readonly nodes: Int32Array;
  private readonly keys: Float64Array;

  constructor(capacity: number) {
    this.nodes = new Int32Array(capacity);
    this.keys = new Float64Array(capacity);
  }

  push(node: number, key: number): void {
    const { nodes, keys } = this;
    let at = this.length++;
    for (let up = (at - 1) >> 1; at > 0 && key < keys[up]; at = up, up = (at - 1) >> 1) {
      nodes[at] = nodes[up];
      keys[at] = keys[up];
    }
    nodes[at] = node;
    keys[at] = key;
  }

  pop(): number {
    const { nodes, keys } = this;
    const top = nodes[0];
    const last = --this.length;
    let at = 0;
    // The last entry is still in place, so a left child always has one after it to compare with.
    for (let down = 1; down < last; at = down, down = 2 * at + 1) {
      down += Number(keys[down + 1] < keys[down]);
      if (keys[down] >= keys[last]) break;
      nodes[at] = nodes[down];
      keys[at] = keys[down];
    }
    nodes[at] = nodes[last];
    keys[at] = keys[last];
    return top;
  }
}

/**
 * A plain A*, as fast as we can make one. Its steps are worked out beforehand, its typed arrays are
 * never cleared, its estimate is the octile distance, and ties go to the node nearest the goal.
 */
export function plainAStar(graph: PathGraph): (from: number, to: number) => Point3[] {
  const { firsts, targets, costs: stepCosts, levels, map } = graph;
  const { side, isEven } = map;
  const count = levels.length;
  const xs = Uint16Array.from(levels, (_, node) => node % side);
  const ys = Uint16Array.from(levels, (_, node) => Math.floor(node / side) % side);
  const costs = new Float64Array(count);
  const parents = new Int32Array(count);
  const marks = new Uint32Array(count);
  const queue = new Heap(count);
  let [open, goalX, goalY] = [0, 0, 0];

  // On even ground a byte for each cell is quicker to read than the list of its steps.
  const offsets = Int32Array.of(1, -1, side, -side, side + 1, side - 1, 1 - side, -1 - side);
  const masks = new Uint8Array(count);
  for (let node = 0; isEven && node < count; node++) {
    for (let i = firsts[node]; i < firsts[node + 1]; i++) {
      masks[node] |= 1 << offsets.indexOf(targets[i] - node);
    }
  }

  const offer = (node: number, parent: number, cost: number): void => {
    const mark = marks[node];
    if (mark > open || (mark === open && cost >= costs[node] - 1e-9)) return;
    marks[node] = open;
    costs[node] = cost;
    parents[node] = parent;
    const dx = Math.abs(xs[node] - goalX);
    const dy = Math.abs(ys[node] - goalY);
    const ahead = dx + dy + (Math.SQRT2 - 2) * Math.min(dx, dy);
    queue.push(node, cost + ahead * (1 + 2 ** -30));
  };

  return (from, to) => {
    [open, goalX, goalY] = [open + 2, xs[to], ys[to]];
    queue.length = 0;
    offer(from, -1, 0);
    while (queue.length > 0) {
      const node = queue.pop();
      if (node === to) break;
      if (marks[node] !== open) continue;
      marks[node]++;
      const soFar = costs[node];
      if (isEven) {
        for (let mask = masks[node]; mask !== 0; mask &= mask - 1) {
          const step = 31 - Math.clz32(mask & -mask);
          offer(node + offsets[step], node, soFar + (step < 4 ? 1 : Math.SQRT2));
        }
      } else {
        for (let i = firsts[node]; i < firsts[node + 1]; i++) {
          offer(targets[i], node, soFar + stepCosts[i]);
        }
      }
    }
    const cells = [];
    for (let node = marks[to] === open ? to : -1; node >= 0; node = parents[node]) {
      cells.push({ x: xs[node], y: ys[node], z: levels[node] });
    }
    return cells.reverse();
  };
}
