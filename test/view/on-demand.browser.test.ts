// The view is imported alone, as a bundler leaves it, so that no other export brings its rare code along.
import { expect, test } from 'vitest';
import { GRAPH } from '../../src/geometry/order/graph-slot.js';
import { RARE } from '../../src/geometry/pieces/rare-shapes.js';
import { IsoView } from '../../src/view/iso-view.js';

const urlOf = (scene: object) =>
  `data:application/json,${encodeURIComponent(JSON.stringify({ version: 1, shade: false, ...scene }))}`;

test('a bare view fetches the code for ramps and for the graph only when a picture needs it', async ({
  onTestFinished,
}) => {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width: 64px; height: 64px';
  const view = new IsoView(canvas, { manual: true, pixelRatio: 1, zoom: 1, center: [0.5, 0.5] });
  onTestFinished(() => view.dispose());
  const colorAt = (x: number, y: number) => {
    const context = new OffscreenCanvas(64, 64).getContext('2d');
    context.drawImage(canvas, 0, 0);
    return [...context.getImageData(x, y, 1, 1).data];
  };

  await view.load(urlOf({ terrain: { heights: [[0]], colors: [['teal']] } }));
  view.render();
  expect(colorAt(32, 32)).toEqual([0, 128, 128, 255]);
  expect([GRAPH.Sorter, RARE.shapes]).toEqual([null, null]);

  // The far edge rises 16 px, above the flat diamond.
  const terrain = { heights: [[0]], colors: [['red']], ramps: [[0, 0, '-x']] };
  await view.load(urlOf({ terrain }));
  view.render();
  expect(colorAt(30, 8)).toEqual([255, 0, 0, 255]);
  expect(GRAPH.Sorter).toBeNull();

  view.scene.terrain.set(0, 0, { color: 'blue' });
  view.mode = 'topological';
  const drawn = new Promise((resolve) => view.on('render', () => resolve(colorAt(30, 8))));
  view.render();
  expect(await drawn).toEqual([0, 0, 255, 255]);
});
