import type { Entity } from '../entities/entity.js';
import { emptyBox, emptyEdges, touches } from '../math/shapes.js';
import { turnFootprint } from '../math/turn.js';
import { COVER, GROUND } from '../surface/bands.js';
import type { Piece } from '../surface/piece.js';
import type { Drawable } from './drawable.js';

const NOISE = 1 / 1024;

/** A scene's fade as it was at one moment. */
export class FadeTarget {
  entity: Entity | null = null;
  revision = 0;
  readonly edges = emptyEdges();
  private opacity = 1;
  private readonly box = emptyBox();

  /** Whether it still is the scene's fade. */
  isCurrent({ fade }: Drawable): boolean {
    if (fade === null) return this.entity === null;
    const { entity, opacity } = fade;
    return entity === this.entity && entity.revision === this.revision && opacity === this.opacity;
  }

  follow({ fade, index, projection }: Drawable, turn: number): this {
    this.entity = fade && fade.entity;
    if (fade === null) return this;
    index.followArt();
    this.opacity = fade.opacity;
    this.revision = fade.entity.revision;
    fade.entity.getBox(this.box).z1 = index.topOf(fade.entity);
    projection.silhouette(turnFootprint(turn, this.box), this.edges);
    return this;
  }

  /** What the fade multiplies the opacity of a tile's or an entity's piece by. */
  opacityOf(piece: Piece): number {
    return this.entity !== null && this.isHiddenBy(piece) ? this.opacity : 1;
  }

  private isHiddenBy(piece: Piece): boolean {
    const { entity, box } = this;
    if (piece.decoration || piece.entity === entity || piece.entity?.parent === entity)
      return false;
    if (piece.band === GROUND || !touches(piece, this.edges)) return false;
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
