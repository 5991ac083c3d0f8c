import { withRoom } from '../../math/grow.js';
import { Highest } from '../../math/highest.js';
import { IntList } from '../../math/lists.js';
import { emptyEdges, include } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { turnedX, turnedY } from '../../math/turn.js';
import type { ArtRef } from '../art/art-ref.js';
import type { CellHost } from '../cells/cell-host.js';
import { ArtUsers } from './art-users.js';
import { Buckets, NONE } from './buckets.js';
import { EntityOrder } from './entity-order.js';
import { measureEntity } from './entity-reach.js';
import type { EntityReach } from './entity-reach.js';
import type { EntityBody } from './shape.js';
import { SlotLog, SlotReader } from './slot-log.js';

/** What the index knows of an entity. */
interface Indexed extends EntityBody {
  readonly slot: number;
  order: number;
  /** Has it measured again. */
  refresh(): void;
  looksDifferent(): void;
}

/** A list that a search fills. Only the first `count` are meant. */
interface Found<T> {
  readonly items: T[];
  count: number;
}

/** A slot's pose: its feet in grid space, and a count that rises when it may look different. */
export const X = 0;
export const Y = 1;
export const Z = 2;
export const REVISION = 3;
export const POSE = 4;
/** How far a slot reaches from its feet on screen, and in levels. */
const [LEFT, TOP, RIGHT, BOTTOM, BELOW, ABOVE, REACH] = [0, 1, 2, 3, 4, 5, 6];
/** Buckets are four times as wide on each level, so that a huge thing burdens no small one. */
const LEVELS = 12;
/** Filing an entity costs about as much as looking at this many. */
const FILING_COST = 4;

/**
 * Holds where entities are, and finds them by where they lie on screen. Each is filed under the
 * bucket of its feet. A move only writes its pose, and the filing catches up when a search needs it.
 */
export class EntityIndex<T extends Indexed> {
  /** They are apart from the entities, so that moving many touches little memory. */
  poses = new Float64Array(0);
  /** By slot, copies of its entity's: the tint and the flash as 0xRRGGBBAA, and the opacity. */
  tints = new Int32Array(0);
  flashes = new Int32Array(0);
  opacities = new Float64Array(0);
  /**
   * For each slot, a number that no other entity has there. It is negated while a move concerns
   * more than the entity itself.
   */
  tickets = new Int32Array(0);
  /** It rises when an entity's ticket changes. */
  ticketRevision = 0;
  readonly entities: (T | null)[] = [];
  /** The slots whose feet have moved; whose colours or still frame alone have changed; and all other changes. */
  readonly moves = new SlotLog();
  readonly repaints = new SlotLog();
  readonly changes = new SlotLog();
  /** How far any entity has reached from its feet on screen. */
  readonly farthest = emptyEdges();
  /** @internal */
  readonly users = new ArtUsers();
  /** The doors, and whatever else has a `whenOpen`. */
  readonly doors = new Set<T>();
  /** @internal */
  readonly sequence = new EntityOrder<T>(this.entities);
  private readonly scene: CellHost;
  private readonly freeSlots: number[] = [];
  private reaches = new Float64Array(0);
  private readonly buckets = new Buckets();
  private readonly bucketsPerPixel = new Float64Array(LEVELS);
  private readonly counts = new Int32Array(LEVELS);
  private readonly levelReaches: Edges[] = Array.from({ length: LEVELS }, emptyEdges);
  private readonly measured: EntityReach = { ...emptyEdges(), below: 0, above: 0 };
  private readonly feet = emptyEdges();
  private readonly highest = new Highest();
  private readonly deepest = new Highest();
  private readonly unfiled = new SlotReader(this.moves);
  /** How many slots searches have looked at, one by one, since the last filing. */
  private scanned = 0;
  private readonly found = new IntList();
  private artRevision = 0;

  constructor(scene: CellHost) {
    this.scene = scene;
    const side = Math.max(64, 4 * scene.projection.tileWidth);
    for (let level = 0; level < LEVELS; level++) this.bucketsPerPixel[level] = 4 ** -level / side;
  }

  get slotCount(): number {
    return this.entities.length;
  }

  /** No entity's box or art reaches below this level, or above `maxZ`. They follow what is there. */
  get minZ(): number {
    return 0 - this.deepest.value;
  }

  get maxZ(): number {
    return this.highest.value;
  }

  /** Gives its slot. It is found once it has been measured. */
  add(entity: T, pose: ArrayLike<number>): number {
    // Otherwise all would be measured again, for art that changed before they came.
    if (this.slotCount === 0) this.followArt();
    const slot = this.freeSlots.pop() ?? this.entities.length;
    if (slot === this.tickets.length) this.grow(Math.max(16, 2 * slot));
    if (slot === this.slotCount) this.users.addSlot();
    this.entities[slot] = entity;
    this.sequence.link(slot);
    this.tickets[slot] = Math.abs(this.tickets[slot]) + 1;
    for (let i = 0; i < POSE; i++) this.poses[slot * POSE + i] = pose[i];
    return slot;
  }

  remove(entity: T): void {
    const { slot } = entity;
    this.setLevels(slot, 0, 0, 0);
    this.counts[this.buckets.levelOf(slot)]--;
    this.buckets.file(slot, 0, 0, NONE);
    this.users.file(slot, null);
    this.sequence.unlink(slot);
    this.entities[slot] = null;
    this.tickets[slot] = Math.abs(this.tickets[slot]) + 1;
    this.ticketRevision++;
    this.freeSlots.push(slot);
    this.changes.add(slot);
  }

  /** Files an entity afresh, after a change of its settings or its art. */
  measure(entity: T): void {
    const { slot } = entity;
    const { reaches, measured } = this;
    this.users.file(slot, entity.art);
    const { left, top, right, bottom, below, above } = measureEntity(entity, measured);
    const at = slot * REACH;
    reaches[at + LEFT] = left;
    reaches[at + TOP] = top;
    reaches[at + RIGHT] = right;
    reaches[at + BOTTOM] = bottom;
    this.setLevels(slot, entity.feetZ, below, above);

    const extent = Math.max(-left, -top, right, bottom);
    let level = 0;
    while (level < LEVELS - 1 && extent * this.bucketsPerPixel[level] > 1) level++;
    include(this.levelReaches[level], measured);
    include(this.farthest, measured);
    const before = this.buckets.levelOf(slot);
    if (before !== NONE) this.counts[before]--;
    this.counts[level]++;
    this.file(slot, level);
  }

  /** The same for a new entity that is just like one that has been measured. */
  measureAs(entity: T, model: T): void {
    const { reaches } = this;
    const { slot } = entity;
    const from = model.slot * REACH;
    const level = this.buckets.levelOf(model.slot);
    this.users.file(slot, entity.art);
    for (let side = LEFT; side <= BOTTOM; side++)
      reaches[slot * REACH + side] = reaches[from + side];
    this.setLevels(slot, entity.feetZ, reaches[from + BELOW], reaches[from + ABOVE]);
    this.counts[level]++;
    this.file(slot, level);
  }

  /** Says whether a move of this slot concerns more than its entity. */
  entangle(slot: number, isEntangled: boolean): void {
    if (isEntangled === this.tickets[slot] < 0) return;
    this.tickets[slot] *= -1;
    this.ticketRevision++;
  }

  /** Sets the level of a slot's feet. */
  lift(slot: number, z: number): void {
    const { poses, reaches } = this;
    const below = reaches[slot * REACH + BELOW];
    const above = reaches[slot * REACH + ABOVE];
    const before = poses[slot * POSE + Z];
    if (Math.floor(z) !== Math.floor(before) || Math.ceil(z) !== Math.ceil(before)) {
      return this.setLevels(slot, z, below, above);
    }
    poses[slot * POSE + Z] = z;
    this.scene.changes.reach(z + below, z + above);
  }

  /** The highest level that an entity's box or upright art reaches. */
  topOf(entity: T): number {
    return entity.feetZ + this.heightOf(entity.slot);
  }

  /** How far that lies above a slot's feet. */
  heightOf(slot: number): number {
    return this.reaches[slot * REACH + ABOVE];
  }

  /** How far a slot may reach up the screen from its feet, in art pixels. */
  screenHeightOf(slot: number): number {
    return -this.reaches[slot * REACH + TOP];
  }

  /** How far a slot may reach across the screen from its feet, in art pixels. */
  halfWidthOf(slot: number): number {
    return this.reaches[slot * REACH + RIGHT];
  }

  /** Art that has loaded or changed concerns whoever shows it. */
  followArt(): void {
    const seen = this.artRevision;
    this.artRevision = this.scene.art.revision;
    if (seen === this.artRevision) return;
    for (const art of this.users.used) {
      if (art.revision > seen) for (const user of this.usersOf(art)) user.refresh();
    }
  }

  usersOf(art: ArtRef): T[] {
    return this.users.slotsOf(art).map((slot) => this.entities[slot] as T);
  }

  /** Lists, in no stated order, every entity that may touch `area` on the screen of a turn. */
  search<List extends Found<T>>(area: Edges, found: List, turn = 0): List {
    const { data, length } = this.searchSlots(area, turn);
    for (let i = 0; i < length; i++) found.items[i] = this.entities[data[i]] as T;
    found.count = length;
    return found;
  }

  /** The same as slots. The list lasts until the next search. */
  searchSlots(area: Edges, turn: number): IntList {
    this.followArt();
    this.found.length = 0;
    let isDone = this.catchUp();
    for (let level = 0; level < LEVELS && isDone; level++) {
      if (this.counts[level] > 0) isDone = this.searchLevel(level, area, turn);
    }
    if (!isDone) this.scan(area, turn);
    return this.found;
  }

  /** Whether a slot holds an entity that a search of this area would find. */
  touches(slot: number, area: Edges, turn: number): boolean {
    const { poses, reaches } = this;
    const { projection } = this.scene;
    const pose = slot * POSE;
    const gridX = turnedX(turn, poses[pose + X], poses[pose + Y]);
    const gridY = turnedY(turn, poses[pose + X], poses[pose + Y]);
    const x = projection.screenX(gridX, gridY);
    const y = projection.screenY(gridX, gridY, poses[pose + Z]);
    const at = slot * REACH;
    if (x + reaches[at + LEFT] > area.right || x + reaches[at + RIGHT] < area.left) return false;
    if (y + reaches[at + TOP] > area.bottom || y + reaches[at + BOTTOM] < area.top) return false;
    return this.entities[slot] !== null;
  }

  /** Files what has moved, once searches have made that worth the while. Returns whether all is filed. */
  private catchUp(): boolean {
    const { unfiled, buckets, slotCount } = this;
    if (unfiled.backlog === 0) return true;
    this.scanned += slotCount;
    if (this.scanned < FILING_COST * Math.min(unfiled.backlog, slotCount)) return false;
    this.scanned = 0;
    for (let i = unfiled.read(slotCount) - 1; i >= 0; i--) {
      const level = buckets.levelOf(unfiled.slots[i]);
      if (level !== NONE) this.file(unfiled.slots[i], level);
    }
    return true;
  }

  private file(slot: number, level: number): void {
    const { poses } = this;
    const { projection } = this.scene;
    const x = poses[slot * POSE + X];
    const y = poses[slot * POSE + Y];
    const perPixel = this.bucketsPerPixel[level];
    const column = Math.floor(projection.screenX(x, y) * perPixel);
    const row = Math.floor(projection.screenY(x, y, poses[slot * POSE + Z]) * perPixel);
    this.buckets.file(slot, column, row, level);
  }

  /** Following chains jumps about in memory, so for a large area it gives up: a scan is faster. */
  private searchLevel(level: number, area: Edges, turn: number): boolean {
    const { buckets } = this;
    const feet = this.feetWithin(area, this.levelReaches[level]);
    if (turn !== 0) this.turnBack(feet, turn);
    const perPixel = this.bucketsPerPixel[level];
    const firstColumn = Math.floor(feet.left * perPixel);
    const lastColumn = Math.floor(feet.right * perPixel);
    const firstRow = Math.floor(feet.top * perPixel);
    const lastRow = Math.floor(feet.bottom * perPixel);
    const count = (lastColumn - firstColumn + 1) * (lastRow - firstRow + 1);
    if (!(count * 4 < this.slotCount)) return false;
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        let slot = NONE;
        while ((slot = buckets.next(slot, column, row, level)) !== NONE) {
          if (this.touches(slot, area, turn)) this.found.push(slot);
        }
      }
    }
    return true;
  }

  /** Looks at every slot. Most are ruled out by their feet alone. */
  private scan(area: Edges, turn: number): void {
    const { poses, farthest, slotCount, found } = this;
    const { projection } = this.scene;
    const { left, top, right, bottom } = this.feetWithin(area, farthest);
    // What a step along each grid axis does on this turn's screen.
    const ax = turnedX(turn, 1, 0);
    const ay = turnedY(turn, 1, 0);
    const acrossPerX = projection.screenX(ax, ay);
    const downPerX = projection.screenY(ax, ay, 0);
    const acrossPerY = projection.screenX(-ay, ax);
    const downPerY = projection.screenY(-ay, ax, 0);
    const { unitZ } = projection;
    found.length = 0;
    for (let slot = 0, at = 0; slot < slotCount; slot++, at += POSE) {
      const x = poses[at + X] * acrossPerX + poses[at + Y] * acrossPerY;
      const y = poses[at + X] * downPerX + poses[at + Y] * downPerY - poses[at + Z] * unitZ;
      // One branch, which is rarely taken, in place of four that cannot be foreseen.
      const isNear = +(x >= left) & +(x <= right) & +(y >= top) & +(y <= bottom);
      if (isNear && this.touches(slot, area, turn)) found.push(slot);
    }
  }

  /** Where the feet of something with this reach must be, for it to touch `area`. */
  private feetWithin(area: Edges, reach: Edges): Edges {
    const { feet } = this;
    feet.left = area.left - reach.right;
    feet.right = area.right - reach.left;
    feet.top = area.top - reach.bottom;
    feet.bottom = area.bottom - reach.top;
    return feet;
  }

  /** Turns feet at any level from the screen of a turn to the one on which they are filed. */
  private turnBack(feet: Edges, turn: number): void {
    const { halfWidth, halfHeight, unitZ } = this.scene.projection;
    const aspect = halfWidth / halfHeight;
    feet.top += this.minZ * unitZ;
    feet.bottom += this.maxZ * unitZ;
    for (let i = 0; i < turn; i++) {
      const { left, right } = feet;
      feet.left = feet.top * aspect;
      feet.right = feet.bottom * aspect;
      feet.top = -right / aspect;
      feet.bottom = -left / aspect;
    }
    feet.top -= this.maxZ * unitZ;
    feet.bottom -= this.minZ * unitZ;
  }

  private setLevels(slot: number, z: number, below: number, above: number): void {
    const { poses, reaches } = this;
    const at = slot * REACH;
    const before = this.buckets.levelOf(slot) === NONE ? 0 : poses[slot * POSE + Z];
    // By whole levels, so that most of a climb or a fall changes neither.
    this.highest.replace(Math.ceil(before) + reaches[at + ABOVE], Math.ceil(z) + above);
    this.deepest.replace(-Math.floor(before) - reaches[at + BELOW], -Math.floor(z) - below);
    this.scene.changes.reach(z + below, z + above);
    poses[slot * POSE + Z] = z;
    reaches[at + BELOW] = below;
    reaches[at + ABOVE] = above;
  }

  private grow(slots: number): void {
    this.poses = withRoom(this.poses, slots * POSE);
    this.tints = withRoom(this.tints, slots);
    this.flashes = withRoom(this.flashes, slots);
    this.opacities = withRoom(this.opacities, slots);
    this.reaches = withRoom(this.reaches, slots * REACH);
    this.tickets = withRoom(this.tickets, slots);
    this.buckets.resize(slots);
    for (const log of [this.moves, this.repaints, this.changes]) log.resize(slots);
  }
}
