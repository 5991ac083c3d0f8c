import type { Pixels } from 'dimetric/core';

export function plain(width: number, height: number, rgba: number[]): Pixels {
  const data = Uint8Array.from({ length: 4 * width * height }, (_, i) => rgba[i % 4]);
  return { width, height, data };
}

/** A copy with one pixel changed. */
export function withPixel(pixels: Pixels, x: number, y: number, rgba: number[]): Pixels {
  const data = Uint8Array.from(pixels.data);
  data.set(rgba, 4 * (y * pixels.width + x));
  return { ...pixels, data };
}

/** A red cube on cell (0, 0): at 64×32 it covers screen x −32…32 and y −16…32. */
export const CUBE = {
  version: 1,
  shade: false,
  entities: [{ id: 'cube', position: [0.5, 0.5, 0], color: '#ff0000' }],
};
