import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { decodeImage, render } from 'dimetric/testing';
import sirv from 'sirv';
import { globSync } from 'tinyglobby';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../../support/folders.js';
import { serve } from '../../support/pages.js';
import { ROOT } from '../../support/project.js';

const { default: script } = await import('../../../src/bindings/element/index.js?script');
const BROWSERS = [
  { name: 'Firefox', command: 'firefox-esr', flags: ['--profile', '.'] },
  {
    name: 'WebKit',
    command:
      globSync('/usr/lib/*/webkit2gtk-4.?/MiniBrowser', { absolute: true })[0] ?? 'MiniBrowser',
    flags: [],
  },
];
const SCENES = [
  'assets/gallery/cycle.json',
  'test/render/entities/courtyard/scene.json',
  'test/render/terrain/ramps/scene.json',
  'test/render/sprites/transforms/scene.json',
  'test/render/terrain/tops-and-cliffs/scene.json',
  'test/render/layers/bands/scene.json',
  'docs/examples/heights/hill.tmx',
];
const VIEW = { x: -200, y: -100, width: 400, height: 300 };

const PAGE = `<!doctype html>
<body style="margin: 0">
<iso-view zoom="1" style="width: 400px; height: 300px"></iso-view>
<script src="iso-view.js"></script>
<script type="module">
  const map = document.querySelector('iso-view');
  const tell = (result) => fetch('result', { method: 'POST', body: JSON.stringify(result) });
  const laidOut = async () => {
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  };
  map.addEventListener('error', ({ detail }) => tell({ error: detail.error.message }));
  const pictures = [];
  for (const src of ${JSON.stringify(SCENES)}) {
    await map.view.load(src);
    await laidOut();
    map.view.camera.setCenter(0, 50);
    map.view.render();
    pictures.push(map.view.canvas.toDataURL().split(',')[1]);
  }
  document.body.style.zoom = 1.25;
  await laidOut();
  map.view.on('pointermove', ({ viewport: { x, y } }) => tell({ pictures, zoomed: [x, y].map(Math.round) }));
  map.view.canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: 370, clientY: 165 }));
</script>`;

const isInstalled = (command: string) => spawnSync('which', [command]).status === 0;

for (const { name, command, flags } of BROWSERS) {
  test.runIf([command, 'Xvfb'].every(isInstalled) || process.env.CI)(
    `in ${name} the element draws the exact picture, and follows a pointer under CSS zoom`,
    async () => {
      const { promise, resolve } = withResolvers();
      const files = sirv(ROOT, { dev: true });
      const address = await serve((request, response) => {
        if (request.url === '/') response.setHeader('Content-Type', 'text/html').end(PAGE);
        else if (request.url === '/iso-view.js') response.end(script);
        else if (request.url === '/result') resolve(json(request).finally(() => response.end()));
        else files(request, response);
      });
      const home = tempFolder({ 'user.js': 'user_pref("webgl.force-enabled", true);' });
      const env = { ...process.env, DISPLAY: await startDisplay(), HOME: home };
      stopAfterTest(spawn(command, [...flags, address], { stdio: 'ignore', cwd: home, env }));

      const { error, pictures, zoomed } = await promise;
      expect(error).toBeUndefined();
      for (const [i, scene] of SCENES.entries()) {
        await expect(await decodeImage(Buffer.from(pictures[i], 'base64'))).toMatchPicture(
          await render(join(ROOT, scene), { view: VIEW, mode: 'reference' }),
        );
      }
      expect(zoomed).toEqual([296, 132]);
    },
  );
}

/** These browsers have no WebGL on a machine with no display. */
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
  const promise = new Promise<{ error?: string; pictures: string[]; zoomed: number[] }>(
    (done) => (resolve = done),
  );
  return { promise, resolve };
}
