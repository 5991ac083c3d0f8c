import { noise } from '../random.js';
import type { BenchScene } from '../scenes.js';

export const AMBIENT = 0x303848;
export const LAMP_COLOR = 0xffb060;
export const LAMP_LEVEL = 2;

/** A scene's point lights, the same for every engine. They are spread over the whole map. */
export class Lamps {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly firstMoving: number;
  private readonly size: number;
  private frame = 0;

  constructor({ size, lamps }: BenchScene) {
    const { still = 0, moving = 0 } = lamps ?? {};
    this.size = size;
    this.firstMoving = still;
    this.x = new Float64Array(still + moving);
    this.y = new Float64Array(still + moving);
    this.place(0);
  }

  step(): void {
    this.frame++;
    this.place(this.firstMoving);
  }

  private place(first: number): void {
    const { x, y, size, firstMoving } = this;
    for (let i = first; i < x.length; i++) {
      // A few that move keep near the camera, or they would cost nothing.
      const spread = i >= firstMoving && firstMoving > 0 ? 12 : size;
      const angle = this.frame / 40 + 2 * Math.PI * noise(i, -9);
      x[i] = size / 2 + (noise(i, -7) - 0.5) * spread + Math.cos(angle);
      y[i] = size / 2 + (noise(i, -8) - 0.5) * spread + Math.sin(angle);
    }
  }
}
