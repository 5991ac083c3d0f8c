import { join } from 'node:path';
import { parseScene, Scene } from 'dimetric/core';
import { colorAt, encodePng, pixelAt, render } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../../support/folders.js';
import { CUBE, plain } from './samples.js';

describe.each(['zbuffer', 'reference'] as const)('in the %s mode', (mode) => {
  test('the picture fits what is drawn, on a transparent background', async () => {
    const picture = await render(CUBE, { mode });
    expect(picture).toMatchObject({ width: 64, height: 48, zoom: 1 });
    expect(picture.view).toEqual({ x: -32, y: -16, width: 64, height: 48 });
    // The diamond holds 64 × 32 / 2 pixels, and each side 32 × 16.
    expect(picture.data.filter((byte, i) => i % 4 === 3 && byte === 255)).toHaveLength(2048);
    expect([colorAt(picture, 0, 0), colorAt(picture, -31, -15)]).toEqual(['#ff0000', '#00000000']);
  });

  test('view, zoom and background apply, and the top row comes first', async () => {
    const view = { x: -10, y: -26, width: 20, height: 20 };
    const picture = await render(CUBE, { mode, view, zoom: 1.5, background: '#123456' });
    expect([picture.width, picture.height]).toEqual([30, 30]);
    expect(pixelAt(picture, 15, 0)).toEqual([0x12, 0x34, 0x56, 255]);
    expect(pixelAt(picture, 15, 29)).toEqual([255, 0, 0, 255]);
  });

  test('alpha is straight', async () => {
    const scene = parseScene(CUBE);
    scene.get('cube')!.set({ color: '#ff8000', opacity: 0.5 });
    const pixel = {
      width: 1,
      height: 1,
      data: Uint8Array.from(pixelAt(await render(scene, { mode }), 32, 16)),
    };
    await expect(pixel).toMatchPicture(plain(1, 1, [255, 128, 0, 128]), { tolerance: 1 });
  });

  test('time picks the frame of an animation, and the scene is left as it was', async () => {
    const scene = new Scene();
    scene.art.setImage('red', plain(4, 4, [255, 0, 0, 255]));
    scene.art.setImage('blue', plain(4, 4, [0, 0, 255, 255]));
    scene.art.setAnimation('blink', { frames: ['red', 'blue'], duration: 0.5 });
    scene.add({ image: 'blink' });
    expect(colorAt(await render(scene, { mode, time: 0.75, background: 'teal' }), 0, -2)).toBe(
      '#0000ff',
    );
    expect(colorAt(await render(scene, { mode }), 0, -2)).toBe('#ff0000');
    expect([scene.time, scene.background]).toEqual([0, null]);
  });

  test('an empty scene gives its background', async () => {
    expect([...(await render({ version: 1, background: 'blue' }, { mode })).data]).toEqual([
      0, 0, 255, 255,
    ]);
  });
});

test('a file is read with its images, and a changed image is not drawn from memory', async () => {
  for (const rgba of [
    [1, 2, 3, 255],
    [4, 5, 6, 255],
  ]) {
    const folder = tempFolder({
      'scene.json': { version: 1, entities: [{ image: 'art/hero.png' }] },
      'art/hero.png': encodePng(plain(6, 8, rgba)),
    });
    await expect(await render(join(folder, 'scene.json'))).toMatchPicture(plain(6, 8, rgba));
  }
});

test('an image too large for one message to the browser arrives whole', async () => {
  const data = new Uint8Array(4 * 1500 * 1500).map((_, i) => (i % 4 === 3 ? 255 : i % 251));
  const scene = new Scene();
  scene.art.setImage('poster', { width: 1500, height: 1500, data });
  scene.addImageLayer({ image: 'poster' });
  await expect(await render(scene)).toMatchPicture({ width: 1500, height: 1500, data });
});

test('missing art is an error, not a gap in the picture', async () => {
  const scene = new Scene();
  scene.add({ image: 'nowhere.png' });
  await expect(render(scene)).rejects.toThrow(/entities\[0\]\.image.*nowhere\.png/);
});

test('renders that overlap each show the scene as it was at their call', async () => {
  const scene = parseScene(CUBE);
  const colors = ['#110000', '#002200', '#000033'];
  const pictures = colors.map((color) => {
    scene.get('cube')!.color = color;
    return render(scene);
  });
  expect((await Promise.all(pictures)).map((picture) => colorAt(picture, 0, 0))).toEqual(colors);
});

test.each([
  [{ x: -10_001, y: 3, width: 20_001, height: 9 }, 10],
  [{ x: 3, y: -2049, width: 9, height: 4099 }, 3],
])('a picture of %o is drawn in parts that join exactly', async (view, parts) => {
  const scene = new Scene();
  for (let i = -160; i <= 160; i++) {
    const color = `#${(0x808080 + 997 * i).toString(16)}`;
    scene.add({ position: [i, -i, 0], size: [0.9, 0.9, 1], color });
    scene.add({ position: [i / 2, i / 2, 2], size: [0.4, 0.4, 0.5], color });
  }
  const progress: number[] = [];
  const picture = await render(scene, {
    view,
    onProgress: (done, total) => progress.push(done / total),
  });
  await expect(picture).toMatchPicture(await render(scene, { view, mode: 'reference' }));
  expect(progress).toEqual(Array.from({ length: parts }, (_, i) => (i + 1) / parts));
});

test.each([
  [{ zoom: 0 }, 'zoom'],
  [{ mode: 'fast' }, 'mode: expected one of'],
  [{ view: { x: 0, y: 0, width: -1, height: 1 } }, 'view.width'],
  [{ view: { x: 0, y: 0, width: 1e5, height: 1e5 } }, '100000×100000; the limit is'],
  [{ background: 'blurple' }, 'background'],
])('%o is refused', async (options, message) => {
  await expect(render(CUBE, options as never)).rejects.toThrow(message);
});
