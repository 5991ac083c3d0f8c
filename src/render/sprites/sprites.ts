import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { snap } from '../../geometry/surface/piece.js';
import { withRoom } from '../../math/grow.js';
import { IntList } from '../../math/lists.js';
import { EVERYWHERE } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { ON_TOP } from '../actors/actor-order.js';
import type { Rank } from '../actors/actor-order.js';
import { NONE } from '../actors/actor-set.js';
import type { ActorSet, Damage } from '../actors/actor-set.js';
import { SpriteTables } from '../gpu/sprite-tables.js';
import { Leaner } from './leaner.js';
import { Looks } from './looks.js';
import type { Look } from './looks.js';
import { UNSEEN } from './numbers.js';
import { Painter } from './painter.js';
import { Poser } from './poser.js';
import { SpriteDamage } from './sprite-damage.js';
import { SpriteOrder } from './sprite-order.js';

/** The loose cards in view. Each is a look, a pose and a state, so that a move writes four words. */
export class Sprites {
  readonly tables: SpriteTables;
  readonly looks: Looks;
  readonly order: SpriteOrder;
  readonly painter: Painter;
  /** By slot of the scene's index: its sprite, `UNSEEN` or `IN_PIECES`. */
  numbers = new Int32Array(0);
  /** By sprite: its slot, or `NONE` for a free one. */
  private slots = new Int32Array(0);
  /** One more than the highest number in use. */
  private end = 0;
  private ownRevision = 0;
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly damage: SpriteDamage;
  private readonly poser: Poser;
  private readonly leaner: Leaner;
  private readonly free = new IntList();
  private readonly one = new Int32Array(1);
  private readonly strays = new IntList();
  private readonly due: Look[] = [];
  private area: Edges = EVERYWHERE;

  constructor(source: PieceSource, actors: ActorSet, damage: Damage) {
    const { device } = actors.records;
    this.source = source;
    this.actors = actors;
    this.damage = new SpriteDamage(actors.records, damage);
    this.tables = actors.records.sprites = new SpriteTables(device);
    this.looks = new Looks(source, actors);
    this.order = new SpriteOrder(this.tables.poses, device.origin);
    this.painter = new Painter(source.scene.index, this.tables.states, this.looks, this.damage);
    this.leaner = new Leaner(source, actors.records, (sprite) => {
      this.painter.note(sprite);
      this.ownRevision++;
    });
    this.poser = new Poser(this.tables, this.order, device.origin);
  }

  /** It rises when a draw list may have changed. */
  get revision(): number {
    return this.ownRevision + this.painter.revision;
  }

  /** To be called when the set was cleared. */
  forget(): void {
    this.numbers.fill(UNSEEN);
    this.end = this.free.length = 0;
    this.order.clear();
    this.looks.forget();
    this.painter.forget();
    this.damage.isTracking = false;
    this.ownRevision++;
  }

  /** Starts a frame, for the sprites that touch a screen area. Returns whether any animation moved on. */
  begin(area: Edges, slotCount: number): boolean {
    const { length } = this.numbers;
    if (slotCount > length) this.numbers = withRoom(this.numbers, slotCount).fill(UNSEEN, length);
    this.area = area;
    this.damage.begin();
    this.looks.tidy();
    this.leaner.follow();
    return this.source.viewpoint.time >= this.looks.expires && this.animate();
  }

  finish(): void {
    const { order, looks } = this;
    const { records } = this.actors;
    const { rise } = this.source.scene.projection;
    this.damage.finish();
    order.update();
    if (this.end > 0)
      records.allowFor(looks.reach, snap(order.lowest * rise), order.highest * rise);
  }

  /** Shows a loose card as a sprite. Returns false if it cannot be one. Only with `mustPose` is it moved. */
  show(entity: Entity, rank: Rank, mustPose: boolean): boolean {
    const { looks, order, painter, one, strays } = this;
    const look = looks.find(entity);
    let sprite = this.numbers[entity.slot];
    if (sprite >= 0) {
      const isInOrder =
        order.hasRank(sprite, rank) && painter.isOnTop(sprite) === entity.settings.onTop;
      if (look === null || !isInOrder) this.hide(entity.slot);
      sprite = this.numbers[entity.slot];
    }
    if (look === null) return false;
    const isNew = sprite < 0;
    if (isNew) sprite = this.add(entity.slot, look, rank);
    else painter.changeLook(sprite, look);
    this.leaner.measure(entity.slot, sprite);
    one[0] = entity.slot;
    strays.length = 0;
    if (isNew || mustPose) this.pose(one, 1, strays, !isNew);
    else this.leaner.lean(one, 1, this.numbers);
    if (strays.length > 0) this.hide(entity.slot);
    else this.paint(one, 1, strays);
    if (isNew && strays.length === 0) painter.note(sprite);
    return strays.length === 0;
  }

  hide(slot: number, instead = UNSEEN): void {
    const sprite = this.numbers[slot];
    this.numbers[slot] = instead;
    if (sprite < 0) return;
    this.order.remove(sprite, this.painter.isOnTop(sprite));
    this.painter.remove(sprite);
    this.slots[sprite] = NONE;
    this.free.push(sprite);
    this.ownRevision++;
  }

  /** Follows the feet of some slots. It lists as `others` those that need more than that. */
  pose(slots: Int32Array, count: number, others: IntList, tracks = true): void {
    const { poser, numbers, damage } = this;
    const { poses, farthest } = this.source.scene.index;
    poser.aim(this.source.viewpoint.turn, this.area, this.looks.reach, farthest);
    const moved = poser.pose(slots, count, poses, numbers, others);
    if (moved > 0) this.ownRevision++;
    if (tracks && damage.count(moved)) {
      for (let at = 0, { steps } = poser; at < 3 * moved; at += 3) {
        if (!this.painter.isOnTop(steps[at]))
          damage.tellMove(steps[at], steps[at + 1], steps[at + 2]);
      }
    }
    this.leaner.lean(slots, count, numbers);
    if (this.actors.records.areShaded) poser.placeFeet(slots, count, poses, numbers);
  }

  /** The same for every slot that has a sprite. */
  poseAll(others: IntList): void {
    const { strays, slots } = this;
    strays.length = 0;
    for (let sprite = 0; sprite < this.end; sprite++)
      if (slots[sprite] !== NONE) strays.push(slots[sprite]);
    this.pose(strays.data, strays.length, others);
  }

  /** As `pose`, for their colours and their still frames. */
  paint(slots: Int32Array, count: number, others: IntList): void {
    this.painter.paint(slots, count, this.numbers, others);
  }

  private add(slot: number, look: Look, rank: Rank): number {
    const { poses, walls } = this.tables;
    const sprite = this.free.length > 0 ? this.free.pop() : this.end++;
    this.slots = withRoom(this.slots, this.end);
    this.order.makeRoom(this.end);
    poses.touch(4 * sprite, 4 * sprite + 4);
    if (walls.words[sprite] !== 0) walls.touch(sprite, sprite + 1);
    walls.words[sprite] = 0;
    this.numbers[slot] = sprite;
    this.slots[sprite] = slot;
    this.order.add(sprite, rank, look.kind === ON_TOP);
    this.painter.add(sprite, look);
    this.ownRevision++;
    return sprite;
  }

  /** An animation that only plays writes its look, and none of the sprites that share it. */
  private animate(): boolean {
    const { looks, painter, damage, due, strays } = this;
    const { time } = this.source.viewpoint;
    const isTracking = damage.count(looks.findDue(due));
    strays.length = 0;
    for (let sprite = 0; isTracking && sprite < this.end; sprite++) {
      const isDrawn = this.slots[sprite] !== NONE && !painter.isOnTop(sprite);
      if (isDrawn && painter.lookOf(sprite).expires <= time) strays.push(sprite);
    }
    for (let i = 0; i < strays.length; i++) damage.tell(strays.data[i]);
    for (let i = 0; i < due.length; i++) looks.write(due[i]);
    for (let i = 0; i < strays.length; i++) damage.tell(strays.data[i]);
    this.ownRevision++;
    return true;
  }
}
