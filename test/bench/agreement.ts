import { diffPictures } from '../../src/tools/testing/diff.js';
import type { Pixels } from '../../src/tools/testing/picture.js';
import { decodePng } from '../../src/tools/testing/png.js';

/** A picture counts as the same if this share of its blocks has nearly the same mean colour. */
export const SAME_PICTURE = 0.99;
const BLOCK = 16;
const BLOCK_TOLERANCE = 16;

/** The shares of pixels and of blocks that are alike in two pictures. */
export interface Agreement {
  pixels: number;
  blocks: number;
}

export function decodeDataUrl(dataUrl: string): Pixels {
  return decodePng(Buffer.from(dataUrl.split(',')[1], 'base64'));
}

/** Engines that sort or shrink art differently still agree on the mean colour of a block. */
function blockMeans({ width, height, data }: Pixels, side: number): Pixels {
  const [across, down] = [Math.floor(width / side), Math.floor(height / side)];
  const sums = new Float64Array(4 * across * down);
  for (let y = 0; y < down * side; y++) {
    for (let x = 0; x < across * side; x++) {
      const block = Math.floor(y / side) * across + Math.floor(x / side);
      for (let channel = 0; channel < 4; channel++) {
        sums[4 * block + channel] += data[4 * (y * width + x) + channel] / side ** 2;
      }
    }
  }
  return { width: across, height: down, data: new Uint8ClampedArray(sums) };
}

function shareAlike(a: Pixels, b: Pixels, tolerance: number): number {
  const share = 1 - diffPictures(a, b, { tolerance }).differentPixels / (a.width * a.height);
  return Number(share.toFixed(4));
}

export function agreementOf(a: Pixels, b: Pixels, blockSide = BLOCK): Agreement {
  return {
    pixels: shareAlike(a, b, 1),
    blocks: shareAlike(blockMeans(a, blockSide), blockMeans(b, blockSide), BLOCK_TOLERANCE),
  };
}
