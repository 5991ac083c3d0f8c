import { createHash } from 'node:crypto';
import { inflateSync } from 'node:zlib';
import type { Pixels } from '../../scene/art/stamp.js';
import { definedMaterials } from '../../scene/materials/registry.js';
import type { Scene } from '../../scene/scene.js';
import { awaitBrowser, withPage } from './browser.js';
import type { Calls } from './page/calls.js';
import type { StageOptions } from './page/stage.js';
import { takeApart } from './scene-copy.js';

/** Runs one of the functions in `page/calls.ts` in the headless page. */
export type Call = <Name extends keyof Calls>(
  name: Name,
  request: Parameters<Calls[Name]>[1],
) => Promise<Awaited<ReturnType<Calls[Name]>>>;

/** Well under the most that the browser takes in one message. */
const MESSAGE_BYTES = 8 * 2 ** 20;

/** The SVG files that pixels were decoded from, in Base64. The page draws those again at each zoom. */
export const svgFiles = new WeakMap<Pixels, string>();

/** Defined by `page/main.ts`. */
declare const answer: (name: string, request: unknown) => never;

export function withCalls<T>(job: (call: Call) => Promise<T>): Promise<T> {
  return withPage((page) =>
    job((name, request: unknown) =>
      awaitBrowser(page.evaluate((sent) => answer(sent.name, sent.request), { name, request })),
    ),
  );
}

/** The bytes that a page gave to `toDeflated`. */
export function readDeflated(text: string): Buffer {
  return inflateSync(Buffer.from(text, 'base64'));
}

async function sendBytes(call: Call, images: [string, Pixels['data']][]): Promise<void> {
  const slices: Parameters<Calls['receiveBytes']>[1] = [];
  let size = 0;
  for (const [hash, data] of images) {
    for (let offset = 0; offset < data.length; offset += MESSAGE_BYTES) {
      const bytes = Buffer.from(data.subarray(offset, offset + MESSAGE_BYTES));
      slices.push({ hash, offset, base64: bytes.toString('base64') });
      size += bytes.length;
      if (size < MESSAGE_BYTES) continue;
      await call('receiveBytes', slices.splice(0));
      size = 0;
    }
  }
  if (slices.length > 0) await call('receiveBytes', slices);
}

/** Opens a copy of the scene in the headless page, for the calls that `job` makes. */
export function withScene<T>(
  scene: Scene,
  job: (call: Call) => Promise<T>,
  { filter, detail, materials }: StageOptions = {},
): Promise<T> {
  const { images: pixelsByName, ...data } = takeApart(scene);
  const json = JSON.stringify(data);
  const defined = definedMaterials();
  const bytes = new Map<string, Pixels['data']>();
  const images = Array.from(pixelsByName, ([name, pixels]) => {
    const { width, height, data } = pixels;
    const hash = createHash('sha256').update(data).digest('hex');
    bytes.set(hash, data);
    return { name, hash, width, height, svg: svgFiles.get(pixels) };
  });
  return withCalls(async (call) => {
    const missing = await call('announceImages', images);
    await sendBytes(
      call,
      missing.map((hash) => [hash, bytes.get(hash)!]),
    );
    await call('openScene', { json, images, defined, options: { filter, detail, materials } });
    return job(call);
  });
}
