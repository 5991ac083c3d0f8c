import { emptyEdges, touches } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { EDGE_MARGIN } from '../gpu/raster.js';
import type { Rank } from './actor-order.js';
import { NONE } from './actor-set.js';
import type { ActorSet } from './actor-set.js';

/** Tiles tie before every entity of the same layer, whose orders start at 0. */
const FIRST_ORDER = -(2 ** 30);
/** About this many patches lie along the view, unless they would be smaller than the least side. */
const ACROSS = 5;
const LEAST_SIDE = 128;

/** A square of the screen, with the chain of its records. */
interface Patch extends Edges {
  first: number;
  expires: number;
}

/**
 * Keeps records for the raised terrain and the actor layers around the view. Each patch has its
 * own, cut to its edges, so an edit, an animation or a pan writes only the patches that it touches.
 */
export class CellActors {
  /** The scene time at which one of their animations moves on. */
  expires = Infinity;
  /** How many pieces the last update visited. */
  visited = 0;
  private readonly source: PieceSource;
  private readonly actors: ActorSet;
  private readonly reach = emptyEdges();
  /** Row by row. */
  private patches: Patch[] = [];
  private side = 0;
  private filling!: Patch;
  private readonly rank: Rank = { layer: 0, bias: 0, order: 0 };

  constructor(source: PieceSource, actors: ActorSet) {
    this.source = source;
    this.actors = actors;
  }

  /** To be called when the set was cleared. */
  forget(): void {
    this.patches.length = 0;
  }

  update(area: Edges): void {
    const first = this.patches.at(0);
    const last = this.patches.at(-1);
    const wanted = Math.max(area.right - area.left, area.bottom - area.top) / ACROSS;
    const side = Math.max(LEAST_SIDE, 2 ** Math.round(Math.log2(wanted)));
    const fits = side <= 2 * this.side && this.side <= 2 * side;
    const holdsCorner = first && first.left <= area.left && first.top <= area.top;
    if (!(fits && holdsCorner && last && last.right >= area.right && last.bottom >= area.bottom)) {
      this.cover(area, fits ? this.side : side);
    }
    this.visited = 0;
    this.expires = Infinity;
    for (let i = 0; i < this.patches.length; i++) {
      const patch = this.patches[i];
      if (patch.expires <= this.source.viewpoint.time) this.fill(patch);
      this.expires = Math.min(this.expires, patch.expires);
    }
  }

  invalidate(edges: Edges): void {
    for (let i = 0; i < this.patches.length; i++) {
      if (touches(edges, this.reachOf(this.patches[i]))) this.patches[i].expires = -Infinity;
    }
  }

  /** Lays patches over an area, and keeps those that it has already. */
  private cover(area: Edges, side: number): void {
    const old = new Map(
      this.patches.map((patch) => [[patch.left, patch.top, this.side].join(), patch]),
    );
    this.side = side;
    this.patches = [];
    for (let top = Math.floor(area.top / side) * side; top < area.bottom; top += side) {
      for (let left = Math.floor(area.left / side) * side; left < area.right; left += side) {
        const key = [left, top, side].join();
        const edges = { left, top, right: left + side, bottom: top + side };
        this.patches.push(old.get(key) ?? { ...edges, first: NONE, expires: -Infinity });
        old.delete(key);
      }
    }
    for (const patch of old.values()) this.actors.drop(patch.first);
  }

  private fill(patch: Patch): void {
    this.filling = patch;
    // Patches share no pixel, so each has an order of its own.
    this.rank.order = FIRST_ORDER;
    this.actors.beginChain(patch.first);
    patch.expires = this.source.visitActorCells(this.reachOf(patch), this.add);
    patch.first = this.actors.endChain();
  }

  private reachOf({ left, top, right, bottom }: Edges): Edges {
    const { reach } = this;
    reach.left = left - EDGE_MARGIN;
    reach.top = top - EDGE_MARGIN;
    reach.right = right + EDGE_MARGIN;
    reach.bottom = bottom + EDGE_MARGIN;
    return reach;
  }

  private readonly add = (piece: Piece): void => {
    const { rank } = this;
    this.visited++;
    rank.layer = piece.layer?.band === 'actor' ? 0 : -Infinity;
    rank.order++;
    this.actors.add(piece, rank, this.filling);
  };
}
