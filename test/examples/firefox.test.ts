import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { decodeImage, render } from 'dimetric/testing';
import { expect, inject, onTestFinished, test } from 'vitest';
import { tempFolder } from '../support/folders.js';
import { serve } from '../support/pages.js';
import { ROOT } from '../support/project.js';

const hasFirefox = ['firefox-esr', 'Xvfb'].every((name) => !spawnSync(name, ['-help']).error);
const sceneFile = join(ROOT, 'assets/gallery/cycle.json');

const PAGE = `<!doctype html>
<iso-view src="scene.json" zoom="1" style="width: 400px; height: 300px"></iso-view>
<script>
  const map = document.querySelector('iso-view');
  const tell = (result) => fetch('result', { method: 'POST', body: JSON.stringify(result) });
  map.addEventListener('error', ({ detail }) => tell({ error: detail.error.message }));
  map.addEventListener('load', async () => {
    // Firefox may not have laid the page out yet.
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    map.view.camera.setCenter(0, 0);
    map.view.render();
    tell({ png: map.view.canvas.toDataURL().split(',')[1] });
  });
</script>
<script src="iso-view.js"></script>`;

test.runIf(hasFirefox || process.env.CI)(
  'in Firefox the element draws the exact picture',
  async () => {
    const { promise, resolve } = withResolvers();
    const files = {
      '/': PAGE,
      '/iso-view.js': readFileSync(join(inject('installation').project, 'dist/iso-view.js')),
      '/scene.json': readFileSync(sceneFile),
    };
    const address = await serve((request, response) => {
      if (request.url === '/result') resolve(json(request));
      response.setHeader('Content-Type', request.url === '/' ? 'text/html' : 'text/javascript');
      response.end(files[request.url!]);
    });
    const profile = tempFolder({ 'user.js': 'user_pref("webgl.force-enabled", true);' });
    const firefox = spawn('firefox-esr', ['--profile', profile, address], {
      stdio: 'ignore',
      env: { ...process.env, DISPLAY: await startDisplay(), HOME: profile },
    });
    stopAfterTest(firefox);

    const { error, png } = await promise;
    expect(error).toBeUndefined();
    const view = { x: -200, y: -150, width: 400, height: 300 };
    await expect(await decodeImage(Buffer.from(png, 'base64'))).toMatchPicture(
      await render(sceneFile, { view, mode: 'reference' }),
    );
  },
);

/** Headless Firefox has no WebGL on a machine with no display. */
async function startDisplay(): Promise<string> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  stopAfterTest(server);
  const [number] = await once(server.stdout, 'data');
  return `:${parseInt(number)}`;
}

function stopAfterTest(child: ChildProcess): void {
  onTestFinished(async () => {
    if (child.kill()) await once(child, 'exit');
  });
}

function withResolvers() {
  let resolve!: (value: any) => void;
  const promise = new Promise<{ error?: string; png: string }>((done) => (resolve = done));
  return { promise, resolve };
}
