import { checkBoolean, checkFunction, checkInteger, checkLimit } from '../../math/checks.js';
import { checkList, checkNumber, LIMITS, unexpected } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { Point3 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkEntities } from '../checks.js';
import { NOISE } from '../world/block.js';
import { RIM, rimOf } from '../world/fences.js';
import type { Girth } from '../world/fences.js';

/** The rules of walking. A query's options take the place of its `Pathfinder`'s. */
export interface PathOptions {
  /** Default 8. */
  neighbors?: 4 | 8;
  /** The highest ledge that one step goes up. A ramp is no ledge. Default 1. */
  maxClimb?: number;
  /** The highest ledge that one step goes down. Default `maxClimb`. */
  maxDrop?: number;
  /** The cost of each level that a step goes up or down. Default 1.5. */
  climbCost?: number;
  /** The headroom that the unit needs. Default that of the entity at the start, or 1. */
  height?: number;
  /** The cells that the unit covers along grid x and y. Default the entity's, or 1. */
  size?: number | readonly [number, number];
  /** Entities that are neither obstacles nor floors, and nor are their children. */
  ignore?: readonly Entity[];
  /** Plans as if the doors that are not `locked` were open. Default false. */
  opensDoors?: boolean;
  /** Gives a legal step another cost than `cost`, its usual one. `Infinity` forbids it. */
  stepCost?: (from: Point3, to: Point3, cost: number) => number;
  /** The least that `stepCost` returns for a straight step. It speeds up the search. Default 0. */
  leastStepCost?: number;
  /** Whether a path may end on a cell. It may still pass through the others. */
  canStop?: (cell: Point3) => boolean;
  /** A path that costs more is not found. Default no limit. */
  maxCost?: number;
  /** Gives `points`: the path pulled straight wherever the walker fits. Default false. */
  smooth?: boolean;
  /** Gives `points` that end on the very point of the goal, and not its cell's middle. Default false. */
  exact?: boolean;
  /** Where no path leads to the goal, goes to the reachable cell nearest to it. Default false. */
  nearest?: boolean;
}

export interface Rules extends Required<Omit<PathOptions, 'size' | 'stepCost' | 'canStop'>>, Girth {
  stepCost: PathOptions['stepCost'];
  canStop: PathOptions['canStop'];
}

/** Cells along one side of a unit. */
const MAX_SIZE = 64;

// prettier-ignore
const KEYS = [
  'neighbors', 'maxClimb', 'maxDrop', 'climbCost', 'height', 'size', 'ignore', 'stepCost',
  'leastStepCost', 'canStop', 'maxCost', 'smooth', 'exact', 'nearest', 'opensDoors',
];

/** How many cells a length needs. */
export function cellsAcross(length: number): number {
  return Math.max(1, Math.ceil(length - NOISE));
}

export function mergeOptions(general: PathOptions, own: PathOptions): PathOptions {
  checkKeys(own, KEYS);
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  return { ...general, ...Object.fromEntries(given) };
}

export function readRules(scene: Scene, options: PathOptions, unit: Entity | null): Rules {
  const box = unit?.getBox() ?? { x0: 0, y0: 0, z0: 0, x1: 1, y1: 1, z1: 1 };
  const { neighbors = 8, maxClimb = 1, maxDrop = maxClimb, climbCost = 1.5 } = options;
  const { height = box.z1 - box.z0, ignore = [], leastStepCost = 0, maxCost = Infinity } = options;
  const { size = [cellsAcross(box.x1 - box.x0), cellsAcross(box.y1 - box.y0)] } = options;
  if (neighbors !== 4 && neighbors !== 8) throw unexpected('neighbors', '4 or 8', neighbors);
  const sides = typeof size === 'number' ? [size, size] : checkList('size', size, 2);
  const [width, length] = sides.map((side) => checkInteger('size', side, 1, MAX_SIZE));
  return {
    neighbors,
    maxClimb: checkLimit('maxClimb', maxClimb),
    maxDrop: checkLimit('maxDrop', maxDrop),
    climbCost: checkNumber('climbCost', climbCost, 0),
    height: checkNumber('height', height, 0, LIMITS.height),
    width,
    length,
    rimX: unit === null ? RIM : rimOf(box.x1 - box.x0, width),
    rimY: unit === null ? RIM : rimOf(box.y1 - box.y0, length),
    opensDoors: checkBoolean('opensDoors', options.opensDoors ?? false),
    ignore: checkEntities('ignore', ignore, scene),
    stepCost: checkFunction('stepCost', options.stepCost),
    leastStepCost: checkNumber('leastStepCost', leastStepCost, 0),
    canStop: checkFunction('canStop', options.canStop),
    maxCost: checkLimit('maxCost', maxCost),
    smooth: checkBoolean('smooth', options.smooth ?? false),
    exact: checkBoolean('exact', options.exact ?? false),
    nearest: checkBoolean('nearest', options.nearest ?? false),
  };
}
