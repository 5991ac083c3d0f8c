import type { Files } from '../formats/files.js';
import { InputError } from '../formats/input-error.js';
import { encodePath, isUrl } from '../formats/paths.js';
import { LIMITS } from '../math/checks.js';
import type { Pixels } from '../scene/art/stamp.js';

const IN_MEMORY = /^(data|blob):/i;

/** Reads files and images with `fetch`. Paths that are not URLs are relative to the page. */
export function fetchFiles(init?: RequestInit): Files {
  const found = new Map<string, string>();
  return {
    read: async (path) => {
      const { blob, url } = await fetchPath(path, init).catch((cause: Error) => {
        throw new InputError(cause.message, { file: path }, { cause });
      });
      // Such a URL has no folder, so the page's is used.
      if (IN_MEMORY.test(path)) found.set(path, '');
      else if (url !== null) found.set(path, url);
      else found.delete(path);
      return new Uint8Array(await blob.arrayBuffer());
    },
    readImage: async (path) => decodeImage((await fetchPath(path, init)).blob),
    foundAt: (path) => found.get(path),
  };
}

/** `url` is where the file was, or `null` if it was just where `path` says. */
async function fetchPath(
  path: string,
  init?: RequestInit,
): Promise<{ blob: Blob; url: string | null }> {
  const plain = isUrl(path) ? path : encodePath(path);
  let failure: unknown;
  for (const url of spellingsOf(plain)) {
    try {
      const response = await fetchResponse(url, init);
      const isElsewhere = response.redirected || url !== plain;
      return { blob: await blobOf(response), url: isElsewhere ? response.url : null };
    } catch (error) {
      failure ??= error;
    }
  }
  // A relative path alone does not say where it was looked for.
  const page = isUrl(path) ? undefined : globalThis.document?.baseURI;
  if (!page?.startsWith('http')) throw failure;
  throw new Error(`${(failure as Error).message} (${new URL(plain, page).href})`, {
    cause: failure,
  });
}

/** A bundler gives a name that is escaped already, or has a query. S3 reads a plus as a space. */
function spellingsOf(url: string): Iterable<string> {
  if (IN_MEMORY.test(url)) return [url];
  const unescaped = url.replace(/%25(?=[\da-f]{2})|%3F/gi, decodeURIComponent);
  return new Set([url, unescaped, url.replaceAll('+', '%2B')]);
}

function fetchResponse(url: string, init?: RequestInit): Promise<Response> {
  return fetch(url, init).catch((cause) => {
    const isLocal = globalThis.location?.protocol === 'file:';
    const hint = isLocal ? 'serve the page over HTTP' : 'check the network, and CORS';
    throw new Error(`could not be fetched; ${hint}`, { cause });
  });
}

async function blobOf(response: Response): Promise<Blob> {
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
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: 'none' })
    .catch(async () => (await import('./svg.js')).svgImage(blob))
    .catch((cause) => {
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
    context.drawImage(bitmap, 0, 0, width, height);
    return { width, height, data: context.getImageData(0, 0, width, height).data };
  } finally {
    if ('close' in bitmap) bitmap.close();
  }
}
