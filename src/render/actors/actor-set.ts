import type { DrawMode } from '../../geometry/order/draw-mode.js';
import { IntList } from '../../math/lists.js';
import { ON_TOP as ON_TOP_BAND } from '../../geometry/surface/bands.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { withRoom } from '../../math/grow.js';
import { emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { WORDS } from '../gpu/records.js';
import type { Records } from '../gpu/records.js';
import { ActorOrder, ON_TOP, SILHOUETTE } from './actor-order.js';
import type { Rank } from './actor-order.js';
import { fillSilhouette } from './silhouettes.js';

/** The end of a chain. */
export const NONE = -1;

/** Told where the actors now look different. The edges are only lent. */
export interface Damage {
  invalidate(edges: Edges): void;
  /** Whether all is known to be invalid, so that nothing more need be told in this frame. */
  isTotal?(): boolean;
}

export interface RecordWatcher {
  /** A record has been written from a piece, or else freed. */
  note(record: number, piece: Piece | null): void;
}

const wordsBefore = new Int32Array(WORDS);
const [edgesBefore, edges] = [emptyEdges(), emptyEdges()];

/** The actors that have a record. Those of one owner form a chain, which is rewritten in place. */
export class ActorSet {
  readonly records: Records;
  readonly order = new ActorOrder();
  readonly watchers: RecordWatcher[] = [];
  /** It rises with every change. */
  revision = 0;
  /** The sum of their areas on the screen, without those on top. */
  area = 0;
  private readonly damage: Damage;
  private next = new Int32Array(64);
  private used = 0;
  private readonly free = new IntList();
  /** Of the chain that is being rewritten: its first record, and the last that has been. */
  private first = NONE;
  private last = NONE;

  constructor(records: Records, damage: Damage) {
    this.records = records;
    this.damage = damage;
  }

  /** Frees every record and drops the watchers. It tells of no damage. */
  clear(mode: DrawMode): void {
    this.order.clear(mode);
    this.watchers.length = this.free.length = this.used = this.area = 0;
    this.revision++;
  }

  /** The number of a free record, which is in no chain and no order until it is added. */
  reserve(): number {
    return this.free.length > 0 ? this.free.pop() : this.used++;
  }

  release(record: number): void {
    this.free.push(record);
  }

  beginChain(first: number): void {
    this.first = first;
    this.last = NONE;
  }

  /** Writes the chain's next record, perhaps cut to some edges. One that comes out the same changes nothing. */
  add(piece: Piece, rank: Rank, within: Edges | null): void {
    const { records, order } = this;
    const record = this.advance();
    const wasDrawn = this.isInPicture(record);
    if (wasDrawn) this.remember(record);
    records.write(record, piece);
    if (within !== null) records.clip(record, within);
    const showsThrough = fillSilhouette(records, record, piece);
    const role = piece.band === ON_TOP_BAND ? ON_TOP : showsThrough ? SILHOUETTE : 0;
    const hasMoved = order.set(record, piece, role, rank);
    if (wasDrawn && !hasMoved && this.isAsRemembered(record)) return;
    if (wasDrawn) this.noteArea(edgesBefore, -1);
    if (role !== ON_TOP) this.noteArea(records.edgesOf(record, edges), 1);
    this.noteChange(record, piece);
  }

  /** Frees the records that were not written again, and gives the chain's first. */
  endChain(): number {
    const { first, last } = this;
    this.drop(last === NONE ? first : this.next[last]);
    if (last === NONE) return NONE;
    this.next[last] = NONE;
    return first;
  }

  /** Frees a chain. */
  drop(first: number): void {
    for (let record = first; record !== NONE; record = this.next[record]) {
      if (this.isInPicture(record)) this.noteArea(this.records.edgesOf(record, edges), -1);
      this.order.remove(record);
      this.release(record);
      this.noteChange(record, null);
    }
  }

  /** Moves on to the chain's next record, and makes it longer if it has none. */
  private advance(): number {
    const { last } = this;
    let record = last === NONE ? this.first : this.next[last];
    if (record === NONE) {
      record = this.reserve();
      this.next = withRoom(this.next, this.used);
      this.next[record] = NONE;
      if (last === NONE) this.first = record;
      else this.next[last] = record;
    }
    return (this.last = record);
  }

  private isInPicture(record: number): boolean {
    const { kinds } = this.order;
    return record < kinds.length && kinds[record] !== 0 && kinds[record] !== ON_TOP;
  }

  private remember(record: number): void {
    const { words } = this.records.table;
    for (let i = 0; i < WORDS; i++) wordsBefore[i] = words[record * WORDS + i];
    this.records.edgesOf(record, edgesBefore);
  }

  private isAsRemembered(record: number): boolean {
    const { words } = this.records.table;
    for (let i = 0; i < WORDS; i++) if (wordsBefore[i] !== words[record * WORDS + i]) return false;
    return true;
  }

  private noteArea(area: Edges, sign: number): void {
    this.area += sign * (area.right - area.left) * (area.bottom - area.top);
    this.damage.invalidate(area);
  }

  private noteChange(record: number, piece: Piece | null): void {
    const { watchers } = this;
    this.revision++;
    for (let i = 0; i < watchers.length; i++) watchers[i].note(record, piece);
  }
}
