import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { snap, SUBPIXELS } from '../../geometry/surface/piece.js';
import { withRoom } from '../../math/grow.js';
import { IntList } from '../../math/lists.js';
import { emptyEdges, EVERYWHERE, include } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import { ON_TOP, SOFT, SOLID } from '../actors/actor-order.js';
import type { Rank } from '../actors/actor-order.js';
import { NONE } from '../actors/actor-set.js';
import type { ActorSet, Damage } from '../actors/actor-set.js';
import {
  FLASH,
  LOOK,
  OPACITY,
  SCREEN_X,
  SCREEN_Y,
  SpriteTables,
  TINT,
} from '../gpu/sprite-tables.js';
import { Looks } from './looks.js';
import type { Look } from './looks.js';
import { Leaner } from './leaner.js';
import { Poser } from './poser.js';
import { SpriteOrder } from './sprite-order.js';

/** When more than this change in a frame, to tell where costs more than to draw everything. */
const MOST_TRACKED = 1024;
/** In art pixels. */
const STEP = 8;
const [edges, moved] = [emptyEdges(), emptyEdges()];

/** The loose cards in view. Each is a look, a pose and a state, so that a move writes four words. */
export class Sprites {
  readonly tables: SpriteTables;
  readonly looks: Looks;
  readonly order: SpriteOrder;
  readonly leaner: Leaner;
  /** By slot of the scene's index: its sprite, or `NONE`. */
  numbers = new Int32Array(0);
  /** By sprite: its slot, and as `ActorOrder` has them, its kinds. A free one has the slot `NONE`. */
  slots = new Int32Array(0);
  kinds = new Uint8Array(0);
  /** One more than the highest number in use. */
  end = 0;
  solidCount = 0;
  softCount = 0;
  /** It rises when a draw list may have changed. */
  revision = 0;
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly damage: Damage;
  private readonly poser: Poser;
  private readonly free = new IntList();
  private readonly one = new Int32Array(1);
  private readonly strays = new IntList();
  private readonly due: Look[] = [];
  private area: Edges = EVERYWHERE;
  /** How many have changed in this frame, and whether the place of each is being told. */
  private changed = 0;
  private isTracking = true;

  constructor(source: PieceSource, actors: ActorSet, damage: Damage) {
    const { device } = actors.records;
    this.source = source;
    this.actors = actors;
    this.damage = damage;
    this.tables = actors.records.sprites = new SpriteTables(device);
    this.looks = new Looks(source, actors);
    this.order = new SpriteOrder(this.tables.poses, device.origin);
    this.leaner = new Leaner(source, actors.records, (sprite) => {
      this.note(sprite);
      this.revision++;
    });
    this.poser = new Poser(this.tables, this.order, device.origin);
  }

  /** To be called when the set was cleared. */
  forget(): void {
    this.numbers.fill(NONE);
    this.end = this.free.length = this.solidCount = this.softCount = 0;
    this.order.clear();
    this.looks.forget();
    this.isTracking = false;
    this.revision++;
  }

  /** Starts a frame, for the sprites that touch a screen area. Returns whether any animation moved on. */
  begin(area: Edges, slotCount: number): boolean {
    const { length } = this.numbers;
    this.numbers = withRoom(this.numbers, slotCount).fill(NONE, length);
    this.area = area;
    this.looks.tidy();
    this.leaner.follow();
    return this.source.viewpoint.time >= this.looks.expires && this.animate();
  }

  finish(): void {
    const { order, poser, looks } = this;
    const { records } = this.actors;
    const { rise } = this.source.scene.projection;
    if (poser.changed > 0) this.revision++;
    const changed = this.changed + poser.changed;
    if (changed > 0 && !this.isTracking) this.damage.invalidate(EVERYWHERE);
    this.isTracking = changed <= MOST_TRACKED;
    this.changed = poser.changed = 0;
    order.update();
    if (this.end > 0)
      records.allowFor(looks.reach, snap(order.lowest * rise), order.highest * rise);
  }

  /** Shows a loose card as a sprite. Returns false if it cannot be one. Only with `mustPose` is it moved. */
  show(entity: Entity, rank: Rank, mustPose: boolean): boolean {
    const { looks, order, one, strays } = this;
    const look = looks.find(entity);
    let sprite = this.numbers[entity.slot];
    if (sprite !== NONE) {
      const isInOrder =
        order.hasRank(sprite, rank) && this.isOnTop(sprite) === entity.settings.onTop;
      if (look === null || !isInOrder) this.hide(entity.slot);
      sprite = this.numbers[entity.slot];
    }
    if (look === null) return false;
    const isNew = sprite === NONE;
    if (isNew) sprite = this.add(entity.slot, look, rank);
    else this.changeLook(sprite, look);
    this.leaner.measure(entity.slot, sprite);
    one[0] = entity.slot;
    strays.length = 0;
    if (isNew || mustPose) this.pose(one, 1, strays, !isNew);
    else this.leaner.lean(one, 1, this.numbers);
    if (strays.length > 0) this.hide(entity.slot);
    else this.paint(sprite, entity, isNew);
    return strays.length === 0;
  }

  hide(slot: number): void {
    const sprite = this.numbers[slot];
    if (sprite === NONE) return;
    this.note(sprite);
    this.order.remove(sprite, this.isOnTop(sprite));
    this.looks.release(this.lookOf(sprite));
    this.setKind(sprite, 0);
    this.numbers[slot] = this.slots[sprite] = NONE;
    this.free.push(sprite);
    this.revision++;
  }

  /** Follows the feet of some slots. It lists as `others` those that have no sprite, or can keep none. */
  pose(slots: Int32Array, count: number, others: IntList, tracks = true): void {
    const { poser, numbers } = this;
    const { poses } = this.source.scene.index;
    const watcher = tracks && this.isTracking ? this.trackMove : null;
    poser.aim(this.source.viewpoint.turn, this.area, this.looks.reach);
    poser.pose(slots, count, poses, numbers, others, watcher);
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

  /** Follows the tint, the opacity and the flash of a sprite's entity. */
  paint(sprite: number, { tintRgba, flashRgba, settings, overlay }: Entity, isNew = false): void {
    const { states } = this.tables;
    const { words, floats } = states;
    const { kind, mostOpacity } = this.lookOf(sprite);
    const at = 4 * sprite;
    const opacity = Math.min(settings.opacity * ((tintRgba & 255) / 255), mostOpacity);
    const flash = overlay ? 0 : flashRgba | 0;
    this.setKind(sprite, opacity === 1 || kind === ON_TOP ? kind : SOFT);
    const hasColors = words[at + TINT] === tintRgba >>> 8 && words[at + FLASH] === flash;
    if (hasColors && floats[at + OPACITY] === Math.fround(opacity) && !isNew) return;
    states.touch(at, at + 4);
    words[at + TINT] = tintRgba >>> 8;
    floats[at + OPACITY] = opacity;
    words[at + FLASH] = flash;
    this.note(sprite);
  }

  private add(slot: number, look: Look, rank: Rank): number {
    const { poses, states, walls } = this.tables;
    const sprite = this.free.length > 0 ? this.free.pop() : this.end++;
    this.slots = withRoom(this.slots, this.end);
    this.kinds = withRoom(this.kinds, this.end);
    this.order.makeRoom(this.end);
    poses.touch(4 * sprite, 4 * sprite + 4);
    states.touch(4 * sprite, 4 * sprite + 4);
    if (walls.words[sprite] !== 0) walls.touch(sprite, sprite + 1);
    walls.words[sprite] = 0;
    this.numbers[slot] = sprite;
    this.slots[sprite] = slot;
    this.kinds[sprite] = look.kind & ON_TOP;
    this.order.add(sprite, rank, look.kind === ON_TOP);
    this.looks.use(look);
    states.words[4 * sprite + LOOK] = look.record;
    this.revision++;
    return sprite;
  }

  private changeLook(sprite: number, look: Look): void {
    const { states } = this.tables;
    const before = this.lookOf(sprite);
    if (look === before) return;
    this.note(sprite);
    this.looks.use(look);
    this.looks.release(before);
    states.touch(4 * sprite, 4 * sprite + 4);
    states.words[4 * sprite + LOOK] = look.record;
    this.note(sprite);
    this.revision++;
  }

  /** An animation that only plays writes its look, and none of the sprites that share it. */
  private animate(): boolean {
    const { looks, due, strays } = this;
    const { time } = this.source.viewpoint;
    const users = looks.findDue(due);
    this.changed += users;
    this.isTracking &&= users <= MOST_TRACKED;
    strays.length = 0;
    for (let sprite = 0; this.isTracking && sprite < this.end; sprite++) {
      const isDue = this.slots[sprite] !== NONE && this.lookOf(sprite).expires <= time;
      if (isDue) strays.push(sprite);
    }
    for (let i = 0; i < strays.length; i++) this.track(strays.data[i]);
    for (let i = 0; i < due.length; i++) looks.write(due[i]);
    for (let i = 0; i < strays.length; i++) this.track(strays.data[i]);
    this.revision++;
    return true;
  }

  private setKind(sprite: number, kind: number): void {
    const before = this.kinds[sprite];
    if (kind === before) return;
    this.solidCount += Number((kind & SOLID) !== 0) - Number((before & SOLID) !== 0);
    this.softCount += Number((kind & SOFT) !== 0) - Number((before & SOFT) !== 0);
    this.kinds[sprite] = kind;
    this.revision++;
  }

  private lookOf(sprite: number): Look {
    return this.looks.all[this.tables.states.words[4 * sprite + LOOK]] as Look;
  }

  private isOnTop(sprite: number): boolean {
    return this.kinds[sprite] === ON_TOP;
  }

  private note(sprite: number): void {
    this.changed++;
    if (this.isTracking) this.track(sprite);
  }

  private readonly trackMove = (sprite: number, screenX: number, screenY: number): void => {
    if (this.isOnTop(sprite)) return;
    const { words } = this.tables.poses;
    const across = (screenX - words[4 * sprite + SCREEN_X]) / SUBPIXELS;
    const down = (screenY - words[4 * sprite + SCREEN_Y]) / SUBPIXELS;
    this.actors.records.edgesOfSprite(sprite, edges);
    moved.left = edges.left + across;
    moved.top = edges.top + down;
    moved.right = edges.right + across;
    moved.bottom = edges.bottom + down;
    // After a step, one rectangle holds both places.
    if (Math.abs(across) + Math.abs(down) <= STEP) include(moved, edges);
    else this.damage.invalidate(edges);
    this.damage.invalidate(moved);
  };

  private readonly track = (sprite: number): void => {
    if (!this.isOnTop(sprite))
      this.damage.invalidate(this.actors.records.edgesOfSprite(sprite, edges));
  };
}
