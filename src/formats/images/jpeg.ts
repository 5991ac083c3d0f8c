import decode from 'jpeg-js/lib/decoder.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { upright } from './exif.js';

/** Gives RGBA, and applies no colour profile. */
export function decodeJpeg(file: Uint8Array, maxPixels: number): Pixels {
  const limits = { maxResolutionInMP: maxPixels / 1e6, maxMemoryUsageInMB: 4096 };
  const decoded = decode(file, { useTArray: true, ...limits });
  const { width, height, data, exifBuffer } = decoded as Pixels & { exifBuffer?: Uint8Array };
  // The decoder leaves one byte of the block's label on it.
  return upright({ width, height, data }, exifBuffer?.subarray(1));
}
