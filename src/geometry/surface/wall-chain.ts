import type { Footprint } from '../../math/shapes.js';

/** A wall that a card would reach into, in the turned grid, and then the card's other such walls. */
export interface WallChain extends Readonly<Footprint> {
  /** The lifts of its bottom and its top. */
  readonly bottom: number;
  readonly top: number;
  /** Whether the card's feet stand behind it, or else in front. */
  readonly hides: boolean;
  readonly next: WallChain | null;
}

/**
 * A card's nearness on a ray, where it lies against its walls and does not reach into them.
 * shaders/walls.glsl is its twin: change both together.
 */
export function nearnessAmong(
  walls: WallChain | null,
  feetSum: number,
  u: number,
  v: number,
): number {
  let least = feetSum;
  let most = Infinity;
  for (let wall = walls; wall !== null; wall = wall.next) {
    const front = Math.min(2 * wall.x1 - u, 2 * wall.y1 + u, v + wall.top);
    const back = Math.max(2 * wall.x0 - u, 2 * wall.y0 + u, v + wall.bottom);
    if (front < back) continue;
    if (wall.hides) most = Math.min(most, back);
    else least = Math.max(least, front);
  }
  return Math.min(least, most);
}
