import { Scene } from 'dimetric/core';
import { expect, test } from 'vitest';
import { image } from '../reference/compare/scenes.js';
import { intersect, seededRandom } from '../geometry/order/ray-test.js';

const ids = (entities) => entities.map(({ id }) => id);

test('a box query equals a search of every entity, through moves, resizes and removals', () => {
  const random = seededRandom(3);
  const place = (): [number, number, number] => [
    random() * 200 - 100,
    random() * 200 - 100,
    random() * 9,
  ];
  const size = (): [number, number, number] => [0.1 + random() ** 4 * 90, 0.1 + random() * 3, 1];
  const scene = new Scene();
  let found = 0;
  for (let step = 0; step < 1500; step++) {
    const { entities } = scene;
    const one = entities[Math.floor(random() * entities.length)];
    const choice = random();
    if (!one || choice < 0.4) scene.add({ position: place(), size: size() });
    else if (choice < 0.75) one.moveTo(...place());
    else if (choice < 0.9) one.size = size();
    else scene.remove(one);
    const [x0, y0, z0] = place();
    const box = { x0, y0, z0, x1: x0 + 12, y1: y0 + 12, z1: z0 + 3 };
    const expected = scene.entities.filter((entity) => intersect(entity.getBox(), box));
    expect(ids(scene.entitiesIn(box))).toEqual(ids(expected));
    found += expected.length;
  }
  expect(found).toBeGreaterThan(300);
});

test('a cell tells its terrain, its tiles and the entities over it', () => {
  const scene = new Scene();
  scene.terrain.set(2, 1, { height: 3, color: 'teal', data: { owner: 'red' } });
  scene.addTileLayer({ name: 'roads' }).setTile(2, 1, 'road.png', { flipX: true });
  scene.add({ id: 'hall', position: [2, 2, 3], size: [2, 2, 1] });
  const { terrain, tiles, entities } = scene.at(2, 1);
  expect(terrain).toMatchObject({ height: 3, color: '#008080', data: { owner: 'red' } });
  expect(tiles).toMatchObject([{ id: 1, flipX: true, layer: { name: 'roads' } }]);
  expect(ids(entities)).toEqual(['hall']);
  expect(scene.at(3, 1)).toMatchObject({ terrain: { height: null }, tiles: [], entities: [] });
});

test('children move, hide and leave with their parent, which cannot be one of them', () => {
  const scene = new Scene();
  const cart = scene.add({ id: 'cart', position: [1, 1, 0] });
  const load = scene.add({ position: [1.5, 1, 1], parent: 'cart' });
  cart.moveTo(4, 2, 1);
  expect(load.position).toEqual([4.5, 2, 2]);
  cart.visible = false;
  expect(load.shown).toBe(false);
  expect(() => (cart.parent = load)).toThrow('would contain itself');
  scene.remove(cart);
  expect(scene.entities).toEqual([]);
});

test('a bad change is refused by name, and changes nothing', () => {
  const scene = new Scene();
  const crate = scene.add({ id: 'crate', color: 'red' });
  expect(() => crate.set({ color: 'blue', opacity: 2 })).toThrow(/^opacity: /);
  expect(() => crate.moveTo(NaN, 0)).toThrow(/^position\[0\]: /);
  expect(() => scene.add({ id: 'crate' })).toThrow(/^id: /);
  expect(() => scene.terrain.set(0, 0, { height: 1, color: 'reddish' })).toThrow(/^color: /);
  expect([crate.color, crate.position, scene.terrain.heightAt(0, 0)]).toEqual([
    'red',
    [0, 0, 0],
    null,
  ]);
  expect(ids(scene.entities)).toEqual(['crate']);
});

test('ground art for another tile size gives a warning with both sizes, unless its scale fits', () => {
  const diamond = image(128, 64, (x, y) => {
    return [0, 99, 0, Math.abs(x - 63.5) / 64 + Math.abs(y - 31.5) / 32 <= 1.01 ? 255 : 0];
  });
  const scene = new Scene();
  scene.art.setImage('grass', diamond);
  scene.terrain.set(0, 0, { height: 0, tile: 'grass' });
  expect(scene.warnings).toEqual([expect.stringMatching(/"grass".*128×64.*64×32/)]);
  scene.art.setImage('grass', diamond, { scale: 2 });
  expect(scene.warnings).toEqual([]);
});
