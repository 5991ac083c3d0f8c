import { emptyBox } from '../../../math/shapes.js';
import type { Edges } from '../../../math/shapes.js';
import { opposite, turnedX, turnedY, turnFootprint } from '../../../math/turn.js';
import type { Swarm } from '../../../scene/particles/swarm.js';
import type { Cuts } from '../../cutaway/cuts.js';
import { LATTICE, snap, SUBPIXELS } from '../../surface/piece.js';
import type { WallChain } from '../../surface/wall-chain.js';
import { WallRule } from '../../walls/wall-rule.js';
import type { WallFinder } from '../../walls/wall.js';
import { BORN, FALL_LIFT, FALL_Y, LIFT, NEARNESS, PACE, ROW_BITS, SCREEN_X } from './course.js';
import { gainOf, SCREEN_Y, SHARES, SHOWN, SPEED } from './course.js';
import type { CourseOrigin } from './course.js';

type Course = Int32Array | Float64Array;

const box = emptyBox();
const inGrid = { x: 0, y: 0, z: 0 };

/** One particle at one tick, as its course gives it. */
export class Flight {
  /** After `follow`: its feet on the screen. */
  screenX = 0;
  screenY = 0;
  /** After `locate`: its feet in the turned grid, their x + y, and the share of its life that it has had. */
  x = 0;
  y = 0;
  z = 0;
  feetSum = 0;
  private share = 0;
  private age = 0;
  private readonly origin: CourseOrigin;
  private readonly rule: WallRule;

  constructor(origin: CourseOrigin) {
    this.origin = origin;
    this.rule = new WallRule(origin.projection);
  }

  /** Returns whether it shows then. */
  follow(course: Course, at: number, tick: number): boolean {
    const { origin } = this;
    const age = (this.age = (tick - course[at + BORN]) | 0);
    if (age < 0 || age >= course[at + SHOWN]) return false;
    const falling = course[at + SPEED + SCREEN_Y] + gainOf(course[at + FALL_Y], age);
    const across = course[at + SCREEN_X] + gainOf(course[at + SPEED + SCREEN_X], age);
    this.screenX = across / SUBPIXELS + origin.screenX;
    this.screenY = (course[at + SCREEN_Y] + gainOf(falling, age)) / SUBPIXELS + origin.screenY;
    return true;
  }

  /** Of the course that was last followed. */
  locate(course: Course, at: number): void {
    const { origin, age } = this;
    const { halfWidth, rise } = origin.projection;
    const rising = course[at + SPEED + LIFT] + gainOf(course[at + FALL_LIFT], age);
    const nearness = course[at + NEARNESS] + gainOf(course[at + SPEED + NEARNESS], age);
    const row = Math.floor(nearness / (1 << ROW_BITS) + 0.5);
    this.feetSum = (row * (1 << ROW_BITS)) / LATTICE + origin.x + origin.y;
    this.x = snap((this.feetSum + this.screenX / halfWidth) / 2);
    this.y = this.feetSum - this.x;
    this.z = (course[at + LIFT] + gainOf(rising, age)) / LATTICE / rise;
    this.share = Math.min(gainOf(course[at + PACE], age), SHARES - 1);
  }

  /** Which of so many shades it has. */
  shadeOf(count: number): number {
    return Math.floor((this.share * (count - 1)) / SHARES + 0.5);
  }

  modelOf(count: number): number {
    return Math.floor((this.share * count) / SHARES);
  }

  /** The screen bounds of art that reaches so far from its feet. */
  edgesOf(reach: Edges, edges: Edges): Edges {
    edges.left = this.screenX + reach.left;
    edges.top = this.screenY + reach.top;
    edges.right = this.screenX + reach.right;
    edges.bottom = this.screenY + reach.bottom;
    return edges;
  }

  isCutAway(cuts: Cuts, turn: number): boolean {
    if (!cuts.isOn) return false;
    inGrid.x = turnedX(opposite(turn), this.x, this.y);
    inGrid.y = turnedY(opposite(turn), this.x, this.y);
    inGrid.z = this.z;
    return cuts.takes(inGrid);
  }

  findWalls({ reach }: Swarm, walls: WallFinder, cuts: Cuts): WallChain | null {
    const { rule } = this;
    if (walls.isClear(this.x, this.y, this.z, rule.reachOf(reach.right))) return null;
    rule.x = this.x;
    rule.y = this.y;
    rule.z = this.z;
    rule.top = this.z + reach.above;
    rule.halfWidth = reach.right;
    return rule.findWalls(walls, cuts);
  }

  /** The screen bounds of all that a swarm's particles may draw. */
  boundsOf({ bounds, reach }: Swarm, turn: number, edges: Edges): Edges {
    this.origin.projection.silhouette(turnFootprint(turn, Object.assign(box, bounds)), edges);
    edges.left += reach.left;
    edges.top += reach.top;
    edges.right += reach.right;
    edges.bottom += reach.bottom;
    return edges;
  }
}
