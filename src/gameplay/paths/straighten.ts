import type { Footprint, Point2 } from '../../math/shapes.js';
import { NOISE } from '../world/block.js';
import { isDoubtful } from '../world/column.js';
import { meetsOnTheWay } from '../world/fences.js';
import { directionOf, NONE, STEP_X, STEP_Y } from './pages.js';
import { Steps } from './steps.js';

/** A point in the cell of a node. A unit whose feet are in the middle stands squarely on its cells. */
export interface Stop extends Point2 {
  node: number;
}

/** How many stops past one that it cannot go straight to are still tried. */
const LOOK_PAST = 4;
const STILL: Point2 = { x: 0, y: 0 };

/** Says where a walker can leave the middles of cells, and go straight. */
export class Straightener {
  /** The same rules, without ledges: those are taken from middle to middle. */
  private readonly even: Steps;

  /** How far its box is from the edges of its cells. A start that is no entity has the least square. */
  private readonly rim: Point2;

  /** `leeway` is how far it can be from a middle before it reaches into the next cell. */
  constructor(
    private readonly steps: Steps,
    private readonly leeway: Point2,
  ) {
    this.even = new Steps(steps.graph, { ...steps.rules, maxClimb: 0, maxDrop: 0 }, null);
    const { rules, footing } = steps;
    this.rim = footing.entity === null ? { x: rules.rimX, y: rules.rimY } : leeway;
  }

  /** The stops that are left when every corner that can be cut is cut. */
  pull(stops: Stop[]): Stop[] {
    const last = stops.length - 1;
    const rates = stops.map((stop, i) => (i === 0 ? Infinity : this.rateOf(stops[i - 1], stop)));
    const efforts = [0];
    for (let i = 0; i < last; i++) efforts.push(efforts[i] + this.effortOf(stops[i], stops[i + 1]));
    const holds = (from: number, to: number): boolean => {
      const rateOf = (): number => {
        let rate = Infinity;
        for (let i = from + 1; i <= to; i++) rate = Math.min(rate, rates[i]);
        return rate;
      };
      return this.isAsGood(stops[from], stops[to], efforts[to] - efforts[from], rateOf);
    };
    const kept = [0];
    for (let from = 0; from < last;) {
      const to = furthest(from, last, holds);
      while (kept.length > 1 && holds(kept[kept.length - 2], to)) kept.pop();
      kept.push((from = to));
    }
    return kept.map((index) => stops[index]);
  }

  /** The point nearest to a stop, in its cell, at which the walker fits. */
  fit(wanted: Stop): Stop {
    const { graph } = this.steps;
    const stop = this.clearOfFences(wanted);
    const hold = (value: number, cell: number, leeway: number): number =>
      Math.min(Math.max(value, cell + 0.5 - leeway), cell + 0.5 + leeway);
    const x = hold(stop.x, graph.xOf(stop.node), this.leeway.x);
    const y = hold(stop.y, graph.yOf(stop.node), this.leeway.y);
    const choices = [stop, { ...stop, x }, { ...stop, y }];
    return choices.find((at) => this.hasRoom(at.node, at, 0, 0, 0, 0)) ?? { ...stop, x, y };
  }

  levelAt(node: number, x: number, y: number): number {
    const { graph, rules, unit } = this.steps;
    if (rules.width * rules.length > 1) return unit.levelOn(node);
    return graph.floorOf(node).levelAt(x - graph.xOf(node) - 0.5, y - graph.yOf(node) - 0.5);
  }

  /** Moves a stop toward the middle of its cell, until the box is out of the fences there. */
  private clearOfFences({ node, x, y }: Stop): Stop {
    const { graph } = this.steps;
    const inMiddle = this.boxAt(node, { x: graph.xOf(node) + 0.5, y: graph.yOf(node) + 0.5 });
    for (const fence of this.steps.unit.fencesOn(node)) {
      const box = this.boxAt(node, { x, y });
      if (fence.z0 >= this.headOn(node) || !meetsOnTheWay(fence, box, STILL)) continue;
      if (fence.x1 <= inMiddle.x0 + NOISE) x += fence.x1 - box.x0;
      else if (fence.x0 >= inMiddle.x1 - NOISE) x += fence.x0 - box.x1;
      else if (fence.y1 <= inMiddle.y0 + NOISE) y += fence.y1 - box.y0;
      else if (fence.y0 >= inMiddle.y1 - NOISE) y += fence.y0 - box.y1;
    }
    return { node, x, y };
  }

  /** Its box at a point, measured from the cell of a node. */
  private boxAt(node: number, { x, y }: Point2): Footprint {
    const { graph, rules } = this.steps;
    const { rim } = this;
    const [dx, dy] = [x - graph.xOf(node) - 0.5, y - graph.yOf(node) - 0.5];
    const [x1, y1] = [dx + rules.width - rim.x, dy + rules.length - rim.y];
    return { x0: dx + rim.x, y0: dy + rim.y, x1, y1 };
  }

  /** It passes under the fences of a node that start at this level or above. */
  private headOn(node: number): number {
    const { unit, rules } = this.steps;
    return unit.levelOn(node) + Math.max(rules.height, 2 * NOISE) - NOISE;
  }

  /** Whether its box meets a fence of a node, over one stretch of a line. */
  private meetsFence(
    node: number,
    from: Point2,
    dx: number,
    dy: number,
    enters: number,
    leaves: number,
  ): boolean {
    const fences = this.steps.unit.fencesOn(node);
    if (fences.length === 0) return false;
    const head = this.headOn(node);
    const box = this.boxAt(node, { x: from.x + dx * enters, y: from.y + dy * enters });
    const move = { x: dx * (leaves - enters), y: dy * (leaves - enters) };
    return fences.some((fence) => fence.z0 < head && meetsOnTheWay(fence, box, move));
  }

  /** The length of a leg, with what its climb adds. */
  private effortOf(from: Stop, to: Stop): number {
    const climb = this.levelAt(to.node, to.x, to.y) - this.levelAt(from.node, from.x, from.y);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return Math.sqrt(dx * dx + dy * dy) + this.steps.rules.climbCost * Math.abs(climb);
  }

  private rateOf(from: Stop, to: Stop): number {
    if (from.node === to.node) return Infinity;
    const { graph } = this.steps;
    const dx = graph.xOf(to.node) - graph.xOf(from.node);
    const dy = graph.yOf(to.node) - graph.yOf(from.node);
    return this.rateBy(this.steps, from.node, to.node, directionOf(dx, dy));
  }

  private rateBy(steps: Steps, from: number, to: number, direction: number): number {
    const isEasy = this.isEasy(from, direction) && to === steps.graph.alongside(from, direction);
    return isEasy ? steps.unit.costOn(from) : steps.rate(from, to, direction);
  }

  /** An easy step has no ledge, so it is one by both sets of rules. */
  private isEasy(node: number, direction: number): boolean {
    const { steps } = this;
    if (steps.table === null || steps.rules.stepCost !== undefined) return false;
    return (steps.table.linksOf(node) & (1 << direction)) !== 0;
  }

  /** Whether a straight line is open, takes no more `effort`, and has no step that costs over `rate`. */
  private isAsGood(from: Stop, to: Stop, effort: number, rate: () => number): boolean {
    const { even } = this;
    const { graph, rules } = even;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    let { node } = from;
    let level = this.levelAt(node, from.x, from.y);
    let [climb, highestRate] = [0, 0];
    for (let enters = 0; ;) {
      const atX = dx === 0 ? Infinity : (graph.xOf(node) + Number(dx > 0) - from.x) / dx;
      const atY = dy === 0 ? Infinity : (graph.yOf(node) + Number(dy > 0) - from.y) / dy;
      const leaves = Math.min(1, atX, atY);
      if (!this.hasRoom(node, from, dx, dy, enters, leaves)) return false;
      const before = level;
      level = this.levelAt(node, from.x + dx * leaves, from.y + dy * leaves);
      climb += Math.abs(level - before);
      if (leaves > 1 - NOISE) break;
      const stepX = atX < leaves + NOISE ? Math.sign(dx) : 0;
      const stepY = atY < leaves + NOISE ? Math.sign(dy) : 0;
      const direction = directionOf(stepX, stepY);
      const next = this.floorToward(node, direction);
      if (next === NONE) return false;
      highestRate = Math.max(highestRate, this.rateBy(even, node, next, direction));
      [node, enters] = [next, leaves];
    }
    const own = Math.sqrt(dx * dx + dy * dy) + rules.climbCost * climb;
    return node === to.node && own <= effort + NOISE && highestRate <= rate() + NOISE;
  }

  /** Whether it may be in each cell that it reaches into, over one stretch of a line. */
  private hasRoom(
    node: number,
    from: Point2,
    dx: number,
    dy: number,
    enters: number,
    leaves: number,
  ): boolean {
    const { graph, unit } = this.steps;
    if (this.meetsFence(node, from, dx, dy, enters, leaves)) return false;
    let traits = unit.traitsOn(node);
    const x = from.x - graph.xOf(node) - 0.5;
    const y = from.y - graph.yOf(node) - 0.5;
    for (let direction = 0; direction < 8; direction++) {
      let [first, last] = [enters, leaves];
      for (let axis = 0; axis < 2; axis++) {
        const side = axis === 0 ? STEP_X[direction] : STEP_Y[direction];
        if (side === 0) continue;
        const room = (axis === 0 ? this.leeway.x - side * x : this.leeway.y - side * y) + NOISE;
        const closing = side * (axis === 0 ? dx : dy);
        if (closing > 0) first = Math.max(first, room / closing);
        else if (closing < 0) last = Math.min(last, room / closing);
        else if (room > 0) last = -1;
      }
      if (first > last) continue;
      const next = this.floorToward(node, direction);
      if (next === NONE || !this.isSeamless(node, next, direction)) return false;
      if (this.meetsFence(next, from, dx, dy, enters, leaves)) return false;
      traits |= unit.traitsOn(next);
    }
    return !isDoubtful(traits);
  }

  /** Whether two floors meet all along their edge. A step goes by its middle, but a line need not. */
  private isSeamless(node: number, next: number, direction: number): boolean {
    const { graph } = this.steps;
    const here = graph.floorOf(node);
    const there = graph.floorOf(next);
    if (direction >= 4 || (here.isFlat && there.isFlat)) return true;
    const dx = STEP_X[direction];
    const dy = STEP_Y[direction];
    return [-1, 1].every((end) => {
      const level = here.levelToward(dx + end * dy, dy + end * dx);
      return Math.abs(level - there.levelToward(end * dy - dx, end * dx - dy)) <= NOISE;
    });
  }

  /** The floor of the next cell that it can step to with no ledge, or `NONE`. */
  private floorToward(node: number, direction: number): number {
    const { even } = this;
    if (this.isEasy(node, direction)) return even.graph.alongside(node, direction);
    let next = even.graph.beside(node, direction);
    while (next !== NONE && even.cost(node, next, direction) === Infinity) {
      next = even.graph.above(next);
    }
    return next;
  }
}

/** A far stop to which the line holds. Doubling keeps a long line from being tried at every cell. */
function furthest(
  from: number,
  last: number,
  holds: (from: number, to: number) => boolean,
): number {
  if (holds(from, last)) return last;
  let to = from + 1;
  for (let past = 1; past <= LOOK_PAST && to + past < last; past++) {
    if (!holds(from, to + past)) continue;
    to += past;
    let stride = 1;
    for (; to + stride < last && holds(from, to + stride); stride *= 2) to += stride;
    while ((stride >>= 1) > 0) if (to + stride < last && holds(from, to + stride)) to += stride;
    past = 0;
  }
  return to;
}
