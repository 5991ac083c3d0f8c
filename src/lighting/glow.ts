import type { Glow } from '../scene/light/lighting.js';
import { parseColor } from '../math/color.js';
import type { Edges } from '../math/shapes.js';

/** Told where light has changed. The edges are only lent. */
export interface LightListener {
  /** Nothing that it has lit so far is higher, in half tile heights. */
  readonly highestLift: number;
  invalidate(edges: Edges): void;
}

/** A light's colour times its intensity, where white is 1. */
export class Brightness {
  red = 0;
  green = 0;
  blue = 0;

  /** A colour's alpha dims it. */
  take({ color, intensity }: Pick<Glow, 'color' | 'intensity'>): this {
    const rgba = parseColor(color);
    const scale = (intensity * (rgba & 255)) / 255 ** 2;
    this.red = (rgba >>> 24) * scale;
    this.green = ((rgba >>> 16) & 255) * scale;
    this.blue = ((rgba >>> 8) & 255) * scale;
    return this;
  }
}
