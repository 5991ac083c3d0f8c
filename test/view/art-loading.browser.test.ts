import type { Files, Pixels } from 'dimetric';
import { expect, onTestFinished, test, vi } from 'vitest';
import { countColor, frames, mountView, snapshot } from '../support/canvas.js';
import { BLUE, yard } from './yard.js';

const soon = { timeout: 30_000 };
const square: Pixels = {
  width: 10,
  height: 10,
  data: Uint8Array.from({ length: 400 }, (_, i) => [...BLUE, 255][i % 4]),
};

/** A view whose files are answered by `answer`, with all that it asked for and all that it fired. */
function open(answer: (path: string) => Promise<any>) {
  const [asked, errors]: string[][] = [[], []];
  const read = (path: string) => (asked.push(path), answer(path));
  const files: Files = { read, readImage: read };
  const view = mountView({ scene: yard(), files, zoom: 1, center: { x: 7, y: 7 } });
  view.on('error', ({ error }) => errors.push(error.message));
  const add = (image: string) => view.scene.add({ position: [7, 7, 0], image });
  return { view, asked, errors, add, blue: () => countColor(snapshot(view), BLUE) };
}

const message = () => document.querySelector('[role=alert]')?.textContent ?? null;
const goodOr = (bad: () => Promise<never>) => async (path: string) =>
  path === 'good.png' ? square : bad();
const missing = () => Promise.reject(new Error('the server answered 404'));
const never = () => new Promise<never>(() => {});

test('a missing image keeps no other away, and its error goes with it', async () => {
  const { view, errors, add, blue } = open(goodOr(missing));
  const bad = add('bad.png');
  await expect.poll(message, soon).toContain('"bad.png": the server answered 404');
  add('good.png');
  await expect.poll(blue, soon).toBe(100);
  expect(errors).toEqual([message()]);
  view.scene.remove(bad);
  await expect.poll(message, soon).toBe(null);
});

test('images that never arrive keep no other away, and are reported', async () => {
  const { view, asked, errors, add, blue } = open(goodOr(never));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const slow = Array.from({ length: 20 }, (_, i) => add(`slow-${i}.png`));
  while (asked.length === 0) await frames(1);
  vi.advanceTimersByTime(15_000);
  vi.useRealTimers();
  expect([errors[0], message()]).toEqual(
    Array(2).fill('slow-0.png: has not arrived after 15 seconds'),
  );
  add('good.png');
  await expect.poll(blue, soon).toBe(100);
  for (const entity of slow) view.scene.remove(entity);
  await expect.poll(message, soon).toBe(null);
});

test('an image that failed is fetched again when it is asked for again, and not before', async () => {
  let isDown = true;
  const { view, asked, add, blue } = open(async () => (isDown ? missing() : square));
  const first = add('hero.png');
  await expect.poll(message, soon).toContain('hero.png');
  isDown = false;
  first.x += 1;
  view.render();
  view.scene.remove(first);
  await expect.poll(message, soon).toBe(null);
  expect(asked).toHaveLength(1);
  add('hero.png');
  await expect.poll(blue, soon).toBe(100);
});

test('a missing atlas keeps no image away', async () => {
  const { view, add, blue } = open(goodOr(missing));
  view.scene.art.addAtlas('people.json');
  add('good.png');
  await expect.poll(blue, soon).toBe(100);
  expect(message()).toBe('people.json: the server answered 404');
});

test('an image that is given another file in mid-load shows that one', async () => {
  let arrive!: (pixels: Pixels) => void;
  const { view, asked, add, blue } = open(
    goodOr(() => new Promise<any>((done) => (arrive = done))),
  );
  view.scene.art.defineImage('hero', { src: 'old.png' });
  add('hero');
  await expect.poll(() => asked, soon).toEqual(['old.png']);
  view.scene.art.defineImage('hero', { src: 'good.png' });
  arrive({ ...square, data: new Uint8Array(400).fill(255) });
  await expect.poll(blue, soon).toBe(100);
});
