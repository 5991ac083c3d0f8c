import { LIMITS } from '../../math/checks.js';
import { clearEdges, emptyEdges, include } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';
import type { ChangeLog } from '../changes/change-log.js';
import { measureEntity } from '../entities/entity-reach.js';
import type { EntityReach } from '../entities/entity-reach.js';
import type { Entity } from '../entities/entity.js';

/** A particle's clock has so many ticks a second. shaders/particle.vert.glsl has the same. */
export const TICKS = 4096;

/** A birth: its point and its velocity in grid space, its gravity, its tick, and the ticks that it lives. */
export const [X, Y, Z, VELOCITY, GRAVITY, BORN, LIFE, FIELDS] = [0, 1, 2, 3, 6, 7, 8, 9];

/** A ring for more than so many is given back once they have died. */
const MOST_KEPT = 1024;
const measured: EntityReach = { ...emptyEdges(), below: 0, above: 0 };

export function tickAt(seconds: number): number {
  return Math.floor(seconds * TICKS + 0.5);
}

/**
 * The particles of one emitter, in the order of their births. Each follows from its birth alone, so
 * nothing is written as they fly. They lie in a ring, in which some may have died.
 */
export class Swarm {
  births = new Float64Array(0);
  /** How many the ring can hold, which is a power of two; where it starts; and how many it holds. */
  capacity = 0;
  start = 0;
  length = 0;
  /** How many live, and how many were ever added. */
  count = 0;
  added = 0;
  /** It rises when they take other places in the ring, or other looks. */
  revision = 0;
  /** All their flights lie within this. */
  readonly bounds = nowhere();
  /** Hidden entities at (0, 0, 0), which each looks like in turn. */
  models: readonly Entity[] = [];
  /** The tints that each passes through, as 0xRRGGBBAA. */
  shades: readonly number[] = [];
  /** Whether they keep the wall rule. */
  leans = false;
  /** After `followArt`: how far any model reaches, and a number that changes with their art. */
  readonly reach: EntityReach = { ...measured };
  artRevision = -1;
  private readonly changes: ChangeLog;
  /** The tick of each one's death, close together. */
  private deaths = new Float64Array(0);
  private tick = -Infinity;
  /** The bounds of the later ones, which become those of all at the tick when the earlier have died. */
  private readonly recent = nowhere();
  private earlierDie = -Infinity;
  private lastDeath = -Infinity;
  /** Until this tick, some may die before older ones. */
  private disorderEnds = -Infinity;

  constructor(changes: ChangeLog) {
    this.changes = changes;
  }

  restyle(models: readonly Entity[], shades: readonly number[], leans: boolean): void {
    this.models = models;
    this.shades = shades;
    this.leans = leans;
    this.artRevision = -1;
    this.revision++;
  }

  followArt(): void {
    const { models, reach } = this;
    let revision = 0;
    models[0].scene.index.followArt();
    for (let i = 0; i < models.length; i++) revision += models[i].revision;
    if (revision === this.artRevision) return;
    this.artRevision = revision;
    clearEdges(reach);
    reach.above = 0;
    for (const model of models) {
      include(reach, measureEntity(model, measured));
      reach.above = Math.max(reach.above, measured.above);
    }
  }

  /** The place in the ring of one of those that it holds, counted from the oldest. */
  placeOf(index: number): number {
    return (this.start + index) & (this.capacity - 1);
  }

  /** Takes a birth, unless its life had ended by the last `prune`. */
  add(birth: ArrayLike<number>): void {
    if (birth[BORN] + birth[LIFE] <= this.tick) return;
    if (this.length === this.capacity) this.repack(Infinity);
    const place = this.placeOf(this.length++);
    this.births.set(birth, place * FIELDS);
    this.deaths[place] = birth[BORN] + birth[LIFE];
    if (this.deaths[place] < this.lastDeath) this.disorderEnds = this.lastDeath;
    else this.lastDeath = this.deaths[place];
    this.count++;
    this.added++;
    includeFlight(this.recent, birth);
  }

  /** To be called after some have been added, and as they fly. */
  measure(): void {
    const { bounds, recent } = this;
    bounds.x0 = Math.min(bounds.x0, recent.x0);
    bounds.y0 = Math.min(bounds.y0, recent.y0);
    bounds.z0 = Math.min(bounds.z0, recent.z0);
    bounds.x1 = Math.max(bounds.x1, recent.x1);
    bounds.y1 = Math.max(bounds.y1, recent.y1);
    bounds.z1 = Math.max(bounds.z1, recent.z1);
    if (this.tick >= this.earlierDie) {
      Object.assign(bounds, recent);
      Object.assign(recent, NOWHERE);
      this.earlierDie = this.lastDeath;
    }
    this.changes.touch();
    if (!this.models[0].settings.lit) return;
    // Light is worked out between the levels that anything has reached.
    this.followArt();
    const top = bounds.z1 + this.reach.above;
    this.changes.reach(Math.max(bounds.z0, -LIMITS.height), Math.min(top, LIMITS.height));
  }

  /** Forgets those that do not live at a tick. */
  prune(tick: number): void {
    if (tick < this.tick && this.length > 0) this.repack(tick);
    const { deaths, capacity } = this;
    let { start, length } = this;
    for (; length > 0 && deaths[start] <= tick; length--) start = (start + 1) & (capacity - 1);
    let count = length;
    if (tick < this.disorderEnds)
      for (let i = 0; i < length; i++) count -= +(deaths[(start + i) & (capacity - 1)] <= tick);
    this.start = start;
    this.length = length;
    this.count = count;
    this.tick = tick;
    if (length === 0 && capacity > MOST_KEPT) this.clear();
  }

  clear(): void {
    this.births = this.deaths = new Float64Array(0);
    this.capacity = this.start = this.length = this.count = 0;
    this.revision++;
    this.changes.touch();
  }

  /** Copies of those that it holds, from the oldest. */
  listBirths(): number[][] {
    return Array.from({ length: this.length }, (_, index) => {
      const at = this.placeOf(index) * FIELDS;
      return [...this.births.subarray(at, at + FIELDS)];
    });
  }

  /** Moves those that have not died, and were born by a tick, into a ring with room for a quarter more. */
  private repack(tick: number): void {
    const capacity = 2 ** Math.ceil(Math.log2(1.25 * this.count + 16));
    const births = new Float64Array(capacity * FIELDS);
    const deaths = new Float64Array(capacity);
    let length = 0;
    for (let index = 0; index < this.length; index++) {
      const place = this.placeOf(index);
      const at = place * FIELDS;
      if (this.deaths[place] <= this.tick || this.births[at + BORN] > tick) continue;
      for (let field = 0; field < FIELDS; field++)
        births[length * FIELDS + field] = this.births[at + field];
      deaths[length++] = this.deaths[place];
    }
    this.births = births;
    this.deaths = deaths;
    this.capacity = capacity;
    this.start = 0;
    this.length = length;
    this.revision++;
  }
}

function nowhere(): Box {
  return { x0: Infinity, y0: Infinity, z0: Infinity, x1: -Infinity, y1: -Infinity, z1: -Infinity };
}

const NOWHERE = /* @__PURE__ */ nowhere();

function includeFlight(box: Box, birth: ArrayLike<number>): void {
  const life = birth[LIFE] / TICKS;
  const rising = birth[VELOCITY + Z];
  const gravity = birth[GRAVITY];
  const x = birth[X] + birth[VELOCITY + X] * life;
  const y = birth[Y] + birth[VELOCITY + Y] * life;
  const z = birth[Z] + (rising - (gravity * life) / 2) * life;
  const turnsAt = gravity === 0 ? 0 : Math.min(Math.max(rising / gravity, 0), life);
  const apex = birth[Z] + (rising - (gravity * turnsAt) / 2) * turnsAt;
  box.x0 = Math.min(box.x0, birth[X], x);
  box.y0 = Math.min(box.y0, birth[Y], y);
  box.z0 = Math.min(box.z0, birth[Z], z, apex);
  box.x1 = Math.max(box.x1, birth[X], x);
  box.y1 = Math.max(box.y1, birth[Y], y);
  box.z1 = Math.max(box.z1, birth[Z], z, apex);
}
