import { Ajv } from 'ajv';
import { parseScene, pick, Scene, serializeScene } from 'dimetric/core';
import { expect, test } from 'vitest';
import schema from '../../docs/scene.schema.json';
import { addLight, setFog, setLighting } from '../../src/scene/light/index.js';

const saved = (scene) => JSON.parse(JSON.stringify(serializeScene(scene)));

const FILE = {
  lighting: {
    ambient: '#303848',
    sun: { toward: [1, 0.3, 1], color: '#ffe8c0', shadows: true, softness: 0.02, note: 1 },
  },
  lights: [
    { id: 'torch', position: [4.5, 2.5, 2], color: '#ffb060', radius: 4, shadows: true, note: 2 },
    { id: 'lamp', position: [1.1, 0.7, 1], parent: 'hero', intensity: 2, visible: false },
  ],
  fog: {
    origin: [-1, 2],
    colors: [
      ['#00000000', '#000000a0'],
      [null, '#000000'],
    ],
    outside: '#000000',
    smooth: true,
    note: 3,
  },
};

test('light and fog are saved as they were read, unknown keys included', () => {
  const file = { version: 1, entities: [{ id: 'hero', position: [0.3, 0.9, 0] }], ...FILE };
  const scene = parseScene(file);
  const { lighting, lights, fog } = saved(scene);
  expect({ lighting, lights, fog }).toEqual(FILE);
  expect(scene.warnings).toHaveLength(3);
  expect(new Ajv({ allowUnionTypes: true, strictTuples: false }).validate(schema, file)).toBe(true);
  expect([scene.fog!.get(0, 2), scene.fog!.get(-1, 3)]).toEqual(['#000000a0', '#000000']);
});

test.for([
  [{ lighting: { sun: {} } }, 'lighting.sun.toward: expected'],
  [{ lighting: { sun: { toward: [0, 0, 0] } } }, 'lighting.sun.toward: expected a direction'],
  [{ lights: [{ position: [0, 0, 1], radius: 0 }] }, 'lights[0].radius: expected'],
  [{ lights: [{ parent: 'nobody' }] }, 'lights[0].parent: the scene has no entity "nobody"'],
  [{ lights: [{ radius: 2 }] }, 'lights[0].position: a light needs'],
  [{ lights: ['a', 'a'].map((id) => ({ id, position: [0, 0] })) }, 'lights[1].id: another'],
  [{ fog: { colors: [['#000', 'blck']] } }, 'fog.colors[0][1]: expected a colour'],
  [{ fog: { patches: [{ origin: [250_000, 0], colors: [['red', 'red']] }] } }, 'colors[0][1]'],
] as const)('a bad file is refused by its place: %j', ([keys, message]) => {
  expect(() => parseScene({ version: 1, ...keys })).toThrow(message);
});

test('a change of the sun leaves the ambient light, and a slip changes nothing', () => {
  const scene = new Scene();
  setLighting(scene, { ambient: 0x102030 });
  setLighting(scene, { sun: { toward: { x: 1, y: 0, z: 1 } } });
  expect(() => setLighting(scene, { ambeint: 'red' } as object)).toThrow('did you mean ambient');
  expect(saved(scene).lighting).toEqual({ ambient: '#102030', sun: { toward: [1, 0, 1] } });
  setLighting(scene, null);
  expect(scene.lighting).toBeNull();
});

test('a light moves, hides and goes with its parent', () => {
  const scene = new Scene();
  const hero = scene.add({ position: [2, 3, 0] });
  const torch = addLight(scene, { id: 'torch', parent: hero });
  hero.moveTo(4, 1, 2);
  expect(torch.position).toEqual([4, 1, 3]);
  torch.position = [4.5, 1];
  hero.x = 5;
  expect(torch.position).toEqual([5.5, 1, 3]);
  hero.visible = false;
  expect(torch.shown).toBe(false);
  scene.remove(hero);
  expect(scene.lights.size).toBe(0);
});

test('fog keeps its cells as it grows, and takes them from a typed array', () => {
  const fog = setFog(new Scene(), { outside: 'black' });
  const range = { minX: 0, minY: 0, maxX: 1, maxY: 1 };
  fog.setCells(range, Uint8Array.of(0, 1, 2, 1), ['transparent', '#00000080', null]);
  fog.setCells({ minX: -300, minY: 90, maxX: -300, maxY: 90 }, Uint32Array.of(0xff000040));
  const read = () => [fog.get(0, 0), fog.get(1, 0), fog.get(0, 1), fog.get(-300, 90)];
  expect(read()).toEqual(['#00000000', '#00000080', '#000000', '#ff000040']);
  expect(() => fog.setCells(range, [1, 1, 1, 2], ['red', 'blue'])).toThrow('values[3]');
  expect(() => fog.setCells(range, [1])).toThrow('values: expected 4 numbers');
  const vast = { minX: 0, minY: 0, maxX: 5000, maxY: 5000 };
  expect(() => fog.fill(vast, 'red')).toThrow('the limit is 4096×4096');
  expect(read()).toEqual(['#00000000', '#00000080', '#000000', '#ff000040']);
});

test('fog that hides takes entities from picks, but for those that stay', () => {
  const scene = new Scene();
  const orc = scene.add({ position: [0.5, 0.5, 0] });
  const idAt = () => pick(scene, { x: 0, y: 0.5 })?.entity?.id;
  const fog = setFog(scene, { outside: '#000000a0', hides: true });
  expect([orc.shown, idAt()]).toEqual([false, undefined]);
  fog.set(0, 0, '#00000040');
  expect(idAt()).toBe(orc.id);
  fog.set(0, 0, null);
  orc.hideInFog = false;
  expect(idAt()).toBe(orc.id);
});
