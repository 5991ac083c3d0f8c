/** What each pixel's centre saw, with the bottom row first. */
export interface Samples {
  width: number;
  height: number;
  /** Premultiplied sRGB, and alpha. */
  color: Float32Array;
  /** The normal in view space, and the nearness. */
  shape: Float32Array;
}

export interface Maps {
  /** The RGBA of the colour, the depth map and the normal map, end to end. */
  bytes: Uint8Array<ArrayBuffer>;
  range: [number, number] | null;
}

/** A texel itself, then those beside it, then those at its corners. */
const NEAREST_FIRST = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

/**
 * A clear texel beside the model takes its neighbour's colour, depth and normal, so that a filter
 * finds nothing dark or far to mix in.
 */
export function encodeMaps({ width, height, color, shape }: Samples): Maps {
  const size = 4 * width * height;
  const bytes = new Uint8ClampedArray(3 * size);
  const isCovered = (at: number): boolean => color[at + 3] >= 0.5 / 255;
  const nearestCovered = (x: number, y: number): number | undefined => {
    for (const [dx, dy] of NEAREST_FIRST) {
      const at = 4 * ((y + dy) * width + x + dx);
      if (x + dx >= 0 && x + dx < width && isCovered(at)) return at;
    }
    return undefined;
  };

  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < size; at += 4) {
    if (isCovered(at)) [low, high] = [Math.min(low, shape[at + 3]), Math.max(high, shape[at + 3])];
  }
  if (low > high) return { bytes: new Uint8Array(bytes.buffer), range: null };
  // Ends that are short in JSON, and never equal.
  [low, high] = [Math.floor(low * 16) / 16, Math.floor(high * 16 + 1) / 16];

  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = nearestCovered(x, y);
      if (from === undefined) continue;
      const to = 4 * ((height - 1 - y) * width + x);
      const depth = Math.round((65535 * (shape[from + 3] - low)) / (high - low));
      for (let channel = 0; channel < 3; channel++) {
        bytes[to + channel] = (255 * color[from + channel]) / color[from + 3];
        bytes[2 * size + to + channel] = 127.5 * (shape[from + channel] + 1);
      }
      bytes[to + 3] = 255 * color[4 * (y * width + x) + 3];
      bytes[size + to] = depth >> 8;
      bytes[size + to + 1] = depth & 255;
      bytes[size + to + 3] = bytes[2 * size + to + 3] = 255;
    }
  }
  return { bytes: new Uint8Array(bytes.buffer), range: [low, high] };
}
