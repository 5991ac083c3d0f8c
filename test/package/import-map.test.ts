import { expect, inject, test } from 'vitest';
import { tempFolder } from '../support/folders.js';
import { openPage, pixelsOf, serveFolders } from '../support/pages.js';

const PAGE = `<!doctype html>
<script type="importmap">
  { "imports": {
    "three": "/node_modules/three/build/three.module.js",
    "dimetric": "/node_modules/dimetric/dist/index.js"
  } }
</script>
<canvas style="width: 400px; height: 300px"></canvas>
<script type="module">
  import { IsoView } from 'dimetric';
  const view = new IsoView(document.querySelector('canvas'));
  await view.load('/docs/examples/heights/hill.tmx');
  view.render();
  document.title = 'drawn';
</script>`;

test('with an import map of two lines and no bundler, a Tiled map shows', async () => {
  const { project } = inject('installation');
  const page = await openPage(await serveFolders(tempFolder({ 'index.html': PAGE }), project));
  await page.waitForFunction(() => document.title === 'drawn');
  expect(new Set(await pixelsOf(page)).size).toBeGreaterThan(20);
});
