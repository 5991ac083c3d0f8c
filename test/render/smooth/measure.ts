// Plain arithmetic on pictures, which shares no code with the renderer.
import type { Pixels } from 'dimetric/core';

/** The mean of each square of an opaque picture, unrounded. */
export function shrunk({ width, height, data }: Pixels, side: number): Float64Array {
  const means = new Float64Array((4 * width * height) / side ** 2);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const to = 4 * (Math.floor(y / side) * (width / side) + Math.floor(x / side));
      for (let i = 0; i < 4; i++) means[to + i] += data[4 * (y * width + x) + i] / side ** 2;
    }
  }
  return means;
}

export function meanError({ data }: Pixels, wanted: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < data.length; i++) sum += Math.abs(data[i] - wanted[i]);
  return sum / data.length;
}

export function worstError({ data }: Pixels, wanted: ArrayLike<number>): number {
  let worst = 0;
  for (let i = 0; i < data.length; i++) worst = Math.max(worst, Math.abs(data[i] - wanted[i]));
  return worst;
}

export function reds({ data }: Pixels): number[] {
  return Array.from(data.filter((_, i) => i % 4 === 0));
}

/** A black ring, and a mark in its upper right quarter, on 24 × 24 units. */
export const ICON =
  '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">' +
  '<circle cx="12" cy="12" r="9" fill="none" stroke="#000" stroke-width="2"/>' +
  '<circle cx="15" cy="9" r="2"/></svg>';

/** The share of a picture's pixels that are over a pixel from the icon's edges, and yet not its black or a white ground. */
export function strayShare(picture: Pixels, toIcon: (x: number, y: number) => number[]): number {
  const pixel = Math.max(
    ...[toIcon(1, 0), toIcon(0, 1)].map(([x, y]) =>
      Math.hypot(x - toIcon(0, 0)[0], y - toIcon(0, 0)[1]),
    ),
  );
  const strays = reds(picture).filter((red, i) => {
    const [x, y] = toIcon((i % picture.width) + 0.5, Math.floor(i / picture.width) + 0.5);
    const ring = Math.abs(Math.hypot(x - 12, y - 12) - 9) - 1;
    const outside = Math.min(ring, Math.hypot(x - 15, y - 9) - 2);
    return Math.abs(outside) > 1.25 * pixel && Math.abs(red - (outside > 0 ? 255 : 0)) > 16;
  });
  return strays.length / (picture.width * picture.height);
}
