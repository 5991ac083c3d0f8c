import { goesByDepth } from '../../geometry/order/draw-mode.js';
import type { DrawMode } from '../../geometry/order/draw-mode.js';
import { LATTICE, snap } from '../../geometry/surface/piece.js';
import type { ExactLister } from '../exact/exact-lister.js';
import { DrawList, spriteOf } from '../gpu/draw-list.js';
import { FLOOR_LIFT, WORDS } from '../gpu/records.js';
import { NEARNESS, SPRITE } from '../gpu/sprite-tables.js';
import type { Particles } from '../particles/particles.js';
import type { SortedSprites } from '../sprites/sprite-order.js';
import type { Sprites } from '../sprites/sprites.js';
import type { ActorLists } from './actor-lists.js';
import { CARD, KEYS, ON_TOP, SILHOUETTE, SOFT, SOLID } from './actor-order.js';
import type { ActorSet } from './actor-set.js';
import { CardTies } from './card-ties.js';
import { listHiders } from './silhouettes.js';
import type { SortedList } from './sorted-list.js';
import { Ties } from './ties.js';

const NO_SPRITES: SortedSprites = { items: new Int32Array(0), count: 0 };
const keys = new Float64Array(KEYS);

/** Fills the actors' draw lists from the records and the sprites, each of which is in order already. */
export class ActorLister {
  private readonly actors: ActorSet;
  private readonly sprites: Sprites;
  private readonly lists: ActorLists;
  private readonly scratch: DrawList;
  private readonly cardTies: CardTies;
  private readonly ties: Ties;

  constructor(actors: ActorSet, sprites: Sprites, lists: ActorLists) {
    this.actors = actors;
    this.sprites = sprites;
    this.lists = lists;
    this.scratch = new DrawList(actors.records);
    this.cardTies = new CardTies(actors, sprites);
    this.ties = new Ties(actors);
  }

  /** `mayPaint` says that nothing else needs their depths. */
  list(
    mode: DrawMode,
    mayPaint: boolean,
    exact: ExactLister | null,
    particles: Particles | null,
  ): void {
    const { lists, actors, sprites } = this;
    const { byTie, byTuple } = actors.order;
    const { cards, onTop } = sprites.order;
    lists.clear();
    this.merge(byTie, onTop, ON_TOP, lists.onTop);
    if (!goesByDepth(mode)) {
      this.merge(byTuple, cards, SOLID | SOFT, lists.painted);
      if (particles) this.mergeParticles(particles, lists.painted);
      this.merge(byTuple, NO_SPRITES, SILHOUETTE, lists.silhouettes);
      return listHiders(lists);
    }
    if (mayPaint && !particles && this.areLevelCards())
      return this.merge(byTie, cards, SOLID | SOFT, lists.painted);
    this.merge(byTie, cards, SOLID, lists.solid);
    this.merge(byTie, NO_SPRITES, SILHOUETTE, lists.silhouettes);
    const hasSoft = actors.order.softCount + sprites.painter.softCount > 0;
    if (hasSoft && !exact?.listCuts(lists)) this.listSoft();
    if (!particles) return;
    const { list } = particles.order;
    if (particles.hasSolid) lists.solid.tail = list;
    if (particles.hasSoft || lists.tied.length > 0) lists.tied.tail = list;
    if (!particles.hasSoft) return;
    if (lists.translucent.length === 0) lists.translucent.tail = list;
    else this.mergeParticles(particles, lists.translucent);
  }

  private listSoft(): void {
    const { lists, scratch } = this;
    const { byTie, byTuple } = this.actors.order;
    const { cards } = this.sprites.order;
    this.merge(byTuple, cards, SOFT, lists.translucent);
    scratch.clear();
    this.merge(byTie, cards, SOLID | SOFT, scratch, CARD);
    this.cardTies.list(scratch, lists.tied);
    this.ties.list(lists.tied, this.cardTies);
  }

  /** Puts each into a list that is in tuple order, after all that is no nearer. */
  private mergeParticles({ order }: Particles, list: DrawList): void {
    const { scratch } = this;
    const { origin } = list.records.device;
    const poses = this.sprites.tables.poses.words;
    let listed = 0;
    scratch.clear();
    scratch.append(list.entries, 0, list.length);
    list.clear();
    for (let i = 0, { entries } = scratch; i < scratch.length; i++) {
      const nearness =
        entries[i] >= SPRITE
          ? poses[4 * spriteOf(entries[i]) + NEARNESS]
          : (this.actors.order.nearnessOf(entries[i] >> 1) - origin.x - origin.y) * LATTICE;
      const end = order.countBehind(nearness);
      list.append(order.list.entries, listed, end);
      list.push(entries[i]);
      listed = end;
    }
    list.append(order.list.entries, listed, order.list.length);
  }

  /** Cards on one level give the same picture by depth as painted in their tie order, which draws each once. */
  private areLevelCards(): boolean {
    const { records, order } = this.actors;
    const { cards, lowest, highest } = this.sprites.order;
    const { items, count } = order.byTie.update();
    let level = cards.count > 0 ? snap(lowest * records.device.origin.projection.rise) : null;
    for (let i = 0; i < count; i++) {
      const kind = order.kinds[items[i]];
      if (kind === ON_TOP) continue;
      const lift = records.table.floats[items[i] * WORDS + FLOOR_LIFT];
      const isPlainCard = (kind & (CARD | SILHOUETTE)) === CARD && !records.isSloped(items[i]);
      if (!isPlainCard || lift !== (level ??= lift)) return false;
    }
    return lowest === highest;
  }

  /** Lists the sprites that have one of some kinds, among the records that have one of those or of others. */
  private merge(
    records: SortedList,
    sprites: SortedSprites,
    kind: number,
    to: DrawList,
    ofRecords = kind,
  ): void {
    const { kinds, byTie } = this.actors.order;
    const { items, count } = records.update();
    const { solidCount, softCount } = this.sprites.painter;
    const wanted = kind === SOLID ? solidCount : kind === SOFT ? softCount : sprites.count;
    const filter = wanted === sprites.count ? null : this.sprites.painter.kinds;
    let listed = wanted === 0 ? sprites.count : 0;
    for (let i = 0; i < count; i++) {
      const record = items[i];
      if (!(kinds[record] & ofRecords)) continue;
      if (listed < sprites.count) {
        // In the tie order, cards come before all else.
        const isLast = records === byTie && !(kinds[record] & (CARD | ON_TOP));
        const end = isLast ? sprites.count : this.findPlace(record, sprites, listed);
        to.addSprites(sprites.items, listed, end, filter, kind);
        listed = end;
      }
      to.add(record);
    }
    to.addSprites(sprites.items, listed, sprites.count, filter, kind);
  }

  /** How many of the sprites come before a record, given that so many do. It gallops, and then halves. */
  private findPlace(record: number, sprites: SortedSprites, least: number): number {
    let place = least;
    let step = 1;
    for (; this.comesAfter(record, sprites, place + step); step *= 2) place += step;
    while ((step >>= 1) > 0) if (this.comesAfter(record, sprites, place + step)) place += step;
    return place;
  }

  private comesAfter(record: number, { items, count }: SortedSprites, first: number): boolean {
    const { order } = this.actors;
    if (first > count) return false;
    this.sprites.order.keysOf(items[first - 1], keys);
    return order.comesAfter(record, keys, order.kinds[record] !== ON_TOP);
  }
}
