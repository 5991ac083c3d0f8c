import { EntityList } from '../scene/entities/entity-list.js';
import type { Entity } from '../scene/entities/entity.js';
import { emptyEdges, touches } from '../math/shapes.js';
import type { Edges } from '../math/shapes.js';
import { PieceSource } from '../geometry/pieces/piece-source.js';
import { StaleAreas } from '../geometry/pieces/stale-areas.js';
import { ACTOR, bandOfEntity } from '../geometry/surface/bands.js';
import { blendOf, NORMAL } from '../geometry/surface/blend.js';
import { CARD, DRAPED } from '../geometry/surface/piece.js';
import type { Piece } from '../geometry/surface/piece.js';
import { Caster } from './caster.js';
import { Columns } from './columns.js';
import { allows } from './owner.js';
import { holdEdges } from './true-space.js';
import type { TrueSpace } from './true-space.js';

/** Casters that have not changed for this many updates count as still, together at the next multiple. */
const SETTLING_ROUNDS = 32;

interface Held {
  revision: number;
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
  private readonly ofEntities = new Map<Entity, Held>();
  private readonly found = new EntityList();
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
    const { source, ofEntities } = this;
    const { items, count } = source.findEntities(this.area, this.found);
    this.round++;
    this.moving.length = 0;
    for (let i = 0; i < count; i++) {
      const entity = items[i];
      let held = ofEntities.get(entity);
      // What a move of the area uncovers is taken to be still.
      const isMoving = this.setsMovingApart && isKnown && (held !== undefined || !hasMoved);
      if (held === undefined) {
        held = { revision: -1, changed: 0, expires: 0, seen: 0, casters: [] };
        ofEntities.set(entity, held);
      }
      held.seen = this.round;
      if (!isKnown || held.revision !== entity.revision || source.viewpoint.time >= held.expires) {
        const isActor = bandOfEntity(entity) === ACTOR;
        held.revision = entity.revision;
        held.expires = isActor ? source.visitEntity(entity, this.addFresh) : Infinity;
        this.replace(held, isMoving);
      }
      if (held.casters.length > 0) this.expires = Math.min(this.expires, held.expires);
      this.listMoving(held);
    }
    if (ofEntities.size > count) ofEntities.forEach(this.dropIfUnseen);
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
    if (caster.take(piece, this.space)) return caster;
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

  private readonly dropIfUnseen = (held: Held, entity: Entity): void => {
    if (held.seen === this.round) return;
    this.replace(held, false);
    this.ofEntities.delete(entity);
  };

  private readonly list = (caster: Caster): void => {
    if (!caster.isMoving) this.still.push(caster);
  };

  private readonly listHeld = ({ casters }: Held): void => casters.forEach(this.list);
}
