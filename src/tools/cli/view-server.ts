import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { isForLoopback } from './loopback.js';
import type { ViewerState } from './page/viewer-state.js';

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Dimetric</title>
<body><script src="viewer.js"></script></body>
</html>
`;

const HEADERS = {
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Content-Security-Policy':
    "default-src 'self' data: blob:; script-src 'self'; style-src 'unsafe-inline'",
};

/**
 * Serves the viewer on loopback. It answers from the bytes that the last load read and never opens
 * a file itself, so no request can reach one that the map does not name.
 */
export class ViewServer {
  private files: ReadonlyMap<string, Uint8Array> = new Map();
  private state: ViewerState | undefined;
  private readonly listeners = new Set<ServerResponse>();
  readonly server = createServer((request, response) => this.answer(request, response));

  constructor(private readonly script: string) {}

  /** Tells every open page. Without `files`, those of the last good load stay. */
  publish(state: ViewerState, files = this.files): void {
    this.state = state;
    this.files = files;
    for (const listener of this.listeners) this.notify(listener);
  }

  private notify(listener: ServerResponse): void {
    listener.write(`data: ${JSON.stringify(this.state)}\n\n`);
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    const send = (status: number, type: string, body: string | Uint8Array): void => {
      response.writeHead(status, { ...HEADERS, 'Content-Type': type }).end(body);
    };
    if (!isForLoopback(request)) {
      return send(403, 'text/plain', 'The viewer answers only as 127.0.0.1 or localhost.\n');
    }
    const [route, query] = request.url!.split('?');
    const file = this.files.get(new URLSearchParams(query).get('path') ?? '');
    if (route === '/') send(200, 'text/html; charset=utf-8', PAGE);
    else if (route === '/viewer.js') send(200, 'text/javascript; charset=utf-8', this.script);
    else if (route === '/file' && file) send(200, 'application/octet-stream', file);
    else if (route === '/state') this.subscribe(response);
    else send(404, 'text/plain', 'Not part of this map.\n');
  }

  private subscribe(response: ServerResponse): void {
    response.writeHead(200, { ...HEADERS, 'Content-Type': 'text/event-stream' });
    response.on('close', () => this.listeners.delete(response));
    this.listeners.add(response);
    if (this.state) this.notify(response);
  }
}
