import { join } from 'node:path';
import { defineMaterial, parseScene, Scene, serializeScene } from 'dimetric/core';
import { compare, pixelAt, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { dimetric } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';

defineMaterial('painted', {
  uniforms: { paint: '#00ff00', shares: [1, 1, 1] },
  color: 'return vec4(paint.rgb * shares, 1.0);',
});

const fileWith = (material: unknown) => ({
  version: 1,
  shade: false,
  entities: [{ id: 'box', position: [0, 0, 0], color: '#ff0000', material }],
});

test('a file holds a name and values, on an entity, a tile and a layer', () => {
  const scene = new Scene();
  const material = { name: 'painted', paint: '#102030', shares: [1, 0.5, 0] };
  scene.add({ id: 'box', material });
  scene.addTileLayer({ material }).setTile(0, 0, scene.tiles.add({ material }));
  const text = JSON.stringify(serializeScene(scene));
  expect(text).not.toContain('return');
  const again = parseScene(JSON.parse(text));
  const owners = [again.get('box')!, again.layers[0], again.tiles.get(1)!];
  expect(owners.map((owner) => owner.material)).toEqual([material, material, material]);
  expect(again.warnings).toEqual([]);
});

test.each([
  [
    { name: 'swey' },
    /entities\[0\]\.material\.name: expected one of "ripple", "sway", "dissolve", .*"painted".*got "swey"/,
  ],
  [{ name: 'sway', amuont: 1 }, /material\.amuont: no such option; did you mean amount\?/],
  [
    { name: 'sway', color: 'return texel;' },
    /material\.color: no such option; there are name, amount, speed/,
  ],
  [{ name: 'sway', amount: '1' }, /material\.amount: expected a number/],
  [{ name: 'painted', shares: [1, 2] }, /material\.shares: expected a list of 3/],
  [{ name: 'painted', paint: 'greenish' }, /material\.paint: expected/],
  ['sway', /material: expected an object/],
])('%j is refused', (material, message) => {
  expect(() => parseScene(fileWith(material))).toThrow(message);
});

test('a material is a copy, which cannot be changed in place', () => {
  const given = { name: 'sway', amount: 0.1 };
  const tree = new Scene().add({ material: given });
  given.amount = 1;
  expect(() => Object.assign(tree.material!, { amount: 2 })).toThrow(TypeError);
  expect(tree.material).toEqual({ name: 'sway', amount: 0.1 });
});

test.each([
  ['sway', {}, 'is built in'],
  ['bad', { colour: '' }, 'did you mean color?'],
  ['bad', { uniforms: { time: 1 } }, 'uniforms.time: needs a GLSL name'],
  ['bad', { uniforms: { 'a b': 1 } }, 'uniforms.a b: needs a GLSL name'],
  ['bad', { uniforms: { on: true } }, 'uniforms.on: expected a number, a colour'],
  ['bad', { uniforms: { a: [1, 2, 3, 4], b: [1, 2, 3, 4], c: [1, 2, 3, 4], d: 1 } }, 'hold 13'],
  ['bad', { reach: 'amount' }, 'reach: expected a number, or the name of one'],
])('defining %s as %j is refused', (name, options, message) => {
  expect(() => defineMaterial(name, options as never)).toThrow(message);
});

test("a headless picture has the program's materials, unless it is `reference` or says not", async () => {
  const file = fileWith({ name: 'painted', paint: '#00ffff', shares: [1, 0, 1] });
  const colors = [];
  for (const options of [{}, { materials: false }, { mode: 'reference' as const }])
    colors.push(pixelAt(await render(file, options), 32, 24).slice(0, 3));
  expect(colors).toEqual([
    [0, 0, 255],
    [255, 0, 0],
    [255, 0, 0],
  ]);
  const { differentPixels, materialsLeftOut } = await compare(file, { against: 'reference' });
  expect([differentPixels, materialsLeftOut]).toEqual([0, ['painted']]);
});

test('a headless picture of one that does not compile is refused', async () => {
  defineMaterial('unfinished', {
    functions: 'float twice(float x) { return 2 * x; }',
    color: 'return texel;',
  });
  await expect(render(fileWith({ name: 'unfinished' }))).rejects.toThrow(
    'the material "unfinished" does not compile: functions, line 1:',
  );
});

test('`dimetric compare` says that it leaves them out', async () => {
  const file = join(tempFolder({ 'scene.json': fileWith({ name: 'dissolve' }) }), 'scene.json');
  const { stdout } = await dimetric(['compare', file, '--against', 'reference']);
  expect(stdout).toMatch(/: 0 of \d+ pixels differ\nBoth are drawn without materials: dissolve\./);
});
