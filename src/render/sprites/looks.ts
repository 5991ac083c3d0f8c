import { hasLooseArt } from '../../geometry/pieces/entities/loose-cards.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { blendOf, NEARLY_SOLID, NORMAL } from '../../geometry/surface/blend.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { emptyEdges, include } from '../../math/shapes.js';
import type { ArtRef } from '../../scene/art/art-ref.js';
import { measureEntity } from '../../scene/entities/entity-reach.js';
import type { Entity } from '../../scene/entities/entity.js';
import { ON_TOP, SOFT, SOLID } from '../actors/actor-order.js';
import type { ActorSet } from '../actors/actor-set.js';
import { Origin } from '../gpu/origin.js';
import { hashOfLook, looksAlike } from './likeness.js';

/** So many looks may lie unused, beyond as many as are in use. */
const SPARE = 256;
const measured = { ...emptyEdges(), below: 0, above: 0 };

/** The card that some entities share, as a record with its feet at the origin. */
export interface Look {
  readonly record: number;
  readonly model: Entity;
  readonly art: ArtRef;
  /** The one that a sprite last changed to from this, by only its frame. Frames mostly come in one order. */
  next: Look | null;
  /** The list in which it is found. */
  readonly peers: Look[];
  /** The kinds of texel that any of its frames has, or `ON_TOP`. */
  readonly kind: number;
  /** The same where it is not opaque. */
  readonly fadedKind: number;
  readonly mostOpacity: number;
  /** Of its first frame, on the screen. */
  area: number;
  /** The scene time at which its animation moves on. */
  expires: number;
  users: number;
}

/** Keeps a look for each way that sprites look. An animation that they play in step is one look. */
export class Looks {
  /** By record. */
  readonly all: (Look | undefined)[] = [];
  /** How far any has reached from its feet. */
  readonly reach = emptyEdges();
  /** The sum of their users' areas. */
  area = 0;
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly zero: Origin;
  private readonly list: Look[] = [];
  private readonly byArt = new Map<ArtRef, Map<number, Look[]>>();
  private artRevision = 0;
  private used = 0;
  /** `NaN` while it is not known. */
  private ownExpires = Infinity;
  private writing!: Look;

  constructor(source: PieceSource, actors: ActorSet) {
    this.source = source;
    this.actors = actors;
    this.zero = new Origin(source.scene.projection);
  }

  /** The scene time at which one that is in use moves on. */
  get expires(): number {
    if (!Number.isNaN(this.ownExpires)) return this.ownExpires;
    let expires = Infinity;
    for (let i = 0; i < this.list.length; i++) {
      if (this.list[i].users > 0) expires = Math.min(expires, this.list[i].expires);
    }
    return (this.ownExpires = expires);
  }

  /** To be called when the set was cleared. */
  forget(): void {
    this.all.length = this.list.length = this.used = this.area = 0;
    this.ownExpires = Infinity;
    this.byArt.clear();
  }

  /** Drops those whose art has changed from its index, and frees those that have long been unused. */
  tidy(): void {
    const { revision } = this.source.scene.art;
    if (revision !== this.artRevision) {
      for (const art of this.byArt.keys())
        if (art.revision > this.artRevision) this.byArt.delete(art);
      this.artRevision = revision;
      for (const look of this.list) look.next = null;
    }
    if (this.list.length > 2 * this.used + SPARE) this.sweep();
  }

  /** The look of a loose card, or `null` if its art allows none. */
  find(entity: Entity): Look | null {
    const { turn } = this.source.viewpoint;
    const hash = hashOfLook(entity, turn);
    const peers = this.byArt.get(entity.art as ArtRef)?.get(hash);
    for (let i = 0; peers !== undefined && i < peers.length; i++) {
      if (looksAlike(peers[i].model, entity, turn)) return peers[i];
    }
    return hasLooseArt(entity) ? this.create(entity, hash) : null;
  }

  use(look: Look): void {
    if (look.users === 0) {
      if (look.expires <= this.source.viewpoint.time) this.write(look);
      this.used++;
      if (look.expires < Infinity) this.ownExpires = NaN;
    }
    look.users++;
    this.area += look.area;
  }

  release(look: Look): void {
    this.area -= look.area;
    if (--look.users > 0) return;
    this.used--;
    if (look.expires < Infinity) this.ownExpires = NaN;
  }

  /** Lists those in use whose animations have moved on. Returns how many users they have. */
  findDue(due: Look[]): number {
    const { time } = this.source.viewpoint;
    let users = (due.length = 0);
    for (let i = 0; i < this.list.length; i++) {
      const look = this.list[i];
      if (look.users === 0 || time < look.expires) continue;
      due.push(look);
      users += look.users;
    }
    this.ownExpires = NaN;
    return users;
  }

  /** Gives it the frame that it now shows. */
  write(look: Look): void {
    this.writing = look;
    this.actors.records.erase(look.record);
    look.expires = this.source.visitLikeness(look.model, this.writePiece);
  }

  private readonly writePiece = (piece: Piece): void => {
    const look = this.writing;
    this.actors.records.write(look.record, piece, this.zero);
    if (look.users > 0 || look.kind === ON_TOP) return;
    look.area = (piece.right - piece.left) * (piece.bottom - piece.top);
  };

  private create(entity: Entity, hash: number): Look {
    const art = entity.art as ArtRef;
    const byHash = this.byArt.get(art) ?? new Map<number, Look[]>();
    const peers = byHash.get(hash) ?? [];
    const owner = { entity, layer: null, decoration: entity.overlay };
    const look: Look = {
      record: this.actors.reserve(),
      model: entity.likeness(),
      art,
      next: null,
      peers,
      kind: entity.settings.onTop
        ? ON_TOP
        : texelsOf(art) | (this.source.sampling?.filtersAll ? SOFT : 0),
      fadedKind: entity.settings.onTop ? ON_TOP : SOFT,
      mostOpacity: blendOf(owner) === NORMAL ? 1 : NEARLY_SOLID,
      area: 0,
      expires: -Infinity,
      users: 0,
    };
    peers.push(look);
    include(this.reach, measureEntity(entity, measured));
    this.byArt.set(art, byHash.set(hash, peers));
    this.list.push((this.all[look.record] = look));
    return look;
  }

  private sweep(): void {
    for (const look of this.list.splice(0)) {
      look.next = null;
      if (look.users > 0) this.list.push(look);
      else {
        look.peers.splice(look.peers.indexOf(look), 1);
        this.actors.release(look.record);
        this.all[look.record] = undefined;
      }
    }
    for (const [art, byHash] of this.byArt) {
      for (const [hash, peers] of byHash) if (peers.length === 0) byHash.delete(hash);
      if (byHash.size === 0) this.byArt.delete(art);
    }
  }
}

function texelsOf({ steps }: ArtRef): number {
  const stamps = steps.map(({ frame }) => frame?.stamp);
  return (
    (stamps.some((one) => one?.solid) ? SOLID : 0) | (stamps.some((one) => one?.soft) ? SOFT : 0)
  );
}
