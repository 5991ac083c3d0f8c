import FlatQueue from 'flatqueue';
import type { Point3 } from '../../math/shapes.js';
import type { Ledges } from '../movers/scout.js';
import { isShortLeg } from '../movers/walk.js';
import { NOISE } from '../world/block.js';
import { NONE, STEP_X, STEP_Y } from './pages.js';
import type { Footing } from './footing.js';
import { pocketOf } from './pocket.js';
import type { Steps } from './steps.js';

/** A way from where a body stands to the middle of an open floor. Its lists leave out both ends. */
export interface Exit {
  cost: number;
  /** The cells that it passes, as users see them. */
  cells: Point3[];
  /** Where the feet turn. */
  points: Point3[];
}

/** A place that the scout has got to, and the way back from it. */
interface Spot extends Point3 {
  length: number;
  before: Spot | null;
}

/** How many places are tried on the way out. A cell has about sixteen. */
const MAX_SPOTS = 2048;

/** The straight walks to the cells around. */
export function nearExits(steps: Steps, feet: Point3): Map<number, Exit> {
  const { rules, footing } = steps;
  const exits = new Map<number, Exit>();
  const { x, y } = footing.cellUnder(feet);
  const isOpen: boolean[] = [];
  for (let direction = 0; direction < rules.neighbors; direction++) {
    if (direction >= 4 && !(isOpen[direction - 4] && isOpen[(direction - 3) & 3])) continue;
    const cell = { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
    const node = footing.nodeAhead(feet, cell, rules);
    isOpen[direction] = node !== NONE;
    if (node !== NONE) exits.set(node, exitBy(steps, [feet], node));
  }
  return exits;
}

/**
 * The ways between obstacles to the open floors all round, and on through pockets. A box among boxes
 * need only turn where it is flush with one of them, so those are the places that are tried.
 */
export function farExits(steps: Steps, feet: Point3, ledges: Ledges): Map<number, Exit> {
  const { footing } = steps;
  const exits = new Map<number, Exit>();
  const seen = new Set<string>();
  const pockets = new Map<number, boolean>();
  const queue = new FlatQueue<Spot>();
  queue.push({ ...feet, length: 0, before: null }, 0);
  while (queue.length > 0 && seen.size < MAX_SPOTS) {
    const spot = queue.pop()!;
    const key = [spot.x, spot.y, spot.z].map((value) => Math.round(value * 2 ** 20)).join();
    if (seen.has(key)) continue;
    seen.add(key);
    const node = footing.nodeUnder(spot);
    if (node !== NONE) {
      if (!exits.has(node)) exits.set(node, exitBy(steps, wayTo(spot), node));
      if (!pockets.has(node)) pockets.set(node, pocketOf(steps, node) !== null);
      if (!pockets.get(node)) continue;
    }
    for (let direction = 0; direction < 4; direction++) {
      const length = lengthToTurn(footing, spot, direction);
      const to = { x: spot.x + STEP_X[direction] * length, y: spot.y + STEP_Y[direction] * length };
      const end = footing.walk(spot, to, ledges);
      const total = spot.length + length;
      if (end !== null) queue.push({ ...end, length: total, before: spot }, total);
    }
  }
  return exits;
}

/** How far it is, in a straight direction, until the box is flush with something, or amid a cell or an edge. */
function lengthToTurn({ scout, offset }: Footing, spot: Point3, direction: number): number {
  const { around } = scout;
  const { shape } = around;
  const isAlongX = STEP_X[direction] !== 0;
  const sign = STEP_X[direction] + STEP_Y[direction];
  const at = isAlongX ? spot.x : spot.y;
  const low = at + (isAlongX ? shape.x0 : shape.y0);
  const high = at + (isAlongX ? shape.x1 : shape.y1);
  const toNextWhole = (value: number): number =>
    Math.floor(sign * value + NOISE) + 1 - sign * value;
  const middle = at - (isAlongX ? offset.x : offset.y) - 0.5;
  const lengths = [low, high, middle, middle + 0.5].map(toNextWhole);
  around.lookAround(spot.x, spot.y);
  for (const { x0, y0, x1, y1 } of around.blocks.toArray()) {
    lengths.push(sign * ((isAlongX ? x0 : y0) - high), sign * ((isAlongX ? x1 : y1) - low));
  }
  return Math.min(...lengths.filter((length) => length > NOISE));
}

function wayTo(end: Spot): Point3[] {
  const way: Point3[] = [];
  for (let spot: Spot | null = end; spot !== null; spot = spot.before) {
    way.push({ x: spot.x, y: spot.y, z: spot.z });
  }
  return way.reverse();
}

/** `way` begins with the start's feet. */
function exitBy(steps: Steps, way: Point3[], node: number): Exit {
  const { footing } = steps;
  const passed = [...way, footing.feetOn(node)].map((point) => footing.cellUnder(point));
  const last = passed.length - 1;
  const isSameCell = (a: Point3, b: Point3): boolean => a.x === b.x && a.y === b.y;
  const grid = passed.filter((cell, i) => i === 0 || !isSameCell(cell, passed[i - 1]));
  // The open floor stands for its cell, unless the start is in that cell too.
  if (grid.length > 1) grid.pop();
  grid.push(passed[last]);
  const cells = grid.map((cell) => ({
    ...steps.graph.scene.projection.gridToCell(cell),
    z: cell.z,
  }));
  let cost = 0;
  for (let i = 1; i < grid.length; i++) {
    const length = Math.hypot(grid[i].x - grid[i - 1].x, grid[i].y - grid[i - 1].y);
    const rate = i === grid.length - 1 ? steps.unit.costOn(node) : 1;
    cost += steps.scoutedCost(cells[i - 1], cells[i], length, rate);
  }
  return { cost, cells: cells.slice(1, -1), points: pulled(footing, way).slice(1) };
}

/** Leaves out the turns that a short walk on the level can cut. */
function pulled(footing: Footing, way: Point3[]): Point3[] {
  const kept = [way[0]];
  for (let i = 1; i < way.length; i++) {
    const [from, next] = [kept[kept.length - 1], way.at(i + 1)];
    const isLevel = next !== undefined && from.z === way[i].z && from.z === next.z;
    const isCut =
      isLevel && isShortLeg(from, next) && footing.walkOnGround(from, next)?.z === next.z;
    if (!isCut) kept.push(way[i]);
  }
  return kept;
}
