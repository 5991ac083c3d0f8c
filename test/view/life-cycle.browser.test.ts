import { IsoView, Scene, type Files } from 'dimetric';
import { Mesh, MeshBasicMaterial, SphereGeometry } from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  countColor,
  countDifferent,
  frames,
  loseAndRestoreContext,
  mountView,
  snapshot,
} from '../support/canvas.js';
import { BLUE, GREEN, RED, yard } from './yard.js';

const soon = { timeout: 30_000 };

function countRenders(view: IsoView) {
  let count = 0;
  view.on('render', () => count++);
  return async () => {
    count = 0;
    await frames(6);
    return count;
  };
}

test('a view draws once for a change, and asks for no frames in between', async () => {
  const view = mountView({ scene: yard() });
  const renders = countRenders(view);
  await expect.poll(renders, soon).toBe(0);
  const requests = vi.spyOn(window, 'requestAnimationFrame');
  onTestFinished(() => requests.mockRestore());
  expect([await renders(), requests.mock.calls.length]).toEqual([0, 6]);
  view.scene.get('crate')!.x += 1;
  expect(await renders()).toBe(1);
  view.mode = 'tuple';
  expect(await renders()).toBe(1);
  view.camera.setZoom(2);
  expect(await renders()).toBe(1);
});

test('it draws nothing off screen, and catches up on coming back', async () => {
  const view = mountView({ scene: yard() });
  const renders = countRenders(view);
  view.canvas.style.top = '5000px';
  await frames(6);
  view.scene.get('crate')!.x += 1;
  expect(await renders()).toBe(0);
  view.canvas.style.top = '0';
  expect(await renders()).toBe(1);
});

test('a resize changes the buffer, and fits the scene again', async () => {
  const view = mountView({ scene: yard() });
  view.canvas.style.cssText += 'width:656px;height:500px';
  await expect
    .poll(() => [view.canvas.width, view.canvas.height, view.camera.zoom], soon)
    .toEqual([656, 500, 1]);
});

test('the same picture returns after the context is lost', async () => {
  const view = mountView({});
  await view.load('/assets/village.json');
  view.paused = true;
  const before = snapshot(view);
  await loseAndRestoreContext(view);
  await new Promise((done) => view.on('render', done));
  expect(new Set(new Uint32Array(before.data.buffer)).size).toBeGreaterThan(500);
  expect(countDifferent(snapshot(view), before)).toBe(0);
});

test('forty views in turn, on one canvas and on new ones, draw and leave nothing behind', async () => {
  const scene = yard();
  const survivor = mountView({ scene });
  const red = countColor(snapshot(survivor), RED);
  const added = vi.spyOn(EventTarget.prototype, 'addEventListener');
  const removed = vi.spyOn(EventTarget.prototype, 'removeEventListener');
  onTestFinished(() => void vi.restoreAllMocks());
  const elements = document.querySelectorAll('*').length;
  const reused = document.createElement('canvas');
  for (let i = 0; i < 40; i++) {
    const canvas = document.body.appendChild(i % 2 ? reused : document.createElement('canvas'));
    canvas.style.cssText = 'position:fixed;top:0;width:320px;height:240px';
    new IsoView(canvas, { scene }).dispose();
    const view = new IsoView(canvas, { scene });
    // A canvas whose context was given up gets it back a moment later.
    await expect.poll(() => countColor(snapshot(view), RED), { timeout: 30_000 }).toBe(red);
    view.dispose();
    expect(canvas.getAttributeNames().filter((name) => /^(aria|role|tab)/.test(name))).toEqual([]);
    canvas.remove();
    await frames(1);
  }
  const lasting = added.mock.calls.filter(
    ([, listener, options], i) =>
      !(added.mock.contexts[i] instanceof HTMLCanvasElement) &&
      !(added.mock.contexts[i] instanceof AbortSignal && added.mock.contexts[i].aborted) &&
      !(typeof options === 'object' && options.signal?.aborted) &&
      !removed.mock.calls.some(([, other]) => other === listener),
  );
  expect(lasting.map(([type]) => type)).toEqual([]);
  expect(document.querySelectorAll('*')).toHaveLength(elements);
  // A browser takes the oldest context away when too many are alive.
  expect(survivor.canvas.getContext('webgl2')!.isContextLost()).toBe(false);
  survivor.dispose();
  const requests = vi.spyOn(window, 'requestAnimationFrame');
  scene.get('crate')!.x += 1;
  await frames(3);
  expect(requests).toHaveBeenCalledTimes(3);
});

test('the last load that was asked for wins, whichever ends last', async () => {
  const gates = new Map<string, () => void>();
  const files: Files = {
    read: async (path) => {
      await new Promise<void>((open) => gates.set(path, open));
      return new TextEncoder().encode(JSON.stringify({ version: 1, data: path }));
    },
    readImage: () => Promise.reject(new Error('no images')),
  };
  const view = mountView({ files });
  const slow = view.load('slow.json').catch((error: Error) => error.name);
  await expect.poll(() => gates.size, soon).toBe(1);
  const quick = view.load('quick.json');
  await expect.poll(() => gates.size, soon).toBe(2);
  gates.get('quick.json')!();
  await quick;
  gates.get('slow.json')!();
  expect([await slow, view.scene.data]).toEqual(['AbortError', 'quick.json']);
});

test('a load reports its progress', async () => {
  const view = mountView({ manual: true });
  const steps: object[] = [];
  view.on('progress', (step) => steps.push({ ...step }));
  await view.load('/assets/village.json');
  // The scene file, and three atlases of two files each.
  expect(steps.at(-1)).toEqual({ loaded: 7, total: 7 });
});

test('without WebGL2 it says so, and fires error', async () => {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  // A canvas has only one kind of context.
  canvas.getContext('2d');
  const view = new IsoView(canvas, { scene: yard() });
  const { error } = await new Promise<{ error: Error }>((done) => view.on('error', done));
  expect(error.message).toContain('WebGL2');
  expect(document.querySelector('[role=alert]')?.textContent).toBe(error.message);
  view.dispose();
  canvas.remove();
});

test('twenty views at once all draw, although a page may have only 16 contexts', () => {
  const scene = yard();
  const views = Array.from({ length: 20 }, () => mountView({ scene, manual: true }, 80, 60));
  const red = views.map((view) => countColor(snapshot(view), RED));
  expect(red[0]).toBeGreaterThan(0);
  expect(red).toEqual(views.map(() => red[0]));
});

test('a context that stays lost is reported, until it returns', async () => {
  const view = mountView({ scene: yard() });
  const message = () => document.querySelector('[role=alert]')?.textContent;
  const loser = view.canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  loser.loseContext();
  await new Promise((done) => view.canvas.addEventListener('webglcontextlost', done));
  vi.runAllTimers();
  vi.useRealTimers();
  expect(message()).toContain('took the WebGL context away');
  await frames(2);
  loser.restoreContext();
  await expect.poll(message, soon).toBe(undefined);
});

test('a canvas as wide as the largest texture has its ground from end to end', () => {
  const scene = new Scene();
  scene.terrain.fill({ minX: -9, minY: -9, maxX: 9, maxY: 9 }, { height: 0, color: '#008000' });
  const view = mountView({ scene, manual: true, zoom: 8, center: { x: 0.5, y: 0.5 } }, 8170, 8);
  const picture = snapshot(view);
  expect(countColor(picture, GREEN)).toBe(picture.width * picture.height);
  expect(view.camera.width).toBeCloseTo(8170);
});

test("a mesh in the view's world is hidden by art, and a moved world is refused at once", () => {
  const view = mountView({ scene: yard(), manual: true, zoom: 1, center: { x: 3, y: 3 } });
  const ball = new Mesh(new SphereGeometry(0.2), new MeshBasicMaterial({ color: '#0000ff' }));
  view.world.add(ball);
  const blueAt = (x: number) => {
    view.camera.gridToWorld({ x, y: x, z: 0.5 }, ball.position);
    return countColor(snapshot(view), BLUE);
  };
  expect([blueAt(3.5) > 200, blueAt(1.75)]).toEqual([true, 0]);
  view.world.position.x = 1;
  expect(() => view.render()).toThrow('moved, turned or scaled');
  view.world.position.x = 0;
  expect(blueAt(3.5)).toBeGreaterThan(200);
});
