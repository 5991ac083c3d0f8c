import type { Point2 } from '../math/shapes.js';
import type { Drawable } from './drawable.js';

/** All that makes one picture of a scene differ from another. */
export class Viewpoint {
  /** The moment that animations show, on the scene's clock. */
  time = 0;
  /** How far the camera is from the scene's `parallaxOrigin`. */
  parallaxX = 0;
  parallaxY = 0;

  /** Looks at a scene as it is now. Without a camera's centre, no layer is shifted. */
  aim({ time, parallaxOrigin }: Drawable, center: Point2 | null = null): this {
    this.time = time;
    this.parallaxX = center ? center.x - parallaxOrigin.x : 0;
    this.parallaxY = center ? center.y - parallaxOrigin.y : 0;
    return this;
  }

  copy({ time, parallaxX, parallaxY }: Viewpoint): void {
    this.time = time;
    this.parallaxX = parallaxX;
    this.parallaxY = parallaxY;
  }
}
