import { createServer, type IncomingMessage, type Server } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import type { EditedLevel } from './edited-level.js';
import { isForLoopback } from './loopback.js';
import { LEVEL_ENTRY, LEVEL_HEADER } from './page/editor-calls.js';

type Answer = [status: number, type: string, body: string | Uint8Array];

const MAX_SAVE_BYTES = 500 * 2 ** 20;

const HEADERS = {
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Content-Security-Policy':
    "default-src 'self' data: blob:; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; frame-ancestors 'none'",
};

const pageOf = (id: string): string => `<!doctype html>
<html lang="en" data-level="${id}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Dimetric</title>
<body style="margin: 0"><script src="editor.js"></script></body>
</html>
`;

const refusal = (status: number, reason: string): Answer => [status, 'text/plain', reason];
const json = (value: unknown): Answer => [200, 'application/json', JSON.stringify(value)];

/** Serves the editor's page, and to that page alone one level. */
export function createEditServer(level: EditedLevel, script: string): Server {
  return createServer((request, response) => {
    void answer(request, level, script)
      .catch(({ message }: Error) => refusal(422, message))
      .then(([status, type, body]) => {
        const headers = { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` };
        response.writeHead(status, headers).end(body);
      });
  });
}

async function answer(
  request: IncomingMessage,
  level: EditedLevel,
  script: string,
): Promise<Answer> {
  const { method, headers } = request;
  const own = `http://${headers.host}`;
  if (!isForLoopback(request) || (headers.origin ?? own) !== own) {
    return refusal(403, 'The editor answers only its own page.');
  }
  const { pathname, searchParams } = new URL(request.url!, own);
  const route = `${method} ${pathname}`;
  if (route === 'GET /') return [200, 'text/html', pageOf(level.id)];
  if (route === 'GET /editor.js') return [200, 'text/javascript', script];
  if (headers[LEVEL_HEADER] !== level.id) {
    return refusal(403, '`dimetric edit` now runs on another level');
  }
  if (route === 'GET /level') return json(await level.open());
  if (route === 'GET /version') return json(await level.version());
  if (route === 'PUT /level') return save(request, level, searchParams.get('version'));
  const file = route === 'GET /file' && (await level.read(searchParams.get('path') ?? ''));
  return file
    ? [200, 'application/octet-stream', file]
    : refusal(404, 'it is no part of this level; drop it on the editor to add it');
}

async function save(
  request: IncomingMessage,
  level: EditedLevel,
  version: string | null,
): Promise<Answer> {
  if (!(Number(request.headers['content-length']) <= MAX_SAVE_BYTES)) {
    return refusal(413, `a save may have at most ${MAX_SAVE_BYTES} bytes`);
  }
  // The page stores its entries, so none can unpack to more than was sent.
  const entries = unzipSync(await buffer(request), { filter: (entry) => entry.compression === 0 });
  const { [LEVEL_ENTRY]: text, ...art } = entries;
  return json(
    await level.save(new TextDecoder().decode(text), new Map(Object.entries(art)), version),
  );
}
