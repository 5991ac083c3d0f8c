import type { Edges } from '../page/workload.js';
import type { AtlasFrame } from '../page/atlas.js';

/** Frames to draw in order, each with the screen point of its top left corner. */
export class SpriteList {
  readonly frames: AtlasFrame[] = [];
  readonly left: number[] = [];
  readonly top: number[] = [];
  count = 0;

  /** Adds a frame whose anchor lies at (x, y), unless it misses the area. */
  add(frame: AtlasFrame, x: number, y: number, area: Edges): boolean {
    const left = x - frame.anchorX;
    const top = y - frame.anchorY;
    if (left >= area.right || left + frame.width <= area.left) return false;
    if (top >= area.bottom || top + frame.height <= area.top) return false;
    this.frames[this.count] = frame;
    this.left[this.count] = left;
    this.top[this.count++] = top;
    return true;
  }
}
