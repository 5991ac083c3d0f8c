import { emptyBox } from '../math/shapes.js';
import type { Entity, EntityHost } from './entities/entity.js';

/** Makes the entities and tiles that hide `entity` translucent. */
export interface Fade {
  entity: Entity;
  /** Default 0.35. */
  opacity?: number;
}

/** The fade's recent past, for a scene whose fade eases. */
export interface FadeTrail {
  readonly seconds: number;
  readonly sightings: readonly Sighting[];
  /** Rises when the sightings change. */
  readonly revision: number;
}

/** What a sighting knows of its scene. */
export interface FadeHost extends EntityHost {
  readonly fade: Readonly<Required<Fade>> | null;
}

/** The entity of a scene's fade, as it was at one moment. */
export class Sighting {
  entity: Entity | null = null;
  opacity = 1;
  /** The share of the fade that it stands for. */
  share = 1;
  /** The entity's box, up to the top of its art. */
  readonly box = emptyBox();
  private revision = 0;

  /** Whether the scene's fade is still so. */
  isCurrent({ fade }: FadeHost): boolean {
    if (fade === null) return this.entity === null;
    const { entity, opacity } = fade;
    return entity === this.entity && entity.revision === this.revision && opacity === this.opacity;
  }

  take(scene: FadeHost): this {
    const { fade, index } = scene;
    this.entity = fade && fade.entity;
    if (fade === null) return this;
    index.followArt();
    this.opacity = fade.opacity;
    this.revision = fade.entity.revision;
    fade.entity.getBox(this.box).z1 = index.topOf(fade.entity);
    return this;
  }
}
