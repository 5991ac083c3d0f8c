import { POSE, REVISION, X, Y, Z } from '../scene/entities/entity-index.js';
import type { Entity } from '../scene/entities/entity.js';
import { SlotReader } from '../scene/entities/slot-log.js';
import { IntList } from '../math/lists.js';
import { turnedX, turnedY } from '../math/turn.js';
import { hasLooseArt, LooseCards } from '../geometry/pieces/entities/loose-cards.js';
import { emptyEdges, touches } from '../math/shapes.js';
import type { Edges } from '../math/shapes.js';
import { PieceSource } from '../geometry/pieces/piece-source.js';
import { StaleAreas } from '../geometry/pieces/stale-areas.js';
import { ACTOR, bandOfEntity } from '../geometry/surface/bands.js';
import { blendOf, NORMAL } from '../geometry/surface/blend.js';
import { CARD, DRAPED, snap } from '../geometry/surface/piece.js';
import type { Piece } from '../geometry/surface/piece.js';
import { Caster } from './caster.js';
import { Columns } from './columns.js';
import { allows } from './owner.js';
import { holdEdges } from './true-space.js';
import type { TrueSpace } from './true-space.js';

/** Casters that have not changed for this many updates count as still, together at the next multiple. */
const SETTLING_ROUNDS = 32;

interface Held {
  readonly entity: Entity;
  readonly slot: number;
  revision: number;
  /** It was a loose card when last visited, and has only moved since. `null` while that is not known. */
  isLoose: boolean | null;
  changed: number;
  expires: number;
  seen: number;
  casters: Caster[];
}

/** Keeps what casts shadows within a screen area, and tells of each caster that comes or goes. */
export class Casters {
  readonly still: Caster[] = [];
  /** Those of entities that have changed lately, while `setsMovingApart`. */
  readonly moving: Caster[] = [];
  setsMovingApart = false;
  /** Whether the last update changed each list. */
  stillChanged = false;
  movingChanged = false;
  readonly columns = new Columns();
  /** The scene time at which the art of one of them moves on. */
  expires = Infinity;
  private readonly source: PieceSource;
  private readonly space: TrueSpace;
  private readonly onChange: (caster: Caster) => void;
  private readonly stale: StaleAreas;
  private readonly area = emptyEdges();
  private ofCells = new Map<number, Caster>();
  private cellsExpire = -Infinity;
  private readonly ofEntities = new Set<Held>();
  private readonly bySlot: (Held | undefined)[] = [];
  private readonly cards: LooseCards;
  /** Of all changes to entities but moves. */
  private readonly changes: SlotReader[];
  private readonly found = new IntList();
  /** Of the entity that was last visited. To empty an array would free its storage. */
  private readonly fresh: Caster[] = [];
  private freshCount = 0;
  private readonly spare: Caster[] = [];
  private round = 0;
  private takesCards = false;

  constructor(drawn: PieceSource, space: TrueSpace, onChange: (caster: Caster) => void) {
    this.source = new PieceSource(drawn.scene, drawn.viewpoint);
    this.source.isForLight = true;
    this.space = space;
    this.onChange = onChange;
    this.cards = new LooseCards(drawn.scene);
    const { changes, repaints } = drawn.scene.index;
    this.changes = [new SlotReader(changes), new SlotReader(repaints)];
    this.stale = new StaleAreas(this.source, ACTOR, this);
  }

  invalidate(edges: Edges): void {
    if (touches(edges, this.area)) this.cellsExpire = -Infinity;
  }

  /** Only the sun has a use for cards. */
  update(needed: Edges, takesCards: boolean): void {
    const isKnown = this.stale.read() && takesCards === this.takesCards;
    const hasMoved = holdEdges(this.area, needed, 1 / 16);
    this.takesCards = takesCards;
    this.stillChanged = this.movingChanged = false;
    if (hasMoved || !isKnown || this.source.viewpoint.time >= this.cellsExpire) this.listCells();
    this.expires = this.cellsExpire;
    this.listEntities(isKnown, hasMoved);
    if (!this.stillChanged) return;
    this.still.length = 0;
    this.ofCells.forEach(this.list);
    this.ofEntities.forEach(this.listHeld);
  }

  private listCells(): void {
    const before = this.ofCells;
    const keep = (caster: Caster): void => {
      const hash = caster.hash();
      const known = before.get(hash);
      if (known) this.spare.push(caster);
      this.ofCells.set(hash, known ?? this.note(caster));
    };
    this.ofCells = new Map();
    this.columns.clear();
    this.cellsExpire = this.source.visitActorCells(this.area, (piece) => {
      const caster = this.casterOf(piece);
      if (caster === null) return;
      if (piece.layer !== null) keep(caster);
      else if (!this.columns.add(caster)) this.spare.push(caster);
    });
    this.columns.handBack((caster) =>
      caster.z0 < caster.z1 ? keep(caster) : this.spare.push(caster),
    );
    for (const [hash, caster] of before) if (!this.ofCells.has(hash)) this.note(caster);
  }

  private listEntities(isKnown: boolean, hasMoved: boolean): void {
    const { source, ofEntities, found, bySlot } = this;
    const { index } = source.scene;
    const { turn, time } = source.viewpoint;
    // A visit may search too.
    const { data, length } = index.searchSlots(source.reachOf(this.area), turn);
    const slots = found.reset(length, 0);
    for (let i = 0; i < length; i++) slots[i] = data[i];
    this.round++;
    this.moving.length = 0;
    this.cards.follow(turn);
    this.readChanges();
    for (let i = 0; i < length; i++) {
      const entity = index.entities[slots[i]] as Entity;
      const known = bySlot[slots[i]]?.entity === entity ? bySlot[slots[i]] : undefined;
      const held = known ?? this.hold(entity);
      // What a move of the area uncovers is taken to be still.
      const isMoving = this.setsMovingApart && isKnown && (known !== undefined || !hasMoved);
      const revision = index.poses[slots[i] * POSE + REVISION];
      held.seen = this.round;
      if (!isKnown || time >= held.expires) this.visit(held, isMoving);
      else if (held.revision !== revision && !this.move(held, isMoving)) this.visit(held, isMoving);
      held.revision = revision;
      if (held.casters.length > 0) this.expires = Math.min(this.expires, held.expires);
      this.listMoving(held);
    }
    if (ofEntities.size > length) ofEntities.forEach(this.dropIfUnseen);
  }

  private readChanges(): void {
    const { bySlot, changes } = this;
    const { slotCount } = this.source.scene.index;
    while (bySlot.length < slotCount) bySlot.push(undefined);
    for (let kind = 0; kind < changes.length; kind++) {
      for (let i = changes[kind].read(slotCount) - 1; i >= 0; i--) {
        const held = bySlot[changes[kind].slots[i]];
        if (held) held.isLoose = false;
      }
    }
  }

  private hold(entity: Entity): Held {
    const { slot } = entity;
    const held = {
      entity,
      slot,
      revision: -1,
      isLoose: false,
      changed: 0,
      expires: 0,
      seen: 0,
      casters: [],
    };
    this.ofEntities.add(held);
    return (this.bySlot[slot] = held);
  }

  private visit(held: Held, isMoving: boolean): void {
    const { entity } = held;
    const isActor = bandOfEntity(entity) === ACTOR;
    held.expires = isActor ? this.source.visitEntity(entity, this.addFresh) : Infinity;
    held.isLoose = this.cards.holds(entity) ? null : false;
    this.replace(held, isMoving);
  }

  /** Takes a loose card's caster along. Returns false if the entity must be visited instead. */
  private move(held: Held, isMoving: boolean): boolean {
    const { cards } = this;
    const { entity, casters } = held;
    held.isLoose ??= hasLooseArt(entity);
    if (!held.isLoose || !(cards.isAlikeEverywhere || cards.isLeftAlone(entity))) return false;
    if (casters.length === 0) return true;
    const { turn } = this.source.viewpoint;
    const { poses } = this.source.scene.index;
    const at = held.slot * POSE;
    const caster = this.note(casters[0]);
    const x = snap(turnedX(turn, poses[at + X], poses[at + Y]));
    const y = snap(turnedY(turn, poses[at + X], poses[at + Y]));
    caster.standAt(x, y, snap(poses[at + Z]) * this.space.level);
    caster.isMoving = isMoving;
    this.note(caster);
    held.changed = this.round;
    return true;
  }

  private listMoving({ casters, changed }: Held): void {
    const settles = this.round % SETTLING_ROUNDS === 0 && this.round - changed >= SETTLING_ROUNDS;
    for (let i = 0; i < casters.length; i++) {
      if (!casters[i].isMoving) continue;
      if (settles) {
        this.movingChanged = true;
        casters[i].isMoving = false;
        this.note(casters[i]);
      } else this.moving.push(casters[i]);
    }
  }

  /** Puts the fresh casters in the place of some others, where they differ. */
  private replace(held: Held, isMoving: boolean): void {
    const { fresh, freshCount, spare } = this;
    const { casters } = held;
    for (let i = 0; i < freshCount; i++) {
      const isNew = i === casters.length;
      if (!isNew && casters[i].isSameAs(fresh[i])) {
        spare.push(fresh[i]);
        continue;
      }
      if (!isNew) spare.push(this.note(casters[i]));
      fresh[i].isMoving = isMoving;
      casters[i] = this.note(fresh[i]);
      held.changed = this.round;
    }
    while (casters.length > freshCount) {
      spare.push(this.note(casters.pop() as Caster));
      held.changed = this.round;
    }
    this.freshCount = 0;
  }

  private casterOf(piece: Piece): Caster | null {
    if (piece.flags & CARD && !this.takesCards) return null;
    const isSolid = piece.opacity >= 0.5 && !(piece.flags & DRAPED) && blendOf(piece) === NORMAL;
    if (!isSolid || !allows(this.source, piece, 'castShadow')) return null;
    const caster = this.spare.pop() ?? new Caster();
    if (caster.take(piece, this.space, this.source.viewpoint.turn)) return caster;
    this.spare.push(caster);
    return null;
  }

  private note(caster: Caster): Caster {
    if (caster.isMoving) this.movingChanged = true;
    else this.stillChanged = true;
    this.onChange(caster);
    return caster;
  }

  private readonly addFresh = (piece: Piece): void => {
    const caster = this.casterOf(piece);
    if (caster !== null) this.fresh[this.freshCount++] = caster;
  };

  private readonly dropIfUnseen = (held: Held): void => {
    if (held.seen === this.round) return;
    this.replace(held, false);
    this.ofEntities.delete(held);
    if (this.bySlot[held.slot] === held) this.bySlot[held.slot] = undefined;
  };

  private readonly list = (caster: Caster): void => {
    if (!caster.isMoving) this.still.push(caster);
  };

  private readonly listHeld = ({ casters }: Held): void => casters.forEach(this.list);
}
