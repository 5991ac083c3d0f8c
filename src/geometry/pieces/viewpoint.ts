import { xOf, yOf } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Turn } from '../../math/turn.js';
import type { Drawable } from './drawable.js';

/** All that makes one picture of a scene differ from another. */
export class Viewpoint {
  /** Pieces lie in the grid as this turn leaves it. */
  turn: Turn = 0;
  /** The moment that animations show, on the scene's clock. */
  time = 0;
  /** How far the camera is from the scene's `parallaxOrigin`. */
  parallaxX = 0;
  parallaxY = 0;

  /** Looks at a scene as it is now, with its lines and texts laid out. Without a camera's centre, no layer is shifted. */
  aim(scene: Drawable, turn: Turn = 0, center: PointLike | null = null): this {
    const { time, parallaxOrigin } = scene;
    scene.marks?.update();
    this.turn = turn;
    this.time = time;
    this.parallaxX = center ? xOf(center) - parallaxOrigin.x : 0;
    this.parallaxY = center ? yOf(center) - parallaxOrigin.y : 0;
    return this;
  }

  copy({ turn, time, parallaxX, parallaxY }: Viewpoint): void {
    this.turn = turn;
    this.time = time;
    this.parallaxX = parallaxX;
    this.parallaxY = parallaxY;
  }
}
