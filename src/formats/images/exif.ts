import type { Pixels } from '../../scene/art/stamp.js';

const ORIENTATION_TAG = 0x112;
const ENTRY_BYTES = 12;

/** The picture as a browser shows it. `tiff` is an image's EXIF block, from its byte order mark. */
export function upright(stored: Pixels, tiff: Uint8Array | undefined): Pixels {
  const orientation = tiff ? orientationOf(tiff) : 1;
  if (orientation < 2 || orientation > 8) return stored;
  const isTransposed = orientation > 4;
  const fromRight = [2, 3, 7, 8].includes(orientation);
  const fromBottom = [3, 4, 6, 7].includes(orientation);
  const [width, height] = isTransposed
    ? [stored.height, stored.width]
    : [stored.width, stored.height];
  const data = new Uint8Array(stored.data.length);
  for (let y = 0; y < stored.height; y++) {
    const row = fromBottom ? stored.height - 1 - y : y;
    for (let x = 0; x < stored.width; x++) {
      const column = fromRight ? stored.width - 1 - x : x;
      const from = 4 * (y * stored.width + x);
      const to = 4 * (isTransposed ? column * width + row : row * width + column);
      for (let channel = 0; channel < 4; channel++)
        data[to + channel] = stored.data[from + channel];
    }
  }
  return { width, height, data };
}

/** A damaged block counts as none. */
function orientationOf(tiff: Uint8Array): number {
  const view = new DataView(tiff.buffer, tiff.byteOffset, tiff.byteLength);
  const isLittle = tiff[0] === 'I'.charCodeAt(0);
  try {
    const directory = view.getUint32(4, isLittle);
    for (let entry = 0; entry < view.getUint16(directory, isLittle); entry++) {
      const at = directory + 2 + entry * ENTRY_BYTES;
      if (view.getUint16(at, isLittle) === ORIENTATION_TAG) return view.getUint16(at + 8, isLittle);
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return 1;
}
