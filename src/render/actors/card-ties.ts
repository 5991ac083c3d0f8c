import { DEPTH_MAP, LATTICE } from '../../geometry/surface/piece.js';
import { withRoom } from '../../math/grow.js';
import { emptyEdges } from '../../math/shapes.js';
import { spriteOf } from '../gpu/draw-list.js';
import type { DrawList } from '../gpu/draw-list.js';
import { EDGE_MARGIN } from '../gpu/raster.js';
import { FLAGS, FLOOR_LIFT, STANDS_AT, TOP_LIFT, WORDS, X0, X1, Y0, Y1 } from '../gpu/records.js';
import { LIFT, NEARNESS, SPRITE } from '../gpu/sprite-tables.js';
import type { Sprites } from '../sprites/sprites.js';
import { SOFT, SOLID } from './actor-order.js';
import type { ActorSet } from './actor-set.js';

/** Where something may tie with another: on a box's top or below a card's feet, or anywhere. */
export const [WHERE_LEVEL, ANYWHERE] = [1, 3];

/** Past this many cards, searching costs more than drawing them once more, which is always right. */
const MOST_CARDS = 4096;
/** What is kept of each card. Its `REACH` is the nearness of the lowest of it, which lies on the floor. */
const [LEFT, TOP, RIGHT, BOTTOM, ROW, REACH, FLOOR, KIND, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** A bit of its kind, beside `SOLID` and `SOFT`. */
const REDRAWN = 128;
/** The screen is folded into so many columns of so many pixels. */
const [COLUMNS, COLUMN_WIDTH] = [1024, 8];
/** For each column: the row and the reach of the solid cards so far, and of those that are drawn again. */
const [OF_SOLID, OF_REDRAWN] = [0, 2];
const NOISE = 1 / 128;

const edges = emptyEdges();

/**
 * As `Ties`, for cards. They coincide where they stand in one row, and where both lie on the floor below
 * their feet. So one sweep in their order finds all that may tie with an earlier one.
 */
export class CardTies {
  /** Whether the last list was of every card, so that all else must be drawn again too. */
  listsAll = false;
  private readonly actors: ActorSet;
  private readonly sprites: Sprites;
  private cards = new Float64Array(0);
  private count = 0;
  private redrawn = 0;
  private readonly columns = new Float64Array(4 * COLUMNS);

  constructor(actors: ActorSet, sprites: Sprites) {
    this.actors = actors;
    this.sprites = sprites;
  }

  /** Of all the cards, in tie order, lists those that must be drawn again. */
  list(all: DrawList, tied: DrawList): void {
    const { entries, length } = all;
    const anyIsSoft = this.sprites.painter.softCount + this.actors.order.softCardCount > 0;
    this.count = length;
    this.redrawn = 0;
    this.listsAll = anyIsSoft && length > MOST_CARDS;
    if (this.listsAll) tied.append(entries, 0, length);
    if (length > MOST_CARDS) return;
    this.cards = withRoom(this.cards, length * FIELDS);
    if (anyIsSoft) this.columns.fill(-Infinity);
    for (let i = 0; i < length; i++) {
      this.read(all, entries[i], i * FIELDS);
      const where = anyIsSoft ? this.sweep(i * FIELDS) : 0;
      if (where !== 0) tied.push(entries[i] | Number(where === WHERE_LEVEL));
    }
  }

  /** Whether a record that is no card must be drawn again, for a card that may tie with it. */
  mayTieWith(record: number): boolean {
    const { cards, count } = this;
    const { records, order } = this.actors;
    const { floats, words } = records.table;
    const isSoft = (order.kinds[record] & SOFT) !== 0;
    if (count > MOST_CARDS || (!isSoft && this.redrawn === 0)) return isSoft;
    const own = record * WORDS;
    const hasMap = (words[own + FLAGS] & DEPTH_MAP) !== 0;
    const nearest = hasMap ? Infinity : floats[own + X1] + floats[own + Y1];
    const mayRise = hasMap || records.isSloped(record) || records.mayOverhang(record);
    const highest = mayRise ? Infinity : floats[own + TOP_LIFT];
    const { left, top, right, bottom } = records.edgesOf(record, edges);
    let at = hasMap ? 0 : this.countBefore(floats[own + X0] + floats[own + Y0]) * FIELDS;
    for (; at < count * FIELDS && cards[at + ROW] <= nearest; at += FIELDS) {
      if (cards[at + LEFT] > right || cards[at + RIGHT] < left) continue;
      if (cards[at + TOP] >= bottom || cards[at + BOTTOM] <= top) continue;
      // All of a card lies a little above its floor.
      if (cards[at + FLOOR] >= highest) continue;
      if (cards[at + KIND] & (isSoft ? SOLID | REDRAWN : REDRAWN)) return true;
    }
    return false;
  }

  private read(list: DrawList, entry: number, at: number): void {
    const { cards, sprites } = this;
    const { records, order } = this.actors;
    const { origin } = records.device;
    const record = list.recordOf(entry);
    let row = records.table.floats[record * WORDS + STANDS_AT];
    let lift = records.table.floats[record * WORDS + FLOOR_LIFT];
    if (entry >= SPRITE) {
      row = sprites.tables.poses.words[4 * spriteOf(entry) + NEARNESS] / LATTICE;
      lift = sprites.tables.poses.words[4 * spriteOf(entry) + LIFT] / LATTICE;
    }
    list.edgesOf(entry, edges);
    const reach = edges.bottom / origin.projection.halfHeight + lift - origin.x - origin.y;
    // Without the margin, tiles that only abut share no column.
    cards[at + LEFT] = edges.left + EDGE_MARGIN;
    cards[at + TOP] = edges.top;
    cards[at + RIGHT] = edges.right - EDGE_MARGIN;
    cards[at + BOTTOM] = edges.bottom;
    cards[at + ROW] = row;
    cards[at + FLOOR] = lift;
    const hasWalls =
      entry >= SPRITE ? sprites.tables.walls.words[spriteOf(entry)] > 0 : records.hasWalls(record);
    cards[at + REACH] = hasWalls || records.isSloped(record) ? Infinity : reach;
    cards[at + KIND] =
      entry >= SPRITE ? sprites.painter.kinds[spriteOf(entry)] : order.kinds[record];
  }

  /** Gives where the next card must be drawn again, or 0. */
  private sweep(at: number): number {
    const { cards } = this;
    const kind = cards[at + KIND];
    const where = this.whereTied(at, OF_REDRAWN) | (kind & SOFT ? this.whereTied(at, OF_SOLID) : 0);
    if (kind & SOLID) this.cover(at, OF_SOLID);
    if (where === 0) return 0;
    this.cover(at, OF_REDRAWN);
    cards[at + KIND] = kind | REDRAWN;
    this.redrawn++;
    return where;
  }

  private whereTied(at: number, group: number): number {
    const { cards, columns } = this;
    const row = cards[at + ROW];
    const last = this.lastColumnOf(at);
    let where = 0;
    for (let column = this.firstColumnOf(at); column <= last; column++) {
      const own = 4 * (column & (COLUMNS - 1)) + group;
      if (columns[own] === row) return ANYWHERE;
      if (columns[own + 1] >= row - NOISE) where = WHERE_LEVEL;
    }
    // A slope may rise behind the feet of one that stands on it, and a wall stands beside them.
    return where !== 0 && cards[at + REACH] === Infinity ? ANYWHERE : where;
  }

  private cover(at: number, group: number): void {
    const { cards, columns } = this;
    const last = this.lastColumnOf(at);
    for (let column = this.firstColumnOf(at); column <= last; column++) {
      const own = 4 * (column & (COLUMNS - 1)) + group;
      columns[own] = cards[at + ROW];
      if (cards[at + REACH] > columns[own + 1]) columns[own + 1] = cards[at + REACH];
    }
  }

  private firstColumnOf(at: number): number {
    return Math.floor(this.cards[at + LEFT] / COLUMN_WIDTH);
  }

  private lastColumnOf(at: number): number {
    return Math.min(
      Math.ceil(this.cards[at + RIGHT] / COLUMN_WIDTH) - 1,
      this.firstColumnOf(at) + COLUMNS,
    );
  }

  /** How many cards stand behind a row. */
  private countBefore(row: number): number {
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.cards[middle * FIELDS + ROW] < row) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
