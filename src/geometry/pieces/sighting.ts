import type { Entity } from '../../scene/entities/entity.js';
import { emptyBox, emptyEdges, touches } from '../../math/shapes.js';
import type { Projection } from '../../math/projection.js';
import { turnFootprint } from '../../math/turn.js';
import { COVER } from '../surface/bands.js';
import type { Piece } from '../surface/piece.js';
import type { Drawable } from './drawable.js';

const NOISE = 1 / 1024;

/** The fade's recent past, for a scene whose fade eases. */
export interface FadeTrail {
  readonly seconds: number;
  readonly sightings: readonly Sighting[];
  /** Rises when the sightings change. */
  readonly revision: number;
}

/** The entity of a scene's fade, as it was at one moment. */
export class Sighting {
  entity: Entity | null = null;
  opacity = 1;
  /** The share of the fade that it stands for. */
  share = 1;
  /** On the screen. Only a sighting that was made by `turn` has them. */
  readonly edges = emptyEdges();
  private revision = 0;
  private readonly box = emptyBox();

  /** Whether the scene's fade is still so. */
  isCurrent({ fade }: Drawable): boolean {
    if (fade === null) return this.entity === null;
    const { entity, opacity } = fade;
    return entity === this.entity && entity.revision === this.revision && opacity === this.opacity;
  }

  take({ fade, index }: Drawable): this {
    this.entity = fade && fade.entity;
    if (fade === null) return this;
    index.followArt();
    this.opacity = fade.opacity;
    this.revision = fade.entity.revision;
    fade.entity.getBox(this.box).z1 = index.topOf(fade.entity);
    return this;
  }

  /** Becomes another as a view of this turn sees it. */
  turn(source: Sighting, turn: number, projection: Projection): this {
    this.entity = source.entity;
    this.opacity = source.opacity;
    this.share = source.share;
    projection.silhouette(turnFootprint(turn, Object.assign(this.box, source.box)), this.edges);
    return this;
  }

  isHiddenBy(piece: Piece): boolean {
    const { entity, box } = this;
    if (piece.entity === entity || piece.entity?.parent === entity) return false;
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
