import { LooseCards } from '../../geometry/pieces/entities/loose-cards.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { holdEdges } from '../../lighting/true-space.js';
import { IntList } from '../../math/lists.js';
import { clearEdges, emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { EntityIndex } from '../../scene/entities/entity-index.js';
import type { Entity } from '../../scene/entities/entity.js';
import { SlotReader } from '../../scene/entities/slot-log.js';
import { IN_PIECES } from '../sprites/numbers.js';
import type { Sprites } from '../sprites/sprites.js';
import type { Rank } from './actor-order.js';
import type { ActorSet } from './actor-set.js';
import { EntityChains } from './entity-chains.js';

/** More than the pieces of one entity: a part and an outline for each of 255 parts. */
const MOST_PIECES = 512;
/** The window reaches this share of the view beyond it, so that a pan seldom needs a search. */
const SLACK = 1 / 32;

/** Keeps the entities in view as sprites, or else as records. It looks only at those that have changed. */
export class EntityActors {
  private readonly source: PieceSource;
  private readonly index: EntityIndex<Entity>;
  private readonly sprites: Sprites;
  private readonly chains: EntityChains;
  private readonly cards: LooseCards;
  private readonly moves: SlotReader;
  private readonly repaints: SlotReader;
  private readonly changes: SlotReader;
  private readonly window = emptyEdges();
  /** Slots that are to be looked at: whatever their revisions say, and only if those have changed. */
  private readonly invalid = new IntList();
  private readonly suspects = new IntList();
  private takesSprites = false;
  private readonly rank: Rank = { layer: 0, bias: 0, order: 0 };

  constructor(source: PieceSource, actors: ActorSet, sprites: Sprites) {
    const index = (this.index = source.scene.index);
    this.source = source;
    this.sprites = sprites;
    this.chains = new EntityChains(source, actors);
    this.cards = new LooseCards(source.scene);
    this.moves = new SlotReader(index.moves);
    this.repaints = new SlotReader(index.repaints);
    this.changes = new SlotReader(index.changes);
  }

  /** The scene time at which one of their animations moves on. */
  get expires(): number {
    return Math.min(this.chains.expires, this.sprites.looks.expires);
  }

  /** To be called when the set was cleared. */
  restart(takesSprites: boolean): void {
    this.takesSprites = takesSprites;
    this.sprites.forget();
    this.chains.forget();
    this.invalid.length = 0;
    clearEdges(this.window);
    for (const reader of [this.moves, this.repaints, this.changes]) reader.skip();
  }

  invalidate(edges: Edges): void {
    const { data, length } = this.index.searchSlots(
      this.source.reachOf(edges),
      this.source.viewpoint.turn,
    );
    for (let i = 0; i < length; i++) this.invalid.push(data[i]);
  }

  update(area: Edges): void {
    const { sprites, chains, cards, invalid, suspects } = this;
    const { slotCount } = this.index;
    const hasNewWindow = holdEdges(this.window, this.source.reachOf(area), SLACK);
    cards.follow(this.source.viewpoint.turn);
    chains.makeRoom(slotCount);
    // Another frame of an animation may reach into the fade.
    if (sprites.begin(this.window, slotCount) && cards.fade.isOn) this.invalidate(cards.fade.edges);
    chains.findExpired(invalid);
    suspects.length = 0;
    this.followChanges(this.changes.read(slotCount));
    this.followMoves(hasNewWindow);
    const repainted = this.repaints.read(slotCount);
    sprites.paint(this.repaints.slots, repainted, suspects);
    if (hasNewWindow) this.followWindow();
    for (let i = 0; i < invalid.length; i++) this.rewrite(invalid.data[i]);
    invalid.length = 0;
    for (let i = 0; i < suspects.length; i++) {
      if (!chains.isCurrent(suspects.data[i])) this.rewrite(suspects.data[i]);
    }
    sprites.finish();
  }

  private followChanges(count: number): void {
    const { slots } = this.changes;
    for (let i = 0; i < count; i++)
      if (!this.chains.isCurrent(slots[i])) this.rewrite(slots[i], false);
  }

  /** To pose every sprite also finds those that a new window has left behind. */
  private followMoves(posesAll: boolean): void {
    const { sprites, cards, moves, index } = this;
    const count = moves.read(index.slotCount);
    sprites.pose(moves.slots, count, this.suspects);
    if (posesAll) sprites.poseAll(this.suspects);
    for (let i = 0; i < count && !cards.isAlikeEverywhere; i++) {
      const slot = moves.slots[i];
      const isStillLoose =
        sprites.numbers[slot] < 0 || cards.isLeftAlone(index.entities[slot] as Entity);
      if (!isStillLoose) this.invalid.push(slot);
    }
  }

  private followWindow(): void {
    const { chains, index, window, sprites } = this;
    const { turn } = this.source.viewpoint;
    const held = chains.slots;
    for (let i = 0; i < held.length; i++) {
      if (!index.touches(held.data[i], window, turn)) this.invalid.push(held.data[i]);
    }
    const { data, length } = index.searchSlots(window, turn);
    for (let i = 0; i < length; i++) if (sprites.numbers[data[i]] < 0) this.suspects.push(data[i]);
  }

  private rewrite(slot: number, mustPose = true): void {
    const { index, sprites, chains, rank } = this;
    if (!index.touches(slot, this.window, this.source.viewpoint.turn)) {
      sprites.hide(slot);
      return chains.drop(slot);
    }
    const entity = index.entities[slot] as Entity;
    rank.layer = entity.settings.layer;
    rank.bias = entity.settings.zBias;
    rank.order = entity.order * MOST_PIECES;
    if (this.takesSprites && this.cards.holds(entity) && sprites.show(entity, rank, mustPose))
      chains.drop(slot);
    else {
      sprites.hide(slot, IN_PIECES);
      chains.write(entity, rank);
    }
  }
}
