import { formatOf, notAnImage } from '../../formats/images/decode.js';
import { LIMITS } from '../../math/checks.js';
import { drawings } from '../../scene/art/drawing.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { isCanvasFaithful, readBack, UNCHANGED } from './read-back.js';
import { drawingOf, svgImage } from './svg.js';

/** Decodes with the browser's own decoders. It throws rather than give pixels that were altered. */
export async function decodeInBrowser(file: Uint8Array): Promise<Pixels> {
  const blob = new Blob([file.slice()]);
  const bitmap = await createImageBitmap(blob, UNCHANGED).catch(() => null);
  if (bitmap && formatOf(file) !== 'SVG') return pixelsOf(bitmap);
  bitmap?.close();
  const image = await svgImage(blob).catch((cause) => {
    throw undecodable(file, cause);
  });
  // `createImageBitmap` alone would misplace an SVG that states no size in whole pixels.
  const { width, height } = checkSize(image);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d', { willReadFrequently: true })!.drawImage(image, 0, 0, width, height);
  const pixels = await pixelsOf(await createImageBitmap(canvas, UNCHANGED));
  // A frame cannot wait for the other ways of reading.
  if (await isCanvasFaithful()) drawings.set(pixels, drawingOf(image));
  return pixels;
}

async function pixelsOf(bitmap: ImageBitmap): Promise<Pixels> {
  try {
    const { width, height } = checkSize(bitmap);
    const data = await readBack(bitmap);
    if (data) return { width, height, data };
    throw new Error(
      'cannot be read, because this browser alters the pixels that a page reads, to resist ' +
        'fingerprinting; save the image as PNG, or turn that protection off for this site',
    );
  } finally {
    bitmap.close();
  }
}

function undecodable(file: Uint8Array, cause: unknown): Error {
  const format = formatOf(file);
  if (!format) return notAnImage(file);
  const other =
    format === 'SVG'
      ? 'the Content-Security-Policy lacks "img-src data:"'
      : 'not an image that this browser knows';
  return new Error(`is damaged, or ${other}`, { cause });
}

function checkSize<Sized extends { width: number; height: number }>(image: Sized): Sized {
  const { width, height } = image;
  if (width * height > LIMITS.imagePixels || Math.max(width, height) > LIMITS.imageSide) {
    throw new Error(
      `is ${width}×${height}; the limits are ${LIMITS.imageSide} a side and ${LIMITS.imagePixels} pixels`,
    );
  }
  return image;
}
