/** A repeatable number in [0, 1) for whole-number inputs. */
export function hash(a: number, b = 0, c = 0): number {
  let h = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b, 0x165667b1) ^ Math.imul(c + 1, 0x9e3779b1);
  h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
}

/** A seeded stream of numbers between two bounds. */
export function randomStream(seed: number): (low: number, high: number) => number {
  let count = 0;
  return (low, high) => low + (high - low) * hash(seed, count++, 77);
}

/** The remainder, never negative. */
export function wrap(value: number, period: number): number {
  return ((value % period) + period) % period;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function ease(t: number): number {
  return t * t * (3 - 2 * t);
}

function noiseAlong(x: number, row: number, seed: number, period: number): number {
  const [left, j] = [Math.floor(x), wrap(row, period)];
  const from = hash(wrap(left, period), j, seed);
  return mix(from, hash(wrap(left + 1, period), j, seed), ease(x - left));
}

/** Smooth noise in [-1, 1] that repeats every `period`, so that tiles join. */
export function noise(x: number, y: number, seed: number, period = 1024): number {
  const top = Math.floor(y);
  const from = noiseAlong(x, top, seed, period);
  return mix(from, noiseAlong(x, top + 1, seed, period), ease(y - top)) * 2 - 1;
}

/** One stone of an irregular paving. */
export interface Pebble {
  /** In [0, 1), the same all over the stone. */
  id: number;
  /** How far the point is from the joint with the next stone. */
  margin: number;
  /** The point, measured from the stone's middle. */
  dx: number;
  dy: number;
}

/** Voronoi cells about one unit wide, repeating every `period`. */
export function pebble(x: number, y: number, seed: number, period = 1024): Pebble {
  let [nearest, second] = [Infinity, Infinity];
  const found: Pebble = { id: 0, margin: 0, dx: 0, dy: 0 };
  for (let j = Math.floor(y) - 1; j <= Math.floor(y) + 1; j++) {
    for (let i = Math.floor(x) - 1; i <= Math.floor(x) + 1; i++) {
      const stone = wrap(i, period) + wrap(j, period) * period;
      const dx = x - (i + 0.2 + 0.6 * hash(stone, seed, 0));
      const dy = y - (j + 0.2 + 0.6 * hash(stone, seed, 1));
      const distance = Math.sqrt(dx * dx + dy * dy);
      second = Math.min(second, Math.max(nearest, distance));
      if (distance >= nearest) continue;
      nearest = distance;
      Object.assign(found, { id: hash(stone, seed, 2), dx, dy });
    }
  }
  found.margin = second - nearest;
  return found;
}
