import { emptyEdges } from '../math/shapes.js';
import type { Edges } from '../math/shapes.js';
import { ArtUsers } from './art-users.js';
import type { EntityList } from './entity-list.js';
import type { Entity, EntityHost } from './entity.js';
import { measureEntity } from './entity-reach.js';
import type { EntityReach } from './entity-reach.js';

/** A slot's floats: how far it reaches from its feet on screen, and in levels. */
const [LEFT, TOP, RIGHT, BOTTOM, BELOW, ABOVE, FLOATS] = [0, 1, 2, 3, 4, 5, 6];
/** A slot's integers: its bucket, and its place in that bucket's chain. */
const [COLUMN, ROW, LEVEL, NEXT, PREVIOUS, INTEGERS] = [0, 1, 2, 3, 4, 5];
const NONE = -1;
/** Buckets are four times as wide on each level, so that a huge thing burdens no small one. */
const LEVELS = 12;

/**
 * Finds entities by where they lie on screen. Each is filed under the bucket of its feet, so a move
 * within a bucket only writes two numbers.
 */
export class EntityIndex {
  private readonly scene: EntityHost;
  private readonly entities: (Entity | null)[] = [];
  private readonly freeSlots: number[] = [];
  /** On screen. They are apart from the rest, so that moving many touches little memory. */
  private feet = new Float64Array(16 * 2);
  private floats = new Float64Array(16 * FLOATS);
  private integers = new Int32Array(16 * INTEGERS);
  private heads = new Int32Array(32).fill(NONE);
  private readonly bucketsPerPixel = new Float64Array(LEVELS);
  private readonly counts = new Int32Array(LEVELS);
  private readonly reaches: Edges[] = Array.from({ length: LEVELS }, emptyEdges);
  private readonly measured: EntityReach = { ...emptyEdges(), below: 0, above: 0 };
  private readonly users = new ArtUsers<Entity>();
  private artRevision = 0;

  constructor(scene: EntityHost) {
    this.scene = scene;
    const side = Math.max(64, 4 * scene.projection.tileWidth);
    for (let level = 0; level < LEVELS; level++) this.bucketsPerPixel[level] = 4 ** -level / side;
  }

  get slotCount(): number {
    return this.entities.length;
  }

  add(entity: Entity): void {
    const slot = this.freeSlots.pop() ?? this.entities.length;
    if (slot * FLOATS === this.floats.length) this.grow();
    this.entities[slot] = entity;
    entity.slot = slot;
    this.integers[slot * INTEGERS + LEVEL] = 0;
    this.counts[0]++;
    this.link(slot);
  }

  remove(entity: Entity): void {
    const { slot } = entity;
    this.unlink(slot);
    this.counts[this.integers[slot * INTEGERS + LEVEL]]--;
    this.users.file(entity, null);
    this.entities[slot] = null;
    this.freeSlots.push(slot);
    entity.slot = NONE;
  }

  /** Files an entity afresh, after a change of its size or its art. */
  measure(entity: Entity): void {
    const { slot } = entity;
    this.users.file(entity, entity.art);
    const { left, top, right, bottom, below, above } = measureEntity(entity, this.measured);
    const at = slot * FLOATS;
    this.floats[at + LEFT] = left;
    this.floats[at + TOP] = top;
    this.floats[at + RIGHT] = right;
    this.floats[at + BOTTOM] = bottom;
    this.floats[at + BELOW] = below;
    this.floats[at + ABOVE] = above;

    const extent = Math.max(-left, -top, right, bottom);
    let level = 0;
    while (level < LEVELS - 1 && extent * this.bucketsPerPixel[level] > 1) level++;
    const reach = this.reaches[level];
    reach.left = Math.min(reach.left, left);
    reach.top = Math.min(reach.top, top);
    reach.right = Math.max(reach.right, right);
    reach.bottom = Math.max(reach.bottom, bottom);

    this.unlink(slot);
    this.counts[this.integers[slot * INTEGERS + LEVEL]]--;
    this.counts[level]++;
    this.integers[slot * INTEGERS + LEVEL] = level;
    this.link(slot);
    this.move(entity);
    this.noteLevel(entity);
  }

  noteLevel({ slot, feetZ }: Entity): void {
    const at = slot * FLOATS;
    this.scene.changes.reach(feetZ + this.floats[at + BELOW], feetZ + this.floats[at + ABOVE]);
  }

  /** It takes the entity, since V8 may allocate for each fraction that is passed. */
  move({ slot, feetX: x, feetY: y, feetZ: z }: Entity): void {
    const { feet, integers } = this;
    const { projection } = this.scene;
    const screenX = projection.screenX(x, y);
    const screenY = projection.screenY(x, y, z);
    feet[2 * slot] = screenX;
    feet[2 * slot + 1] = screenY;

    const link = slot * INTEGERS;
    const perPixel = this.bucketsPerPixel[integers[link + LEVEL]];
    const column = Math.floor(screenX * perPixel);
    const row = Math.floor(screenY * perPixel);
    if (column === integers[link + COLUMN] && row === integers[link + ROW]) return;
    this.unlink(slot);
    integers[link + COLUMN] = column;
    integers[link + ROW] = row;
    this.link(slot);
  }

  /** The highest level that an entity's box or upright art reaches. */
  topOf(entity: Entity): number {
    return entity.feetZ + this.floats[entity.slot * FLOATS + ABOVE];
  }

  /** Art that has loaded or changed concerns whoever shows it. */
  followArt(): void {
    const seen = this.artRevision;
    this.artRevision = this.scene.art.revision;
    if (seen === this.artRevision) return;
    for (const [art, users] of this.users.byArt) {
      for (const user of users.length > 0 && art.revision > seen ? users : []) {
        user.refresh();
        user.notePinned();
      }
    }
  }

  /** Lists, in no stated order, every entity whose box or art may touch `area`. */
  search(area: Edges, found: EntityList): EntityList {
    this.followArt();
    found.count = 0;
    for (let level = 0; level < LEVELS; level++) {
      if (this.counts[level] > 0) this.searchLevel(level, area, found);
    }
    return found;
  }

  private searchLevel(level: number, area: Edges, found: EntityList): void {
    const { integers, heads, entities } = this;
    const reach = this.reaches[level];
    const perPixel = this.bucketsPerPixel[level];
    const firstColumn = Math.floor((area.left - reach.right) * perPixel);
    const lastColumn = Math.floor((area.right - reach.left) * perPixel);
    const firstRow = Math.floor((area.top - reach.bottom) * perPixel);
    const lastRow = Math.floor((area.bottom - reach.top) * perPixel);
    // Following chains jumps about in memory, so for a large area a plain scan is faster.
    if (!((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) * 4 < entities.length)) {
      for (let slot = 0; slot < entities.length; slot++) {
        if (integers[slot * INTEGERS + LEVEL] === level) this.offer(slot, area, found);
      }
      return;
    }
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        let slot = heads[this.hash(column, row, level)];
        for (; slot !== NONE; slot = integers[slot * INTEGERS + NEXT]) {
          const link = slot * INTEGERS;
          const here = integers[link + COLUMN] === column && integers[link + ROW] === row;
          if (here && integers[link + LEVEL] === level) this.offer(slot, area, found);
        }
      }
    }
  }

  private offer(slot: number, area: Edges, found: EntityList): void {
    const { floats } = this;
    const at = slot * FLOATS;
    const x = this.feet[2 * slot];
    const y = this.feet[2 * slot + 1];
    if (x + floats[at + LEFT] > area.right || x + floats[at + RIGHT] < area.left) return;
    if (y + floats[at + TOP] > area.bottom || y + floats[at + BOTTOM] < area.top) return;
    const entity = this.entities[slot];
    if (entity !== null) found.items[found.count++] = entity;
  }

  private hash(column: number, row: number, level: number): number {
    const mixed = Math.imul(column, 0x9e3779b1) + Math.imul(row, 0x85ebca6b) + level * 7919;
    return (mixed ^ (mixed >>> 15)) & (this.heads.length - 1);
  }

  private bucketOf(link: number): number {
    const { integers } = this;
    return this.hash(integers[link + COLUMN], integers[link + ROW], integers[link + LEVEL]);
  }

  private link(slot: number): void {
    const { integers, heads } = this;
    const link = slot * INTEGERS;
    const bucket = this.bucketOf(link);
    const next = heads[bucket];
    integers[link + NEXT] = next;
    integers[link + PREVIOUS] = NONE;
    if (next !== NONE) integers[next * INTEGERS + PREVIOUS] = slot;
    heads[bucket] = slot;
  }

  private unlink(slot: number): void {
    const { integers } = this;
    const link = slot * INTEGERS;
    const next = integers[link + NEXT];
    const previous = integers[link + PREVIOUS];
    if (next !== NONE) integers[next * INTEGERS + PREVIOUS] = previous;
    if (previous === NONE) this.heads[this.bucketOf(link)] = next;
    else integers[previous * INTEGERS + NEXT] = next;
  }

  private grow(): void {
    const { feet, floats, integers, heads } = this;
    this.feet = new Float64Array(feet.length * 2);
    this.feet.set(feet);
    this.floats = new Float64Array(floats.length * 2);
    this.floats.set(floats);
    this.integers = new Int32Array(integers.length * 2);
    this.integers.set(integers);
    this.heads = new Int32Array(heads.length * 2).fill(NONE);
    for (const entity of this.entities) if (entity !== null) this.link(entity.slot);
  }
}
