import FlatQueue from 'flatqueue';
import type { Footprint, Point2 } from '../../math/shapes.js';
import { NOISE } from '../polyline.js';

/** A bend costs as much as so many cells of length, and more where it is unwanted. */
const BEND = 4;
const UNWANTED_BEND = 40;
const MOST_NODES = 2 ** 17;
/** Bits of a node: the step to the next along x is blocked, or that along y; a bend is unwanted there. */
const [BLOCKS_X, BLOCKS_Y, STRAIGHT] = [1, 2, 4];

/**
 * The cheapest way along the axes within an area, or `null`. It may run along the edge of what is blocked.
 * Its corners all lie on lines through those edges, so A* need only search where such lines cross.
 */
export function searchRoute(
  from: Point2,
  to: Point2,
  area: Footprint,
  blocked: readonly Footprint[],
  straight: readonly Footprint[],
): Point2[] | null {
  const all = [...blocked, ...straight];
  const xs = sorted([from.x, to.x, ...all.flatMap(({ x0, x1 }) => [x0, x1])], area.x0, area.x1);
  const ys = sorted([from.y, to.y, ...all.flatMap(({ y0, y1 }) => [y0, y1])], area.y0, area.y1);
  const width = xs.length;
  if (width * ys.length > MOST_NODES) return null;
  const nodes = new Uint8Array(width * ys.length);
  for (const box of blocked) {
    mark(nodes, xs, ys, { ...box, y0: box.y0 + 2 * NOISE }, BLOCKS_X);
    mark(nodes, xs, ys, { ...box, x0: box.x0 + 2 * NOISE }, BLOCKS_Y);
  }
  for (const box of straight) {
    mark(nodes, xs, ys, { ...box, x0: box.x0 + 2 * NOISE, y0: box.y0 + 2 * NOISE }, STRAIGHT);
  }

  // A state is twice a node, plus 1 if it was reached along y.
  const nodeAt = ({ x, y }: Point2): number => placeOf(ys, y) * width + placeOf(xs, x);
  const pointOf = (node: number): Point2 => ({
    x: xs[node % width],
    y: ys[Math.floor(node / width)],
  });
  const [start, goal] = [nodeAt(from), nodeAt(to)];
  const costs = new Float64Array(2 * nodes.length).fill(Infinity);
  const before = new Int32Array(2 * nodes.length);
  const isDone = new Uint8Array(2 * nodes.length);
  const queue = new FlatQueue<number>();
  const reach = (state: number, cost: number, last: number): void => {
    if (cost >= costs[state] - NOISE) return;
    const { x, y } = pointOf(state >> 1);
    costs[state] = cost;
    before[state] = last;
    queue.push(state, cost + Math.abs(x - to.x) + Math.abs(y - to.y));
  };
  reach(2 * start, 0, -1);
  reach(2 * start + 1, 0, -1);
  for (let state = queue.pop(); state !== undefined; state = queue.pop()) {
    const node = state >> 1;
    if (node === goal) {
      const corners = [to];
      for (let at = state; before[at] >= 0; at = before[at]) {
        if (before[at] === (at ^ 1)) corners.push(pointOf(at >> 1));
      }
      return [from, ...corners.reverse()];
    }
    if (isDone[state]++) continue;
    const cost = costs[state];
    const [lines, place, stride, bit] =
      state & 1 ? [ys, Math.floor(node / width), width, BLOCKS_Y] : [xs, node % width, 1, BLOCKS_X];
    reach(state ^ 1, cost + (nodes[node] & STRAIGHT ? UNWANTED_BEND : BEND), state);
    if (place + 1 < lines.length && !(nodes[node] & bit))
      reach(state + 2 * stride, cost + lines[place + 1] - lines[place], state);
    if (place > 0 && !(nodes[node - stride] & bit))
      reach(state - 2 * stride, cost + lines[place] - lines[place - 1], state);
  }
  return null;
}

function sorted(values: number[], least: number, most: number): number[] {
  const within = values.filter((value) => value > least && value < most).sort((a, b) => a - b);
  return [least, ...within.filter((value, i) => i === 0 || value - within[i - 1] > NOISE), most];
}

/** The first of some sorted lines that is not before a value. */
function placeOf(lines: readonly number[], value: number): number {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lines[middle] < value - NOISE) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Sets a bit of the nodes from a box's low edges up to, and without, its high ones. */
function mark(nodes: Uint8Array, xs: number[], ys: number[], box: Footprint, bit: number): void {
  const [firstX, endX] = [placeOf(xs, box.x0), placeOf(xs, box.x1)];
  for (let y = placeOf(ys, box.y0), endY = placeOf(ys, box.y1); y < endY; y++) {
    for (let x = firstX; x < endX; x++) nodes[y * xs.length + x] |= bit;
  }
}
