import { addBar, addEmitter, addText, canvasFont, Scene, type Pixels } from 'dimetric';
import { expect, test } from 'vitest';
import { countColor, mountView, snapshot } from '../../support/canvas.js';

function open() {
  const scene = new Scene({ background: '#000000' });
  const post = scene.add({ size: [0.1, 0.1, 0.125], color: '#000000' });
  const view = mountView({ scene, manual: true, zoom: 1, center: { x: 0, y: 0 }, pixelRatio: 1 });
  return { scene, post, view };
}

/** The longest run of partly lit pixels in the row that crosses the middle of what is drawn. */
function widestEdge({ width, height, data }: Pixels): number {
  const rows = Array.from({ length: height }, (_row, y) =>
    Array.from({ length: width }, (_cell, x) => data[4 * (y * width + x)]),
  ).filter((row) => row.some((red) => red > 0));
  const marks = rows[rows.length >> 1].map((red) => (red > 0 && red < 255 ? 'x' : ' ')).join('');
  return Math.max(...marks.split(' ').map((run) => run.length));
}

test('text in a CSS font is drawn again for a new zoom, with edges a pixel wide', () => {
  const { post, view } = open();
  addText(post, 'HIH', { font: canvasFont(view, 'bold 11px sans-serif'), offset: [0, 4] });
  view.rig.zoomTo(5.3);
  view.step(0);
  const picture = snapshot(view);
  expect(countColor(picture, [255, 255, 255])).toBeGreaterThan(1000);
  expect(widestEdge(picture)).toBeOneOf([1, 2]);
  expect(() => canvasFont(view, 'Georgia')).toThrow('css: expected a font with its size');
});

test('a live view follows a bar and the life of particles', () => {
  const { scene, post, view } = open();
  const bar = addBar(post, { size: [20, 2], color: '#00ff00' });
  const sparks = addEmitter(scene, {
    velocity: [1, 1, 0],
    spread: [0, 0, 0],
    life: 1,
    colors: ['red'],
  });
  const counts = (seconds: number) => {
    view.step(seconds);
    const picture = snapshot(view);
    return [countColor(picture, [0, 255, 0]), countColor(picture, [255, 0, 0])];
  };
  expect(counts(0)).toEqual([40, 0]);
  bar.value = 0.25;
  sparks.burst(1);
  expect(counts(0.5)).toEqual([10, 4]);
  scene.remove(post);
  expect(counts(0.5)).toEqual([0, 0]);
});
