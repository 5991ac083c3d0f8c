import {
  addLight,
  addLine,
  addSceneText,
  DRAW_MODES,
  Labels,
  pickBy,
  renderReference,
} from 'dimetric';
import { compareModes, Scene, setFog, setLighting } from 'dimetric';
import type { IsoView, Pixels, Turn } from 'dimetric';
import { describe, expect, onTestFinished, test } from 'vitest';
import { countColor, countDifferent, mountView, readCanvas, snapshot } from '../support/canvas.js';
import { plaza, withTexts } from './plaza.js';

const still = { manual: true, pixelRatio: 1, zoom: 1, clamp: false, shared: true } as const;
const open = (scene: Scene, options = {}) =>
  mountView({ ...still, scene, center: [5, 5], ...options }, 330, 200);
const framingOf = ({ camera, turn }: IsoView) => ({
  view: camera.getView(),
  zoom: camera.zoom,
  turn,
});

/** How many pixels differ by more than blending in bytes explains. */
function countFar(one: Pixels, other: Pixels, slack = 3): number {
  const isFar = (at: number) => Math.abs(one.data[at] - other.data[at]) > slack;
  let count = 0;
  for (let at = 0; at < one.data.length; at += 4)
    count += +(isFar(at) || isFar(at + 1) || isFar(at + 2));
  return count;
}

async function decode(blob: Blob): Promise<Pixels> {
  const bitmap = await createImageBitmap(blob);
  return readCanvas(bitmap as never);
}

test.each([0, 1, 2, 3] as Turn[])('every mode draws the reference at turn %i', (turn) => {
  const view = open(withTexts(plaza()), { turn });
  view.scene.time = 0.3;
  const reference = renderReference(view.scene, framingOf(view));
  for (const mode of DRAW_MODES) {
    view.mode = mode;
    expect(countFar(snapshot(view), reference), mode).toBe(0);
  }
});

test.each([false, true])(
  'through flow, drags and pans a view equals a fresh one; lit: %s',
  (isLit) => {
    const scene = withTexts(plaza());
    if (isLit) {
      setLighting(scene, { ambient: '#606080', sun: { toward: [1, -0.5, 1], shadows: true } });
      addLight(scene, { position: [3, 6, 1] });
      setFog(scene)!.set(2, 7, '#000000c0');
    }
    const view = open(scene);
    const changes = [
      () => view.step(0.1),
      () => view.step(0.1),
      () => scene.get('rock')!.moveTo(4.5, 5.7),
      () => view.rig.panBy(13, 7),
      () => scene.get('a')!.moveTo(1.2, 2.5),
      () => scene.get('deck')!.moveTo(7.5, 6.5),
      () => scene.terrain.set(4, 1, { slope: [0, 0.5, 0.5, 0] }),
      () => scene.lines.get('climb')!.set({ flow: -1, color: '#ff0000' }),
      () => (scene.texts.get('hill')!.text = 'Dale'),
      () => scene.remove('b'),
      () => view.camera.setZoom(1.7),
      () => view.step(0.1),
    ];
    let before = snapshot(view);
    for (const [i, change] of changes.entries()) {
      change();
      const live = snapshot(view);
      expect(countDifferent(live, before), `step ${i}`).toBeGreaterThan(0);
      const pictures = { mode: live };
      const { pairs } = compareModes(scene, {
        mode: 'zbuffer',
        against: 'zbuffer',
        ...framingOf(view),
        pictures,
      });
      expect(pairs, `step ${i}`).toEqual([]);
      before = live;
    }
    const fresh = open(scene, { zoom: 1.7 });
    fresh.camera.setCenter(view.camera.center.x, view.camera.center.y);
    expect(countDifferent(snapshot(fresh), before)).toBe(0);
  },
);

test('so it does in the middle of a very long line', () => {
  const scene = new Scene({ background: '#000000' });
  // prettier-ignore
  addLine(scene, { points: [[-2e5, -9e4], [2e5, 9e4 + 5]], dash: [0.3, 0.2] });
  const view = open(scene);
  expect(countColor(snapshot(view), [0, 0, 0])).toBeLessThan(330 * 200 - 300);
  expect(countFar(snapshot(view), renderReference(scene, framingOf(view)))).toBe(0);
});

test('a view asks for frames only while dashes flow', () => {
  const view = open(plaza());
  view.render();
  expect([view.world.needsRender, view.world.nextFrameTime < 0.01]).toEqual([false, true]);
  for (const line of view.scene.lines.values()) line.flow = 0;
  view.render();
  expect(view.world.nextFrameTime).toBe(Infinity);
});

test('all three methods pick the same lines and texts', () => {
  const view = open(withTexts(plaza()));
  view.render();
  const points = {
    zone: [4.3, 8.6, 0],
    climb: [6.5, 1.07, 0.5],
    hill: [1.5, 7.7, 0],
    wall: [5, 4.5, 0.75],
  };
  for (const [id, point] of Object.entries(points)) {
    for (const method of ['analytic', 'raycast', 'id'] as const) {
      const hit = pickBy(method, view, view.camera.gridToViewport(point as never));
      expect((hit?.line ?? hit?.text)?.id, method).toBe(id);
    }
  }
});

describe('a text', () => {
  function lettered(options: object, zoom = 1) {
    const scene = new Scene({ background: '#000000' });
    const text = addSceneText(scene, { position: [5, 5, 0], ...options });
    return { text, view: open(scene, { zoom }) };
  }
  function inkOf({ data, width }: Pixels) {
    const xs = [];
    for (let at = 0; at < data.length; at += 4) if (data[at] > 128) xs.push((at / 4) % width);
    return {
      middle: xs.reduce((a, b) => a + b) / xs.length,
      width: Math.max(...xs) - Math.min(...xs),
    };
  }

  test.each(['floor', '+x', '+y', 'screen'])('on %s reads left to right at every turn', (plane) => {
    const { view } = lettered({ text: 'MMM . . . .', plane });
    for (const turn of [0, 1, 2, 3] as Turn[]) {
      view.turn = turn;
      view.camera.centerOn([5, 5]);
      expect(inkOf(snapshot(view)).middle).toBeLessThan(165 - 10);
    }
  });

  test('has edges a pixel or two wide when it is enlarged twenty times', () => {
    const { view } = lettered({ text: 'I', height: 0.3, font: 'bold sans-serif' }, 20);
    const { data, width } = snapshot(view);
    const row = Array.from({ length: width }, (_, x) => data[4 * (100 * width + x)]);
    expect(row.filter((red) => red === 255).length).toBeGreaterThan(20);
    expect(row.filter((red) => red > 8 && red < 247).length).toBeLessThanOrEqual(8);
  });

  test('takes up a web font that arrives late', async () => {
    const style = document.head.appendChild(document.createElement('style'));
    onTestFinished(() => style.remove());
    const { view, text } = lettered({ text: 'iiiiiiii', plane: 'screen', font: 'monospace' });
    const wanted = inkOf(snapshot(view)).width;
    text.font = 'Late, serif';
    expect(inkOf(snapshot(view)).width).toBeLessThan(0.7 * wanted);
    const names = ['DejaVu Sans Mono', 'Liberation Mono', 'Menlo', 'Consolas'];
    style.textContent = `@font-face { font-family: Late; src: ${names.map((name) => `local("${name}")`).join()} }`;
    await expect.poll(() => inkOf(snapshot(view)).width).toBeGreaterThan(0.85 * wanted);
  });
});

describe('toBlob', () => {
  test('gives what is in view, at a size of several parts, and leaves the view as it was', async () => {
    const view = open(withTexts(plaza()), { shared: false });
    const before = snapshot(view);
    expect(countDifferent(await decode(await view.toBlob()), before)).toBe(0);
    const large = await decode(await view.toBlob({ scale: 3 }));
    expect([large.width, large.height]).toEqual([990, 600]);
    expect(countFar(large, renderReference(view.scene, { ...framingOf(view), zoom: 3 }))).toBe(0);
    expect(countDifferent(snapshot(view), before)).toBe(0);
    expect((await view.toBlob({ type: 'image/jpeg' })).type).toBe('image/jpeg');
    await expect(view.toBlob({ scale: 1000 })).rejects.toThrow('330000×200000');
  });

  test('waits for art, by which a label rises, and adds padding', async () => {
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="80"><path d="M0 0h20v80H0z" fill="red"/></svg>';
    const scene = new Scene();
    const image = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    const view = open(scene);
    const icon = scene.add({ position: [5, 5, 0], image });
    const { element } = new Labels(view).add('', icon);
    element.style.padding = '0';
    const picture = await decode(await view.toBlob({ fit: true, padding: 5 }));
    expect([picture.width, picture.height]).toEqual([30, 90]);
    expect(countColor(picture, [255, 0, 0])).toBe(20 * 80);
    expect(element.style.transform).toContain('translate(165px, 20px)');
    scene.add({ image: 'no-such-file.png' });
    expect((await view.toBlob()).size).toBeGreaterThan(0);
    const late = view.toBlob();
    view.dispose();
    await expect(late).rejects.toThrow('disposed');
  });

  test('with fit, holds all the scene and its labels, even those out of view', async () => {
    const scene = new Scene({ background: '#000000' });
    const far = scene.add({ position: [40, 40, 0], color: '#0000ff' });
    const view = open(scene);
    const label = document.createElement('div');
    label.style.cssText =
      'width:100px;height:30px;background:#f00;color:#0f0;font:bold 20px/30px serif';
    label.textContent = 'Far';
    new Labels(view).add(label, far);
    const picture = await decode(await view.toBlob({ fit: true, scale: 2 }));
    // The box is 64 by 48, and the label stands on the middle of its top.
    expect([picture.width, picture.height]).toEqual([200, 2 * (32 + 30)]);
    expect(countColor(picture, [0, 255, 0])).toBeGreaterThan(200);
    expect(countColor(picture, [255, 0, 0])).toBeGreaterThan(10_000);
    expect(label.style.display).toBe('none');
  });
});

test('a label that is asked to be focusable clicks its entity', () => {
  const view = open(plaza());
  const labels = new Labels(view);
  const clicked: string[] = [];
  view.on('entityclick', ({ hit }) => clicked.push(hit.entity.id));
  const plain = labels.add('A', view.scene.get('a')!).element;
  const button = labels.add('B', view.scene.get('b')!, { focusable: true }).element;
  for (const element of [plain, button])
    element.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
  expect([plain.tabIndex, button.tabIndex, clicked]).toEqual([-1, 0, ['b']]);
});
