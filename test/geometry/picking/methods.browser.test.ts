import { pickBy, DRAW_MODES, Scene, type Hit, type PickOptions } from 'dimetric';
import { expect, test } from 'vitest';
import { boxEntity, image, ranges } from '../../reference/compare/scenes.js';
import { seededRandom, tangle } from '../order/ray-test.js';
import { busyScene } from '../../render/busy-scene.js';
import { mountView, rgbAt, snapshot } from '../../support/canvas.js';

const METHODS = ['analytic', 'raycast', 'id'] as const;
const still = { manual: true, clamp: false, pixelRatio: 1, detail: 'full' } as const;

const summary = (hit: Hit | null) =>
  hit && [
    hit.kind,
    hit.entity?.id,
    hit.layer?.index,
    hit.cell,
    hit.face,
    Object.values(hit.point).map((n) => Math.round(n * 1e5)),
  ];

/** Every thing has a colour of its own, which is also its data. */
function colorCoded(seed: number) {
  const random = seededRandom(seed);
  const scene = new Scene({ shade: false, background: '#000000' });
  const hex = (rgb: number[]) =>
    `#${rgb.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
  for (let cell = 0; cell < 64; cell++) {
    const data = [100, cell, 0];
    const ramp = (['+x', '-x', '+y', '-y'] as const)[Math.floor(random() * 16)] ?? null;
    scene.terrain.set(cell % 8, cell >> 3, {
      height: Math.floor(random() * 4),
      ramp,
      color: hex(data),
      data,
    });
  }
  tangle(seed, 30, 6).forEach((rod, i) => {
    const data = [200, i, 0];
    const entity = scene.add(
      boxEntity(`${i}`, ranges(rod), hex(data), { data, visible: i % 7 > 0 }),
    );
    if (i % 2) return;
    scene.art.setImage(
      entity.id,
      image(70, 90, (x, y) => [...data, ((x >> 2) + (y >> 3)) % 3 ? 255 : 0]),
    );
    entity.set({ image: entity.id, flipX: i % 4 === 0 });
  });
  return scene;
}

test.each(DRAW_MODES.map((mode, seed) => ({ mode, seed })))(
  'in $mode, all three name the drawn pixel, up to the edges of the view ($seed)',
  async ({ mode, seed }) => {
    const random = seededRandom(seed);
    const zoom = [1, 0.75, 2, 1, 1.37][seed];
    const view = mountView({ ...still, scene: colorCoded(seed), mode, zoom });
    await view.world.ready();
    const picture = snapshot(view);
    for (let i = 0; i < 150; i++) {
      const point = { x: Math.floor(random() * 320) + 0.5, y: Math.floor(random() * 240) + 0.5 };
      if (i < 20) point.x = i % 2 ? 0.5 : 319.5;
      else if (i < 40) point.y = i % 2 ? 0.5 : 239.5;
      const hits = METHODS.map((method) => pickBy(method, view, point));
      expect(hits[0]?.data ?? [0, 0, 0], JSON.stringify(point)).toEqual(
        rgbAt(picture, point.x, point.y),
      );
      expect(hits.map(summary)).toEqual(METHODS.map(() => summary(hits[0])));
    }
  },
);

test('they agree through layers, glass, cut-aways and filters', () => {
  const { scene, random, change } = busyScene(5);
  const view = mountView({ ...still, scene, zoom: 1, center: { x: 5, y: 5 } });
  const choices: PickOptions[] = [
    {},
    { only: 'terrain' },
    { alphaThreshold: 0.1 },
    { filter: ({ cell }) => cell.x % 2 === 0 },
  ];
  const kinds = new Set();
  for (let i = 0; i < 200; i++) {
    change();
    // A raycaster keeps 20 binary places of a point, and more could round either way below.
    const [x, y] = [320, 240].map((side) => Math.floor(random() * side * 1024) / 1024);
    const point = { x, y };
    const hits = METHODS.map((method) => pickBy(method, view, point, choices[i % 4]));
    expect(hits.map(summary)).toEqual(METHODS.map(() => summary(hits[0])));
    kinds.add(hits[0]?.kind);
  }
  expect([...kinds]).toEqual(expect.arrayContaining(['entity', 'terrain', 'tile']));
});

test.each(METHODS)('%s finds the top and both cliffs of a raised cell', (method) => {
  const scene = new Scene();
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 4, maxY: 4 }, { height: 0 });
  scene.terrain.set(2, 2, { height: 3 });
  const view = mountView({ ...still, scene, zoom: 1 });
  const at = (x: number, y: number) => pickBy(method, view, view.camera.screenToViewport({ x, y }));
  const cell = { x: 2, y: 2 };
  expect(at(0, 32)).toMatchObject({ cell, face: 'top' });
  expect(at(16, 64)).toMatchObject({ cell, face: '+x', point: { z: expect.closeTo(1.5) } });
  expect(at(-16, 64)).toMatchObject({ cell, face: '+y' });
});
