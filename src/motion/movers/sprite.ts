import type { Entity } from '../../entities/entity.js';
import type { Facing } from './directions.js';
import type { MoverImages } from './settings.js';

/** Keeps an entity's image in step with what its mover does. */
export class Sprite {
  private pattern = '';
  private facing: Facing | null = null;

  constructor(private readonly entity: Entity) {}

  /** It acts only on a change, so a game may show another image in the meantime. */
  show(images: MoverImages, walking: boolean, grounded: boolean, facing: Facing): void {
    const onFoot = walking ? (images.walk ?? images.idle) : images.idle;
    const pattern = grounded ? onFoot : (images.jump ?? onFoot);
    if (pattern === this.pattern && facing === this.facing) return;
    const { entity } = this;
    const since = entity.imageSince;
    entity.image = pattern.replaceAll('{facing}', facing);
    // A turn carries on the stride.
    if (pattern === this.pattern) entity.imageSince = since;
    this.pattern = pattern;
    this.facing = facing;
  }
}
