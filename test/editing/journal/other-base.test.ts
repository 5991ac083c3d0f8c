import {
  addLight,
  applyPatch,
  Journal,
  parseScene,
  Scene,
  serializeScene,
  setFog,
} from 'dimetric/core';
import { expect, test } from 'vitest';

const sent = (value) => JSON.parse(JSON.stringify(value));
const saved = (scene) => sent(serializeScene(scene));

/** `first` comes before all else, and so changes every place and every id of a tile. */
function level(first?: (scene: Scene) => unknown): Scene {
  const scene = new Scene();
  first?.(scene);
  scene.addTileLayer({ name: 'ground' }).setTile(0, 0, 'grass.png');
  scene.addTileLayer({ name: 'roads' });
  scene.addObjectLayer({ name: 'things' });
  scene.add({ id: 'hero', data: { keys: ['red'], bag: [{ item: 'rope' }] } });
  for (const id of ['door', 'hall']) addLight(scene, { id, position: [0, 0, 1] });
  setFog(scene);
  return scene;
}

/** The patch of each step, played on a new level. */
function play(...steps: ((scene: Scene, hero: any) => unknown)[]): unknown[] {
  const scene = level();
  const journal = new Journal(scene);
  return steps.map((step) => (step(scene, scene.get('hero')), sent(journal.commit())));
}

function expectRefusal(scene: Scene, patch: unknown, message: string): void {
  const before = saved(scene);
  const lights = [...scene.lights.values()];
  expect(() => applyPatch(scene, patch)).toThrow(message);
  expect(saved(scene)).toEqual(before);
  expect(lights.every((light) => scene.lights.get(light.id) === light)).toBe(true);
}

test('a patch that comes twice doubles nothing', () => {
  const [key, item, layer, light] = play(
    (_, hero) => hero.data.keys.push('blue'),
    (_, hero) => hero.data.bag.push({ item: 'lamp' }),
    (scene) => scene.addTileLayer({ name: 'walls' }),
    (scene) => addLight(scene, { id: 'torch' }),
  );
  const scene = level();
  for (const patch of [key, key, item, layer, light]) applyPatch(scene, patch);
  expect(scene.get('hero')!.data).toEqual({
    keys: ['red', 'blue'],
    bag: [{ item: 'rope' }, { item: 'lamp' }],
  });
  expectRefusal(scene, item, 'patch: change["hero"][0]: the list data.bag is not as it was');
  expectRefusal(scene, layer, 'patch: base.layers["tiles:walls"]: the patch was made for 0');
  expectRefusal(scene, light, 'patch: lights.add[0].id: another light already has the id "torch"');
});

test('after a patch that was missed, the right thing changes or nothing does', () => {
  const [, next, item] = play(
    (scene, hero) => {
      scene.lights.get('door')!.remove();
      scene.removeLayer(scene.layers[0]);
      hero.data.bag.unshift({ item: 'map' });
      scene.fog!.set(-3, 0, 'red');
    },
    (scene) => {
      scene.lights.get('hall')!.radius = 9;
      scene.getLayer('roads')!.opacity = 0.5;
      scene.fog!.set(0, 0, 'blue');
    },
    (_, hero) => (hero.data.bag[0].item = 'torn map'),
  );
  const scene = level();
  applyPatch(scene, next);
  expect([...scene.lights.values()].map(({ radius }) => radius)).toEqual([5, 9]);
  expect(scene.layers.map(({ opacity }) => opacity)).toEqual([1, 0.5, 1]);
  expect([scene.fog!.get(0, 0), scene.fog!.get(-3, 0)]).toEqual(['#0000ff', '#00000000']);
  expectRefusal(scene, item, 'the list data.bag is not as it was');
});

test('a saved game outlives an update of its level', () => {
  const game = (scene: Scene) => {
    scene.getTileLayer('roads')!.setTile(1, 1, 'road.png', { flipY: true });
    scene.getTileLayer('roads')!.setTile(2, 1, 'grass.png');
    scene.terrain.set(0, 0, { height: 1, tile: 'moss.png', cliff: 'grass.png' });
    scene.addTileLayer({ name: 'mine' }).setTile(5, 5, 'road.png');
    scene.add({ id: 'chest', objectLayer: scene.getLayer('things') });
    scene.lights.get('hall')!.radius = 9;
    scene.lights.get('door')!.remove();
    scene.get('hero')!.moveTo(3, 4);
    scene.art.addAtlas('mine.json');
  };
  const update = (scene: Scene) => {
    scene.addTileLayer({ name: 'water' }).setTile(7, 7, 'sea.png');
    scene.terrain.set(8, 8, { height: 0, tile: 'moss.png' });
    addLight(scene, { id: 'moon', position: [0, 0, 9] });
    scene.art.addAtlas('sea.json');
  };
  const [reopened, replayed] = [level(update), level(update)];
  for (const scene of [reopened, replayed]) {
    scene.add({ id: 'staff', parent: 'hero', position: [0.5, 0, 0] });
    scene.add({ id: 'gem', parent: 'staff', position: [0.5, 0, 2] });
    addLight(scene, { id: 'torch', parent: 'gem' });
  }
  applyPatch(reopened, play(game)[0]);
  game(replayed);
  const sorted = (json) => ({ ...json, atlases: json.atlases.toSorted() });
  expect(sorted(saved(reopened))).toEqual(sorted(saved(replayed)));
  expect(reopened.layers.map(({ name }) => name).join()).toBe('water,ground,roads,things,mine');
});

test('what cannot be told apart is refused', () => {
  const scene = level((made) => made.addTileLayer({ name: 'roads' }).setTile(0, 0, 'x.png'));
  const [paint] = play((made) => made.getTileLayer('roads')!.setTile(1, 1, 'road.png'));
  expectRefusal(scene, paint, 'made for 1 of this type and name, and the scene has 2');

  const copy = parseScene(saved(scene));
  const journal = new Journal(scene);
  scene.moveLayer(scene.layers[2], 0);
  const swap = journal.commit();
  applyPatch(copy, swap);
  expectRefusal(copy, swap, 'give each its own name');
});

test.each(['entities', 'lights'])('%s with no ids of their own are not mistaken', (key) => {
  const file = (...xs: number[]) =>
    parseScene({ version: 1, [key]: xs.map((x) => ({ position: [x, 0, 0] })) });
  const scene = file(1, 2);
  const journal = new Journal(scene);
  (scene.entities[0] ?? scene.lights.get('light-1')).color = '#ff0000';
  expectRefusal(file(0, 1, 2), journal.commit(), 'the scene has this generated id at (0, 0, 0)');
});

test('a patch for a cell of fog is small, wherever that lies', () => {
  const scene = new Scene();
  setFog(scene).fill({ minX: 0, minY: 0, maxX: 99, maxY: 99 }, 'black');
  const journal = new Journal(scene);
  scene.fog!.set(-1, 5, 'red');
  expect(journal.commit()).toEqual({ version: 2, fog: [[-1, 5, 1, '#ff0000']] });
});
