import type { Projection } from '../../math/projection.js';
import { emptyBox, emptyEdges, touches } from '../../math/shapes.js';
import { turnFootprint } from '../../math/turn.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Sighting } from '../../scene/fade.js';
import { COVER } from '../surface/bands.js';
import type { Piece } from '../surface/piece.js';

const NOISE = 1 / 1024;

/** A sighting of the fade's entity, as a view of one turn sees it. */
export class TurnedSighting {
  opacity = 1;
  share = 1;
  /** On the screen. */
  readonly edges = emptyEdges();
  private entity: Entity | null = null;
  private readonly box = emptyBox();

  set(source: Sighting, turn: number, projection: Projection): this {
    this.entity = source.entity;
    this.opacity = source.opacity;
    this.share = source.share;
    projection.silhouette(turnFootprint(turn, Object.assign(this.box, source.box)), this.edges);
    return this;
  }

  isHiddenBy(piece: Piece): boolean {
    const { entity, box } = this;
    if (piece.entity === entity || piece.entity?.parent === entity) return false;
    // What has a silhouette is meant to be seen, as an enemy is.
    if (piece.entity?.settings.silhouette) return false;
    if (!touches(piece, this.edges)) return false;
    if (piece.band === COVER) return true;
    if (piece.isCard) {
      return 2 * piece.feetSum > box.x0 + box.x1 + box.y0 + box.y1 && piece.z1 > box.z0 + NOISE;
    }
    const behind =
      piece.x1 <= box.x0 + NOISE || piece.y1 <= box.y0 + NOISE || piece.z1 <= box.z0 + NOISE;
    const before =
      box.x1 <= piece.x0 + NOISE || box.y1 <= piece.y0 + NOISE || box.z1 <= piece.z0 + NOISE;
    return before && !behind;
  }
}
