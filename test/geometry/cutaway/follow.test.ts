import { addBar, addLight, Journal, parseScene, pick, renderReference, Scene } from 'dimetric/core';
import { serializeScene, setLighting, type Entity, type Turn } from 'dimetric/core';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';

/** A house of 4 × 4 cells with storeys 4 levels high, whose far corner is at (x, 0). */
function house(scene: Scene, x: number, storeys: number, hasRoof = true) {
  const box = (id: string, middle: number[], size: number[], more = {}) =>
    scene.add({
      id: `${x} ${id}`,
      position: [x + middle[0], middle[1], middle[2]],
      size: size as [1, 1, 1],
      ...more,
    });
  for (let storey = 0; storey < storeys; storey++) {
    const z = 4 * storey;
    for (let i = 0; i < 4; i++) {
      for (const side of [0, 4]) {
        box(`x=${side} ${storey} ${i}`, [side, i + 0.5, z], [0.125, 1, 3.75]);
        box(`y=${side} ${storey} ${i}`, [i + 0.5, side, z], [1, 0.125, 3.75]);
      }
    }
    if (hasRoof)
      box(`ceiling ${storey}`, [2, 2, z + 3.75], [4.125, 4.125, 0.25], { walkable: true });
  }
}

function street() {
  const scene = new Scene({ background: '#000000' });
  scene.terrain.fill({ minX: -2, minY: -2, maxX: 12, maxY: 6 }, { height: 0, color: '#ffffff' });
  house(scene, 0, 2);
  house(scene, 7, 2);
  const hero = scene.add({ id: 'hero', position: [2, 2, 0], size: [0.5, 0.5, 2] });
  scene.cutaway = { follow: hero, nearWalls: 0.5 };
  return { scene, hero };
}

/** How high an entity shows above its feet, by picks straight down its middle; -1 if not at all. */
function shownHeight(scene: Scene, id: string, turn: Turn = 0): number {
  const entity = scene.get(id)!;
  const filter = (hit: { entity?: Entity | null }) => hit.entity === entity;
  for (let z = entity.size![2]!; z > 0; z -= 0.25) {
    const screen = scene.projection.toScreen([entity.x, entity.y, entity.z + z], undefined, turn);
    const hit = pick(scene, screen, { turn, filter });
    if (hit?.face === 'top' && Math.abs(hit.point.z - entity.z - z) < 1e-3) return z;
  }
  return -1;
}

const pass = (scene: Scene, seconds: number) => (scene.time += seconds);

test('the storeys above go in that building alone, and come back', () => {
  const { scene, hero } = street();
  const heights = () =>
    ['0 ceiling 0', '0 ceiling 1', '0 x=0 1 1', '7 ceiling 1'].map((id) => shownHeight(scene, id));
  expect(heights()).toEqual([-1, -1, -1, 0.25]);
  hero.z = 4;
  expect(heights()).toEqual([0.25, -1, 3.75, 0.25]);
  hero.moveTo(5.5, 2, 0);
  expect(heights()).toEqual([0.25, 0.25, 3.75, 0.25]);
  hero.moveTo(9, 2, 0);
  expect(heights()).toEqual([0.25, 0.25, 3.75, -1]);
});

test.each([
  [0, ['x=4', 'y=4']],
  [1, ['x=4', 'y=0']],
  [2, ['x=0', 'y=0']],
  [3, ['x=0', 'y=4']],
] as const)("at turn %i the near walls of the hero's storey drop", (turn, near) => {
  const { scene, hero } = street();
  for (const storey of [0, 1]) {
    hero.z = 4 * storey;
    for (const side of ['x=0', 'x=4', 'y=0', 'y=4']) {
      const heights = [0, 1, 2, 3].map((i) => shownHeight(scene, `0 ${side} ${storey} ${i}`, turn));
      expect(heights, side).toEqual(
        Array(4).fill((near as readonly string[]).includes(side) ? 0.5 : 3.75),
      );
    }
  }
  expect(shownHeight(scene, `0 ${near[0]} 0 1`, turn)).toBe(3.75);
  expect(shownHeight(scene, `7 ${near[0]} 0 1`, turn)).toBe(3.75);
});

test('the jambs of a doorway drop with its wall, although they are deeper than wide', () => {
  const { scene } = street();
  scene.remove('0 y=4 0 0');
  const jamb = (x: number) => ({ offset: [x, 0, 0], size: [0.1, 0.25, 3.75] }) as const;
  const doorway = scene.add({ position: [0.5, 4, 0], parts: [jamb(-0.45), jamb(0.45)] });
  const filter = (hit: { entity?: Entity | null }) => hit.entity === doorway;
  const isShownAt = (z: number) =>
    pick(scene, scene.projection.toScreen([0.95, 4, z]), { filter }) !== null;
  expect([isShownAt(0.25), isShownAt(2)]).toEqual([true, false]);
});

test('walls without a roof drop too, for one who is within them', () => {
  const scene = new Scene();
  house(scene, 0, 1, false);
  const hero = scene.add({ position: [2, 2, 0], size: [0.5, 0.5, 2] });
  scene.cutaway = { follow: hero, nearWalls: 1 };
  const heights = () => ['0 x=0 0 1', '0 x=4 0 1'].map((id) => shownHeight(scene, id));
  expect(heights()).toEqual([3.75, 1]);
  hero.moveTo(-1, 2);
  expect(heights()).toEqual([3.75, 3.75]);
});

test('while time passes, a change takes its seconds, each way', () => {
  const { scene, hero } = street();
  scene.cutaway = { follow: hero, nearWalls: 0.75, seconds: 1 };
  const height = () => shownHeight(scene, '0 x=4 0 1');
  expect(height()).toBe(0.75);
  pass(scene, 0.1);
  hero.moveTo(5.5, 2);
  const heights = [height(), (pass(scene, 0.5), height()), (pass(scene, 0.5), height())];
  hero.moveTo(2, 2);
  heights.push((pass(scene, 0.5), height()), (pass(scene, 0.5), height()));
  expect(heights).toEqual([0.75, 2.25, 3.75, 2.25, 0.75]);
  expect(scene.clock.due).toBe(Infinity);
});

test('lamps and bars go with their storey, and a roof that is gone still keeps the sun out', () => {
  const { scene, hero } = street();
  const guest = scene.add({ position: [1, 1, 4], size: [0.5, 0.5, 2] });
  const lamps = [
    [1, 1, 2],
    [1, 1, 6],
    [8, 1, 6],
  ].map((position) => addLight(scene, { position: position as [1, 1, 1], intensity: 0 }));
  expect(lamps.map(({ shown }) => shown)).toEqual([true, false, true]);
  setLighting(scene, { ambient: '#404040', sun: { toward: [0.01, 0.01, 1], shadows: true } });
  const draw = (point: number[], side = 1) => {
    const { x, y } = scene.projection.toScreen(point as [1, 1, 1]);
    const view = { x: x - (side >> 1), y: y - (side >> 1), width: side, height: side };
    return [...renderReference(scene, { view }).data];
  };
  expect(draw([3, 1, 0])).toEqual([64, 64, 64, 255]);
  expect(draw([5.5, 5.5, 0])).toEqual([255, 255, 255, 255]);
  const [overGuest, overHero] = [draw([1, 1, 6], 41), draw([2, 2, 4.5], 41)];
  addBar(guest, { value: 1 });
  expect(draw([1, 1, 6], 41)).toEqual(overGuest);
  hero.size = [0.25, 0.25, 4.25];
  const tall = draw([2, 2, 4.5], 41);
  addBar(hero, { value: 1 });
  expect(draw([2, 2, 4.5], 41)).not.toEqual(tall);
  expect(tall).not.toEqual(overHero);
});

test('art is cut at the height and capped in its own mean colour', () => {
  const scene = new Scene({ background: '#000000' });
  scene.art.setImage(
    'block',
    image(64, 96, () => [200, 100, 40, 255]),
  );
  scene.add({ image: 'block', anchor: [32, 80], position: [0, 0, 0], size: [1, 1, 4] });
  const colors = () =>
    [-60, -16, 4].map((y) => [
      ...renderReference(scene, { view: { x: 4, y, width: 1, height: 1 } }).data.subarray(0, 3),
    ]);
  const [art, cap, none] = [
    [200, 100, 40],
    [150, 75, 30],
    [0, 0, 0],
  ];
  scene.cutaway = { z: 1 };
  expect(colors()).toEqual([art, art, art]);
  scene.cutaway = { z: 1, art: 'cut' };
  expect(colors()).toEqual([none, cap, art]);
  expect(pick(scene, [4, -16])).toMatchObject({ face: 'top', point: { z: 1 } });
});

test('it is saved, undone, and ends with its entity; a new roof is noticed', () => {
  const { scene, hero } = street();
  const saved = serializeScene(scene);
  expect(saved.cutaway).toEqual({ follow: 'hero', nearWalls: 0.5 });
  expect(shownHeight(parseScene(saved), '0 ceiling 0')).toBe(-1);
  const journal = new Journal(scene);
  scene.add({ id: 'attic', position: [2, 2, 8], size: [2, 2, 1] });
  expect(shownHeight(scene, 'attic')).toBe(-1);
  scene.remove(hero);
  expect([scene.cutaway, shownHeight(scene, 'attic')]).toEqual([null, 1]);
  journal.commit();
  journal.undo();
  expect(scene.cutaway?.follow).toBe(scene.get('hero'));
  expect(serializeScene(scene)).toEqual(saved);
});

test.each([
  [{}, 'cutaway.z'],
  [{ z: 1, nearWalls: 1 }, 'cutaway.nearWalls: it needs an entity'],
  [{ follow: 'nobody' }, 'cutaway.follow: the scene has no entity "nobody"'],
  [{ z: 1, art: 'half' }, 'cutaway.art'],
])('%j is refused', (cutaway, message) => {
  expect(() => parseScene({ version: 1, cutaway }, { file: 'inn.json' })).toThrow(
    new RegExp(`inn.json.*${message}`),
  );
});

test('the thin back of a sofa stays, though the wall behind it drops', () => {
  const { scene } = street();
  const parts = [
    { offset: [0, 0.25, 0], size: [1.5, 0.125, 1.5] },
    { offset: [0, -0.125, 0], size: [1.5, 0.625, 0.5] },
  ] as const;
  const sofa = scene.add({ position: [2, 3.6, 0], parts });
  expect(pick(scene, scene.projection.toScreen([2.5, 3.85, 1.5]))?.entity).toBe(sofa);
});

test('the cap of art with parts has no gap between them', () => {
  const scene = new Scene();
  scene.art.setImage('wall', {
    width: 64,
    height: 96,
    data: new Uint8Array(4 * 64 * 96).fill(255),
  });
  const parts = [-0.25, 0.25].map((x) => ({ offset: [x, 0, 0], size: [0.5, 0.25, 4] }) as const);
  scene.add({ image: 'wall', anchor: [32, 80], parts });
  scene.cutaway = { z: 2, art: 'cut' };
  for (let x = -0.4; x < 0.45; x += 0.05) {
    expect(pick(scene, scene.projection.toScreen([x, 0, 2]))?.point.z).toBeCloseTo(2);
  }
});
