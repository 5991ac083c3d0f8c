import { join } from 'node:path';
import { decodeImage, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { canRun, FIREFOX, resultIn, WEBKIT } from '../../support/other-browsers.js';
import { ROOT } from '../../support/project.js';

const { default: script } = await import('../../../src/bindings/element/index.js?script');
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
<script src="script.js"></script>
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

for (const browser of [FIREFOX, WEBKIT]) {
  test.runIf(canRun(browser))(
    `in ${browser.name} the element draws the exact picture, and follows a pointer under CSS zoom`,
    async () => {
      const { error, pictures, zoomed } = await resultIn(browser, PAGE, script);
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
