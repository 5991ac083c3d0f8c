// To foil fingerprinting, some browsers add noise to the pixels that a page reads, or give
// nothing but noise. So a way of reading is trusted only once it has read known pixels right.
import type { Pixels } from '../../scene/art/stamp.js';

type Reader = (bitmap: ImageBitmap) => Promise<Pixels['data']> | Pixels['data'];

/** These keep a bitmap's bytes as they are. */
export const UNCHANGED: ImageBitmapOptions = {
  colorSpaceConversion: 'none',
  premultiplyAlpha: 'none',
};

const SAMPLE_SIDE = 32;

/** A bitmap's RGBA, or `null` if this browser will not give it. */
export async function readBack(bitmap: ImageBitmap): Promise<Pixels['data'] | null> {
  for (const read of readers()) {
    try {
      if (await isFaithful(read)) return await read(bitmap);
    } catch {
      // This way does not suit the bitmap, and the next may.
    }
  }
  return null;
}

/** Whether a 2D canvas gives back what was drawn on it. */
export function isCanvasFaithful(): Promise<boolean> {
  return isFaithful(throughCanvas).catch(() => false);
}

/** A canvas rounds the colours of translucent pixels. A frame does not, but may ignore EXIF orientation. */
function readers(): Reader[] {
  if (typeof VideoFrame === 'undefined') return [throughCanvas];
  const tellsOrientation = 'rotation' in VideoFrame.prototype;
  return tellsOrientation ? [throughVideoFrame, throughCanvas] : [throughCanvas, throughVideoFrame];
}

async function isFaithful(read: Reader): Promise<boolean> {
  const sample = new ImageData(SAMPLE_SIDE, SAMPLE_SIDE);
  for (let at = 0; at < sample.data.length; at++) {
    sample.data[at] = at % 4 === 3 ? 255 : (37 * at) % 251;
  }
  // This shows if alpha is left multiplied in, and survives a canvas's rounding.
  sample.data.set([255, 0, 255, 128]);
  const bitmap = await createImageBitmap(sample, UNCHANGED);
  try {
    const bytes = await read(bitmap);
    return sample.data.every((byte, at) => byte === bytes[at]);
  } finally {
    bitmap.close();
  }
}

async function throughVideoFrame(bitmap: ImageBitmap): Promise<Uint8Array> {
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  try {
    const { rotation, flip } = frame as { rotation?: number; flip?: boolean };
    if (rotation || flip) throw new Error('a frame that is not upright');
    const format = frame.format ?? '';
    if (!/^(RGB|BGR)[AX]$/.test(format)) throw new Error(`a frame in the format "${format}"`);
    const data = new Uint8Array(4 * bitmap.width * bitmap.height);
    await frame.copyTo(data, { layout: [{ offset: 0, stride: 4 * bitmap.width }] });
    if (format.startsWith('BGR')) swapRedAndBlue(data);
    if (format.endsWith('X')) for (let at = 3; at < data.length; at += 4) data[at] = 255;
    return data;
  } finally {
    frame.close();
  }
}

function swapRedAndBlue(data: Uint8Array): void {
  for (let at = 0; at < data.length; at += 4) {
    const first = data[at];
    data[at] = data[at + 2];
    data[at + 2] = first;
  }
}

function throughCanvas(bitmap: ImageBitmap): Uint8ClampedArray {
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, width, height).data;
}
