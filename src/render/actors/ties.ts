import { DEPTH_MAP } from '../../geometry/surface/piece.js';
import type { DrawList } from '../gpu/draw-list.js';
import { BOTTOM, FLOOR_LIFT, LEFT, RIGHT, TOP, TOP_LIFT, WORDS } from '../gpu/records.js';
import { FLAGS, X0, X1, Y0, Y1 } from '../gpu/records.js';
import type { Records } from '../gpu/records.js';
import { CARD, LIFTED, ON_TOP, PARTICLE, SOFT, SOLID } from './actor-order.js';
import type { ActorSet, RecordWatcher } from './actor-set.js';
import { ANYWHERE, WHERE_LEVEL } from './card-ties.js';
import type { CardTies } from './card-ties.js';
import { Pairs } from './pairs.js';
import { SortedList } from './sorted-list.js';

/** As where a pair ties: only on solid art outside their boxes. */
const OVERHANGS = 4;

/** Past these, searching costs more than drawing everything once more, which is always right. */
const MOST_COMPARISONS = 2_000_000;
const MOST_PAIRS = 100_000;

/**
 * A depth test cannot tell whether a translucent texel that ties with a solid one came before it
 * or after. This finds the records that must be drawn again, in tie order, to settle that. Cards come
 * before them all, and `CardTies` has those. Particles come last, and are all drawn again.
 */
export class Ties implements RecordWatcher {
  /** By record: 0, `WHERE_LEVEL` or `ANYWHERE`. */
  private marks = new Uint8Array(0);
  private readonly actors: ActorSet;
  private readonly byLeft: SortedList;
  /** Without overhangs, and with them. */
  private readonly pairs = [new Pairs(), new Pairs()];
  /** Whether each of those is whole, or `null` if it is out of date. */
  private readonly areWhole: (boolean | null)[] = [null, null];
  /** Each record's left edge, and the grid rows within which it may tie, close together. */
  private edges = new Float32Array(0);
  /** By record, its place in the tie order. */
  private places = new Int32Array(0);

  constructor(actors: ActorSet) {
    const { table } = actors.records;
    this.actors = actors;
    this.byLeft = new SortedList(
      (a, b) => (table.floats[a * WORDS + LEFT] > table.floats[b * WORDS + LEFT] ? 1 : -1),
      (record, keys, at) => void (keys[at] = table.floats[record * WORDS + LEFT]),
    );
  }

  note(record: number): void {
    const kind = this.actors.order.kinds[record];
    const isPaired = kind !== 0 && !(kind & (CARD | ON_TOP | LIFTED | PARTICLE));
    if (isPaired || this.byLeft.has(record)) this.areWhole.fill(null);
    if (isPaired) this.byLeft.touch(record);
    else this.byLeft.remove(record);
  }

  /** Lists them after the cards that `cards` has listed. */
  list(tied: DrawList, cards: CardTies): void {
    const { watchers, order } = this.actors;
    const { items, count } = order.byTie.update();
    // A scene with nothing translucent never comes here, and so never pays for the watching.
    if (!watchers.includes(this)) {
      watchers.push(this);
      this.byLeft.clear();
      this.areWhole.fill(null);
      for (let i = 0; i < count; i++) this.note(items[i]);
    }
    this.find(this.byLeft.update(), cards);
    for (let i = 0; i < count; i++) {
      const mark = order.kinds[items[i]] & PARTICLE ? ANYWHERE : this.marks[items[i]];
      if (mark !== 0) tied.add(items[i], mark === WHERE_LEVEL);
    }
  }

  private find({ items, count }: SortedList, cards: CardTies): void {
    const { length } = this.actors.order.kinds;
    if (this.marks.length < length) {
      this.marks = new Uint8Array(length);
      this.edges = new Float32Array(3 * length);
      this.places = new Int32Array(length);
    }
    const marks = this.marks.fill(0);
    let isDone = !cards.listsAll;
    for (let i = 0; isDone && i < count; i++)
      if (cards.mayTieWith(items[i])) marks[items[i]] = ANYWHERE;
    isDone &&= this.spread(0);
    // Overhangs coincide all the time, which matters only once one of them is drawn again.
    if (isDone && marks.some(this.marksOverhang)) isDone = this.spread(1);
    for (let i = 0; !isDone && i < count; i++) marks[items[i]] = ANYWHERE;
  }

  private readonly marksOverhang = (mark: number, record: number): boolean =>
    mark !== 0 &&
    (this.actors.order.kinds[record] & SOLID) !== 0 &&
    this.actors.records.mayOverhang(record);

  /** Returns false if it gave up. */
  private findPairs(pairs: Pairs, withOverhangs: boolean): boolean {
    const { edges, places, actors } = this;
    const { byTie } = actors.order;
    for (let i = 0; i < byTie.count; i++) places[byTie.items[i]] = i;
    const { items, count } = this.byLeft;
    const { floats, words } = actors.records.table;
    for (let i = 0; i < count; i++) {
      const at = items[i] * WORDS;
      const isFlat = floats[at + FLOOR_LIFT] === floats[at + TOP_LIFT];
      const leavesBox = withOverhangs || isFlat || (words[at + FLAGS] & DEPTH_MAP) !== 0;
      edges[3 * i] = floats[at + LEFT];
      edges[3 * i + 1] = leavesBox ? -Infinity : floats[at + Y0];
      edges[3 * i + 2] = leavesBox ? Infinity : floats[at + Y1];
    }
    pairs.words.length = 0;
    let comparisons = 0;
    for (let i = 0; i < count; i++) {
      const a = items[i];
      const right = floats[a * WORDS + RIGHT];
      const y0 = edges[3 * i + 1];
      const y1 = edges[3 * i + 2];
      let j = i + 1;
      for (; j < count && edges[3 * j] < right; j++) {
        // One branch that is nearly always taken is much faster than two that are toss-ups.
        if (+(edges[3 * j + 1] > y1) | +(edges[3 * j + 2] < y0)) continue;
        let where = whereTied(actors.records, a, items[j]);
        if (withOverhangs && overhangsTie(actors.records, a, items[j]))
          where |= ANYWHERE | OVERHANGS;
        if (where === 0) continue;
        if (places[a] < places[items[j]]) pairs.add(a, items[j], where, places[a]);
        else pairs.add(items[j], a, where, places[items[j]]);
      }
      comparisons += j - i;
      if (comparisons > MOST_COMPARISONS || pairs.count > MOST_PAIRS) return false;
    }
    pairs.sort();
    return true;
  }

  /** Marks what is translucent over something solid, then whatever must cover a marked record. */
  private spread(list: number): boolean {
    if (!(this.areWhole[list] ??= this.findPairs(this.pairs[list], list === 1))) return false;
    const { marks } = this;
    const { kinds } = this.actors.order;
    const { words, sorted, count } = this.pairs[list];
    const { data } = words;
    // In this order, a record's mark is whole before it is handed on.
    for (let i = 0; i < count; i++) {
      const at = 4 * sorted[i];
      const earlier = data[at];
      const later = data[at + 1];
      const isSheerOnSolid = kinds[earlier] & SOLID && kinds[later] & SOFT;
      if (marks[earlier] !== 0 || (isSheerOnSolid && !(data[at + 2] & OVERHANGS)))
        marks[later] |= data[at + 2] & ANYWHERE;
    }
    return true;
  }
}

function whereTied(records: Records, one: number, other: number): number {
  const f = records.table.floats;
  const a = one * WORDS;
  const b = other * WORDS;
  if (f[a + TOP] >= f[b + BOTTOM] || f[b + TOP] >= f[a + BOTTOM]) return 0;
  const flagsA = records.table.words[a + FLAGS];
  const flagsB = records.table.words[b + FLAGS];
  if ((flagsA | flagsB) & DEPTH_MAP) return ANYWHERE;
  const level = f[a + TOP_LIFT] === f[b + TOP_LIFT];
  // Flat art keeps its plane also where it overhangs its box.
  if (level && (f[a + FLOOR_LIFT] === f[a + TOP_LIFT] || f[b + FLOOR_LIFT] === f[b + TOP_LIFT])) {
    return ANYWHERE;
  }
  const alongX = f[a + X0] < f[b + X1] && f[b + X0] < f[a + X1];
  const alongY = f[a + Y0] < f[b + Y1] && f[b + Y0] < f[a + Y1];
  if (f[a + FLOOR_LIFT] >= f[b + TOP_LIFT] || f[b + FLOOR_LIFT] >= f[a + TOP_LIFT]) return 0;
  if ((alongY && f[a + X1] === f[b + X1]) || (alongX && f[a + Y1] === f[b + Y1])) return ANYWHERE;
  if (!alongX || !alongY) return 0;
  if (records.isSloped(one) && records.isSloped(other)) return ANYWHERE;
  return level ? WHERE_LEVEL : 0;
}

/** Art outside two boxes coincides on a floor, a rear face or the depth of an edge that they share. */
function overhangsTie(records: Records, one: number, other: number): boolean {
  const f = records.table.floats;
  const a = one * WORDS;
  const b = other * WORDS;
  if (f[a + TOP] >= f[b + BOTTOM] || f[b + TOP] >= f[a + BOTTOM]) return false;
  if (!records.mayOverhang(one) || !records.mayOverhang(other)) return false;
  if (f[a + FLOOR_LIFT] === f[b + FLOOR_LIFT] || records.isSloped(one)) return true;
  if (f[a + X0] === f[b + X0] || f[a + Y0] === f[b + Y0]) return true;
  const left = f[b + X0] + f[b + Y1];
  const right = f[b + X1] + f[b + Y0];
  const ownLeft = f[a + X0] + f[a + Y1];
  const ownRight = f[a + X1] + f[a + Y0];
  return ownLeft === left || ownLeft === right || ownRight === left || ownRight === right;
}
