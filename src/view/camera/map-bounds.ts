import type { Rect } from '../../math/shapes.js';
import type { Scene } from '../../scene/scene.js';

/** The screen rectangle of all that a scene draws. Measuring is slow, so it is done on request. */
export class MapBounds {
  rect: Rect | null = null;
  private readonly scene: Scene;
  private revision = -1;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  refresh(): Rect | null {
    if (this.revision === this.scene.changes.revision) return this.rect;
    this.revision = this.scene.changes.revision;
    return (this.rect = this.scene.bounds());
  }
}
