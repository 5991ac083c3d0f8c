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

const box = emptyBox();
const inGrid = { x: 0, y: 0, z: 0 };

/** One particle at one tick, as its course gives it. */
export class Flight {
  /** Its feet on the screen, the x + y that it stands at, and its lift. */
  screenX = 0;
  screenY = 0;
  feetSum = 0;
  lift = 0;
  /** Its feet in the turned grid. */
  x = 0;
  y = 0;
  z = 0;
  private share = 0;
  private readonly origin: CourseOrigin;
  private readonly rule: WallRule;

  constructor(origin: CourseOrigin) {
    this.origin = origin;
    this.rule = new WallRule(origin.projection);
  }

  /** Returns whether it shows then. */
  follow(course: Int32Array | Float64Array, at: number, tick: number): boolean {
    const { origin } = this;
    const age = (tick - course[at + BORN]) | 0;
    if (age < 0 || age >= course[at + SHOWN]) return false;
    const speeds = at + SPEED;
    const down = course[speeds + SCREEN_Y] + gainOf(course[at + FALL_Y], age);
    const up = course[speeds + LIFT] + gainOf(course[at + FALL_LIFT], age);
    const across = course[at + SCREEN_X] + gainOf(course[speeds + SCREEN_X], age);
    const nearness = course[at + NEARNESS] + gainOf(course[speeds + NEARNESS], age);
    const row = Math.floor(nearness / (1 << ROW_BITS) + 0.5);
    this.screenX = across / SUBPIXELS + origin.screenX;
    this.screenY = (course[at + SCREEN_Y] + gainOf(down, age)) / SUBPIXELS + origin.screenY;
    this.feetSum = (row * (1 << ROW_BITS)) / LATTICE + origin.x + origin.y;
    this.lift = (course[at + LIFT] + gainOf(up, age)) / LATTICE;
    this.share = Math.min(gainOf(course[at + PACE], age), SHARES - 1);
    const aside = this.screenX / origin.projection.halfWidth;
    this.x = snap((this.feetSum + aside) / 2);
    this.y = this.feetSum - this.x;
    this.z = this.lift / origin.projection.rise;
    return true;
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
