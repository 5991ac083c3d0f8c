import type { Rect } from '../../math/shapes.js';
import type { IsoCamera } from '../../render/index.js';
import type { Scene } from '../../scene/scene.js';

/** The screen rectangle of all that a scene draws. Measuring is slow, so it is done on request. */
export class MapBounds {
  private readonly scene: Scene;
  private readonly camera: IsoCamera;
  /** For each turn. */
  private readonly measured: { rect: Rect | null; revision: number }[] = [];

  constructor(scene: Scene, camera: IsoCamera) {
    this.scene = scene;
    this.camera = camera;
  }

  /** As it was last measured. */
  get rect(): Rect | null {
    return this.measured[this.camera.turn]?.rect ?? this.refresh();
  }

  refresh(): Rect | null {
    const { scene, measured } = this;
    const { turn } = this.camera;
    const { revision } = scene.changes;
    if (measured[turn]?.revision !== revision)
      measured[turn] = { rect: scene.bounds(turn), revision };
    return measured[turn].rect;
  }
}
