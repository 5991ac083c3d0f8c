import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildPackage, BUILT } from '../support/build.js';
import { noise } from './random.js';
import { median } from './stats.js';

const RENDERS = 20;

/** Times 512×512 renders of hilly terrain and 100 sprites, one of which moves between them. */
export async function measureHeadless(): Promise<number> {
  // The kit carries its page as a bundle, so it runs only from a build.
  process.once('exit', await buildPackage('production'));
  const load = (file: string) => import(pathToFileURL(join(BUILT, file)).href);
  const core: typeof import('dimetric/core') = await load('core.js');
  const testing: typeof import('dimetric/testing') = await load('tools/testing/index.js');

  const scene = new core.Scene();
  const data = new Uint8Array(4 * 32 * 48).map((_, i) => (i % 4 === 3 ? 255 : 255 * noise(i, 0)));
  scene.art.setImage('figure', { width: 32, height: 48, data });
  const heightAt = (x: number, y: number): number => Math.floor(3 * noise(x >> 2, y >> 2));
  for (let y = 0; y < 32; y++) {
    for (let x = 0; x < 32; x++)
      scene.terrain.set(x, y, { height: heightAt(x, y), color: 'green' });
  }
  const figures = Array.from({ length: 100 }, (_, i) => {
    const [x, y] = [8 + 16 * noise(i, -2), 8 + 16 * noise(i, -3)];
    return scene.add({ image: 'figure', position: [x, y, heightAt(x, y)] });
  });

  const times: number[] = [];
  for (let i = 0; i <= RENDERS; i++) {
    figures[0].x += 0.05;
    const start = performance.now();
    await testing.render(scene, { view: { x: -256, y: 256, width: 512, height: 512 } });
    times.push(performance.now() - start);
  }
  await testing.closeBrowser();
  return median(times.slice(1));
}
