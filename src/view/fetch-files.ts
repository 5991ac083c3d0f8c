import type { Files } from '../formats/files.js';
import { InputError } from '../formats/input-error.js';
import { encodePath, isUrl } from '../formats/paths.js';
import { LIMITS } from '../math/checks.js';
import type { Pixels } from '../art/stamp.js';

/** Reads files and images with `fetch`. Paths that are not URLs are relative to the page. */
export function fetchFiles(init?: RequestInit): Files {
  return {
    read: async (path) => {
      const blob = await fetchBlob(path, init).catch((cause: Error) => {
        throw new InputError(cause.message, { file: path }, { cause });
      });
      return new Uint8Array(await blob.arrayBuffer());
    },
    readImage: async (path) => decodeImage(await fetchBlob(path, init)),
  };
}

async function fetchBlob(path: string, init?: RequestInit): Promise<Blob> {
  const response = await fetch(isUrl(path) ? path : encodePath(path), init).catch((cause) => {
    const isLocal = globalThis.location?.protocol === 'file:';
    const hint = isLocal ? 'serve the page over HTTP' : 'check the network, and CORS';
    throw new Error(`could not be fetched; ${hint}`, { cause });
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const blob = await response.blob();
  // Development servers answer a missing file with their front page.
  const isPage = blob.type.startsWith('text/html');
  if (isPage && /^\s*<(!doctype html|html)/i.test(await blob.slice(0, 256).text())) {
    throw new Error('the server sent a web page instead, so the file is probably missing');
  }
  return blob;
}

/** Decodes an image file to RGBA, for a `Files` of your own. */
export async function decodeImage(file: Blob | Uint8Array): Promise<Pixels> {
  const blob = file instanceof Blob ? file : new Blob([file.slice()]);
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: 'none' }).catch((cause) => {
    throw new Error('is damaged, or not an image that this browser knows', { cause });
  });
  try {
    const { width, height } = bitmap;
    if (width * height > LIMITS.imagePixels || Math.max(width, height) > LIMITS.imageSide) {
      throw new Error(
        `is ${width}×${height}; the limits are ${LIMITS.imageSide} a side and ${LIMITS.imagePixels} pixels`,
      );
    }
    const canvas = new OffscreenCanvas(width, height);
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    context.drawImage(bitmap, 0, 0);
    return { width, height, data: context.getImageData(0, 0, width, height).data };
  } finally {
    bitmap.close();
  }
}
