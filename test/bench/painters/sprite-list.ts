import type { AtlasFrame } from '../page/atlas.js';
import { WHITE } from '../page/looks.js';
import type { Edges } from '../page/workload.js';

const FIRST_ROOM = 64;

/** Sprites to draw in order. */
export class SpriteList {
  /** The index of each one's frame. */
  kinds = new Uint16Array(FIRST_ROOM);
  /** The screen point of each one's top left corner. */
  left = new Float64Array(FIRST_ROOM);
  top = new Float64Array(FIRST_ROOM);
  colors = new Int32Array(FIRST_ROOM);
  count = 0;

  /** Adds a frame whose anchor lies at (x, y), unless it misses the area. */
  add(frame: AtlasFrame, x: number, y: number, area: Edges): void {
    const left = x - frame.anchorX;
    const top = y - frame.anchorY;
    if (left >= area.right || left + frame.width <= area.left) return;
    if (top >= area.bottom || top + frame.height <= area.top) return;
    this.push(frame, x, y, WHITE);
  }

  /** Adds one that needs no culling. */
  push(frame: AtlasFrame, x: number, y: number, color: number): void {
    const i = this.count++;
    if (i === this.kinds.length) this.grow();
    this.kinds[i] = frame.index;
    this.left[i] = x - frame.anchorX;
    this.top[i] = y - frame.anchorY;
    this.colors[i] = color;
  }

  private grow(): void {
    const { kinds, left, top, colors } = this;
    const room = 2 * kinds.length;
    this.kinds = new Uint16Array(room);
    this.left = new Float64Array(room);
    this.top = new Float64Array(room);
    this.colors = new Int32Array(room);
    this.kinds.set(kinds);
    this.left.set(left);
    this.top.set(top);
    this.colors.set(colors);
  }
}
