import type { IsoViewElement } from 'dimetric/element';
import 'dimetric/element';
import { afterEach, expect, test } from 'vitest';
import { IN_SHADE, IN_SUN, SUNDIAL } from '../../lighting/sundial.js';
import { countColor, frames, readCanvas, rgbAt } from '../../support/canvas.js';
import { RED, yard } from '../../view/yard.js';

const soon = { timeout: 60_000 };
const stage = document.body.appendChild(document.createElement('div'));

afterEach(() => stage.replaceChildren());

function mount(attributes = '', children = ''): IsoViewElement {
  const tag = `<iso-view style="width:160px;float:left" ${attributes}>${children}</iso-view>`;
  stage.insertAdjacentHTML('beforeend', tag);
  return stage.lastElementChild as IsoViewElement;
}

const next = (element: IsoViewElement, type: string) =>
  new Promise<CustomEvent>((done) => element.addEventListener(type, done as never, { once: true }));
const pictureOf = (element: IsoViewElement) => readCanvas(element.view!.canvas);

test('it loads its src, fits it, and follows its attributes', async () => {
  const element = mount('src="/assets/gallery/crate.json" mode="tuple" aria-label="A crate"');
  await next(element, 'load');
  const view = element.view!;
  const [bounds, shown] = [view.scene.bounds()!, view.camera.getView()];
  const margins = [shown.width - bounds.width, shown.height - bounds.height];
  expect(Math.min(...margins) * view.camera.zoom).toBeCloseTo(16);
  expect([view.mode, view.canvas.ariaLabel]).toEqual(['tuple', 'A crate']);

  element.setAttribute('zoom', '2');
  element.setAttribute('controls', 'wheel');
  element.removeAttribute('mode');
  expect([view.camera.zoom, view.mode]).toEqual([2, 'zbuffer']);
  expect(view.controls.settings).toMatchObject({ wheel: true, drag: false });
});

test('`antialias` follows the scene, unless the attribute says', () => {
  const element = Object.assign(mount(), { scene: { version: 1, antialias: true } });
  const seen = [element.view!.antialias];
  element.antialias = false;
  seen.push(element.view!.antialias);
  element.scene = { version: 1 };
  element.setAttribute('antialias', '');
  seen.push(element.view!.antialias);
  element.removeAttribute('antialias');
  expect([...seen, element.antialias]).toEqual([true, false, true, false]);
});

test("it draws a scene's light and shadows", async () => {
  const element = Object.assign(mount(), { scene: SUNDIAL });
  element.view!.rig.centerOn({ x: 2, y: 2 }, { zoom: 1 });
  const seen = ({ x, y }) => rgbAt(pictureOf(element), 80 + x, 45 + y - 64);
  await expect.poll(() => [IN_SUN, IN_SHADE].map(seen), soon).toEqual([IN_SUN.rgb, IN_SHADE.rgb]);
});

test('24 of them all draw, each its own scene', async () => {
  const elements = Array.from({ length: 24 }, (_, i) => {
    const color = `#${(10 + i).toString(16).padStart(2, '0')}0000`;
    const scene = { version: 1, shade: false, entities: [{ position: [0, 0, 0], color }] };
    return Object.assign(mount(), { scene });
  });
  await expect
    .poll(() => elements.map((element) => rgbAt(pictureOf(element), 80, 45)[0]), soon)
    .toEqual(elements.map((_, i) => 10 + i));
});

test('it draws after forty times out of the page and back, with its camera kept', async () => {
  const element = Object.assign(mount(), { scene: yard() });
  element.view!.rig.centerOn({ x: 2.5, y: 2.5 }, { zoom: 1 });
  for (let i = 0; i < 40; i++) {
    element.remove();
    expect(element.view).toBeNull();
    stage.append(element);
  }
  // A box of 1 × 1 × 2 covers a diamond of 64 × 32, and two sides of 32 × 32.
  await expect.poll(() => countColor(pictureOf(element), RED), soon).toBeGreaterThan(2900);
  expect(element.view!.camera.center).toEqual({ x: 0, y: 80 });
  expect(element.shadowRoot!.querySelectorAll('canvas')).toHaveLength(1);
});

test('a src that changes in mid-load shows the last one', async () => {
  const element = mount('src="/assets/village.json"');
  await next(element, 'progress');
  let loads = 0;
  element.addEventListener('load', () => loads++);
  element.src = '/assets/gallery/crate.json';
  await next(element, 'load');
  await frames(30);
  expect([loads, element.scene!.get('crate')?.id]).toEqual([1, 'crate']);
});

test.each([
  ['src="/assets/<b>none.tmx"', '<b>none.tmx'],
  ['mode="painter"', 'mode'],
])('%s shows a message, as text, and fires error', async (attributes, named) => {
  const element = mount(attributes);
  const { message } = (await next(element, 'error')).detail.error;
  expect(decodeURI(message)).toContain(named);
  expect(element.shadowRoot!.querySelector('[role=alert]')!.textContent).toBe(message);
});

test('it keeps its entities in step with a list, and pins children to them', async () => {
  const element = mount('zoom="1"', '<b data-entity="a">A</b>');
  element.scene = yard();
  element.entities = [{ id: 'a', position: [5, 5, 0], size: [1, 1, 1] }];
  const labelX = () => element.firstElementChild!.getBoundingClientRect().x;
  await frames(4);
  const before = labelX();
  element.entities = [{ id: 'a', position: [6, 5, 0], size: [1, 1, 1] }];
  await expect.poll(labelX, soon).toBeCloseTo(before + 32);
  element.entities = [];
  expect(element.scene!.entities.map(({ id }) => id)).toEqual(['crate']);
});
