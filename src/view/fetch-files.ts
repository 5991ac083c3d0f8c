import { readDataUrl } from '../formats/data-url.js';
import type { Files } from '../formats/files.js';
import { InputError } from '../formats/input-error.js';
import { encodePath, isUrl } from '../formats/paths.js';
import { decodeImage } from './images/decode-image.js';

const IN_MEMORY = /^(data|blob):/i;

/** Reads files and images with `fetch`. Paths that are not URLs are relative to the page. */
export function fetchFiles(init?: RequestInit): Files {
  const found = new Map<string, string>();
  return {
    read: async (path) => {
      const { bytes, url } = await fetchPath(path, init).catch((cause: Error) => {
        throw new InputError(cause.message, { file: path }, { cause });
      });
      // Such a URL has no folder, so the page's is used.
      if (IN_MEMORY.test(path)) found.set(path, '');
      else if (url !== null) found.set(path, url);
      else found.delete(path);
      return bytes;
    },
    readImage: async (path) => decodeImage((await fetchPath(path, init)).bytes),
    foundAt: (path) => found.get(path),
  };
}

/** `url` is where the file was, or `null` if it was just where `path` says. */
async function fetchPath(
  path: string,
  init?: RequestInit,
): Promise<{ bytes: Uint8Array; url: string | null }> {
  if (/^data:/i.test(path)) {
    init?.signal?.throwIfAborted();
    return { bytes: readDataUrl(path), url: null };
  }
  const plain = isUrl(path) ? path : encodePath(path);
  let failure: unknown;
  for (const url of spellingsOf(plain)) {
    try {
      const response = await fetchResponse(url, init);
      const isElsewhere = response.redirected || url !== plain;
      return { bytes: await bytesOf(response), url: isElsewhere ? response.url : null };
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
    throw new Error(`could not be fetched; ${hintFor(url)}`, { cause });
  });
}

function hintFor(url: string): string {
  if (/^blob:/i.test(url)) {
    return 'it was revoked, or the Content-Security-Policy lacks "connect-src blob:"';
  }
  const isLocal = globalThis.location?.protocol === 'file:';
  return isLocal ? 'serve the page over HTTP' : 'check the network, and CORS';
}

async function bytesOf(response: Response): Promise<Uint8Array> {
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const blob = await response.blob();
  // Development servers answer a missing file with their front page.
  const isPage = blob.type.startsWith('text/html');
  if (isPage && /^\s*<(!doctype html|html)/i.test(await blob.slice(0, 256).text())) {
    throw new Error('the server sent a web page instead, so the file is probably missing');
  }
  return new Uint8Array(await blob.arrayBuffer());
}
