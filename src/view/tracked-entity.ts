import { isRecord } from '../math/checks.js';
import { xOf, yOf, zOf } from '../math/points.js';
import type { PointLike } from '../math/points.js';
import type { Point3 } from '../math/shapes.js';
import { ENTITY_FIELDS } from '../scene/entities/entity-settings.js';
import type { EntitySettings } from '../scene/entities/entity-settings.js';
import type { Entity } from '../scene/entities/entity.js';
import { isWithinLimits } from '../scene/entities/family.js';
import type { Loose } from '../scene/fields/kinds.js';

/** @internal */
export type Settings = Loose<Partial<EntitySettings>>;

type Values = Record<string, unknown>;

/** @internal An entity that is told again and again how it should be, and changes only in what differs. */
export class TrackedEntity {
  readonly entity: Entity;
  /** The settings that were last given, without those that were `undefined`. */
  private readonly given: Values = {};
  private givenCount = 0;
  private readonly from: Point3 = { x: 0, y: 0, z: 0 };
  private readonly to: Point3 = { x: 0, y: 0, z: 0 };
  /** How much of its glide is done, from 0 to 1. */
  private progress = 1;
  private duration = 0;

  constructor(entity: Entity) {
    this.entity = entity;
  }

  get moving(): boolean {
    return this.progress < 1;
  }

  get isRemoved(): boolean {
    return this.entity.slot < 0;
  }

  /** The checked patch that gives it the settings of `state`, or `null` if it has been given them. */
  patchFor(state: object, otherKeys: readonly string[]): Settings | null {
    return checked(difference(this.given, this.givenCount, state as Values, otherKeys));
  }

  /** Whether `patchFor` would give `null`. It refuses nothing. */
  hasBeenGiven(state: object, otherKeys: readonly string[]): boolean {
    return difference(this.given, this.givenCount, state as Values, otherKeys) === null;
  }

  /** Notes that the entity has taken a patch. */
  remember(patch: Settings): void {
    const { given, entity } = this;
    for (const key of Object.keys(patch) as (keyof Settings)[]) {
      const value = patch[key];
      if (given[key] !== undefined) this.givenCount--;
      if (value !== undefined) this.givenCount++;
      // The entity's own copy of an object, so that one which is changed in place still differs.
      const isObject = typeof value === 'object' && value !== null;
      given[key] = isObject ? entity[key] : value;
    }
  }

  /** Sends it to a checked position, over some seconds. */
  aim(position: PointLike, duration: number): void {
    const { entity, from, to, moving } = this;
    const x = xOf(position);
    const y = yOf(position);
    const z = zOf(position) ?? (moving ? to.z : entity.z);
    if (moving && duration > 0 && x === to.x && y === to.y && z === to.z) return;
    this.progress = 1;
    if (duration === 0) return entity.moveTo(x, y, z);
    if (x === entity.x && y === entity.y && z === entity.z) return;
    setPoint(from, entity.x, entity.y, entity.z);
    setPoint(to, x, y, z);
    this.progress = 0;
    this.duration = duration;
  }

  advance(seconds: number): void {
    if (!this.moving) return;
    const { entity, from, to } = this;
    this.progress += seconds / this.duration;
    // Steps that add up to the duration may fall short of it by a rounding.
    if (this.progress >= 1 - 1e-9) this.progress = 1;
    const left = 1 - this.progress;
    entity.moveTo(
      to.x + (from.x - to.x) * left,
      to.y + (from.y - to.y) * left,
      to.z + (from.z - to.z) * left,
    );
  }
}

/** @internal As `patchFor`, for an entity that has been given nothing yet. */
export function firstPatchFor(state: object, otherKeys: readonly string[]): Settings | null {
  return checked(difference({}, 0, state as Values, otherKeys));
}

/** @internal Whether a position needs no further check. The full one makes a copy, and names for its errors. */
export function isSoundPosition(position: PointLike): boolean {
  if (typeof position !== 'object' || position === null) return false;
  if (Array.isArray(position) && position.length > 3) return false;
  const x = xOf(position);
  const y = yOf(position);
  const level = zOf(position);
  const z = level === undefined ? 0 : level;
  const areNumbers = typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
  return areNumbers && isWithinLimits(x, y, z);
}

/** `count` is how many values of `before` are not `undefined`. */
function difference(
  before: Values,
  count: number,
  after: Values,
  otherKeys: readonly string[],
): Settings | null {
  let patch: Values | null = null;
  let kept = 0;
  for (const key of Object.keys(after)) {
    if (otherKeys.includes(key)) continue;
    if (before[key] !== undefined) kept++;
    if (isSame(before[key], after[key], key === 'data' ? 1 : Infinity)) continue;
    patch ??= {};
    patch[key] = after[key];
  }
  if (kept < count) {
    patch ??= {};
    for (const key of Object.keys(before)) {
      if (before[key] !== undefined && !Object.hasOwn(after, key)) patch[key] = undefined;
    }
  }
  return patch;
}

function checked(patch: Settings | null): Settings | null {
  if (patch !== null) ENTITY_FIELDS.patched(ENTITY_FIELDS.defaults, patch);
  return patch;
}

/** Compares by content, down to some depth. The order of keys counts, as it does in `wear`. */
function isSame(a: unknown, b: unknown, depth: number): boolean {
  if (a === b || depth === 0) return a === b;
  if (depth > 1 && isRecord(a) && isRecord(b)) return isSame(entriesOf(a), entriesOf(b), depth);
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!isSame(a[i], b[i], depth - 1)) return false;
  return true;
}

function entriesOf(record: Values): unknown[] {
  return Object.entries(record).filter(([, value]) => value !== undefined);
}

function setPoint(point: Point3, x: number, y: number, z: number): void {
  point.x = x;
  point.y = y;
  point.z = z;
}
