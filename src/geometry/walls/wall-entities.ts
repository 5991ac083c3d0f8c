import { emptyBox } from '../../math/shapes.js';
import type { Box } from '../../math/shapes.js';
import { turnFootprint } from '../../math/turn.js';
import type { EntityIndex } from '../../scene/entities/entity-index.js';
import type { Entity } from '../../scene/entities/entity.js';
import { SlotReader } from '../../scene/entities/slot-log.js';
import { statesShape } from '../pieces/entities/entity-pieces.js';
import { ACTOR, bandOfEntity } from '../surface/bands.js';
import { chunksOf, countChunks, forEachChunk } from './chunks.js';

/** An entity that is narrower than this each way, in cells, is a figure or a prop. */
const LEAST_SPAN = 0.9;
/** One that lies in more chunks than this is not filed under each. */
const MOST_CHUNKS = 64;
const box = emptyBox();

interface Held {
  readonly entity: Entity;
  revision: number;
  /** In the turned grid. */
  readonly box: Box;
}

/** The entities that are large boxes, by chunk. They are kept apart, so that a crowd costs them nothing. */
export class WallEntities {
  /** Those that are too large for chunks. */
  readonly large = new Set<Entity>();
  readonly byChunk = new Map<number, Set<Entity>>();
  private readonly index: EntityIndex<Entity>;
  private readonly turn: number;
  private readonly onChange: (box: Box) => void;
  private readonly bySlot = new Map<number, Held>();
  private readonly changes: SlotReader;
  /** These make no entity a wall. */
  private readonly lesserChanges: SlotReader[];

  /** `onChange` is lent each box that comes or goes. */
  constructor(index: EntityIndex<Entity>, turn: number, onChange: (box: Box) => void) {
    this.index = index;
    this.turn = turn;
    this.onChange = onChange;
    this.changes = new SlotReader(index.changes);
    this.lesserChanges = [new SlotReader(index.moves), new SlotReader(index.repaints)];
  }

  get count(): number {
    return this.bySlot.size;
  }

  follow(): void {
    const { changes, bySlot, lesserChanges } = this;
    const { slotCount } = this.index;
    for (let i = changes.read(slotCount) - 1; i >= 0; i--) this.refile(changes.slots[i]);
    for (let kind = 0; kind < lesserChanges.length; kind++) {
      const reader = lesserChanges[kind];
      if (reader.backlog > bySlot.size) {
        reader.skip();
        bySlot.forEach(this.refileHeld);
      }
      for (let i = reader.read(slotCount) - 1; i >= 0; i--) {
        if (bySlot.has(reader.slots[i])) this.refile(reader.slots[i]);
      }
    }
  }

  private readonly refileHeld = (_: Held, slot: number): void => this.refile(slot);

  private refile(slot: number): void {
    const { index, bySlot } = this;
    const entity = index.entities[slot];
    let held = bySlot.size > 0 ? bySlot.get(slot) : undefined;
    if (held?.entity === entity && held.revision === entity.revision) return;
    if (held) this.file(held, false);
    if (entity === null || !isWall(entity)) {
      if (held) bySlot.delete(slot);
      return;
    }
    if (held?.entity !== entity)
      bySlot.set(slot, (held = { entity, revision: 0, box: emptyBox() }));
    held.revision = entity.revision;
    turnFootprint(this.turn, entity.getBox(held.box)).z1 = index.topOf(entity);
    this.file(held, true);
  }

  private file({ entity, box: own }: Held, isThere: boolean): void {
    const { byChunk, large } = this;
    const chunks = chunksOf(own);
    this.onChange(own);
    if (countChunks(chunks) > MOST_CHUNKS) {
      if (isThere) large.add(entity);
      else large.delete(entity);
      return;
    }
    forEachChunk(chunks, (key) => {
      const members = byChunk.get(key) ?? new Set();
      if (isThere) byChunk.set(key, members.add(entity));
      else if (members.delete(entity) && members.size === 0) byChunk.delete(key);
    });
  }
}

function isWall(entity: Entity): boolean {
  const isBox = entity.art === null || statesShape(entity);
  if (!isBox || entity.overlay || bandOfEntity(entity) !== ACTOR) return false;
  const { x0, y0, x1, y1 } = entity.getBox(box);
  return Math.max(x1 - x0, y1 - y0) >= LEAST_SPAN;
}
