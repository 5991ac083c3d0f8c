import { expect, test } from 'vitest';
import { layer, open, properties, TILESETS, tmx } from './small-maps.js';

const point = (id, inner, header = '') =>
  `<object id="${id}" x="24" y="8" ${header}>${properties(inner)}<point/></object>`;

test("a map's properties give its ambient colour and its sun", async () => {
  const own = { ambient: '#ff303848', sun: '1, 0.3, 1', sunColor: '#ffe8c0', sunShadows: true };
  expect((await open(tmx(properties(own)))).lighting).toEqual({
    ambient: '#303848',
    sun: { toward: [1, 0.3, 1], color: '#ffe8c0', intensity: 1, shadows: true, softness: 0 },
  });
  expect((await open(tmx(properties(own)), { lights: false })).lighting).toBeNull();
});

test('a point is a light by its property or its class, and hangs above its place', async () => {
  const points = [
    point(1, { light: '#ffffb060', radius: 3, shadows: true }),
    point(2, { color: '#0000ff', intensity: 2, lightHeight: 4 }, 'type="Light" visible="0"'),
    point(3, { radius: 3 }),
  ];
  const { lights } = await open(tmx(`<objectgroup>${points.join('')}</objectgroup>`));
  expect([...lights.values()]).toMatchObject([
    { id: 'object-1', position: [1.5, 0.5, 1], color: '#ffb060', radius: 3, shadows: true },
    { id: 'object-2', position: [1.5, 0.5, 4], color: '#0000ff', intensity: 2, visible: false },
  ]);
});

test('a tile with a light has one wherever it is painted or placed', async () => {
  const tileset = `<tileset firstgid="1" tilewidth="16" tileheight="32"><image source="art/posts.png"/>
    <tile id="0">${properties({ light: true, lit: false, castShadow: false })}</tile></tileset>`;
  const objects = '<objectgroup><object id="5" gid="1" x="48" y="16"/></objectgroup>';
  const scene = await open(tmx(tileset + layer('L', [[2, 1]]) + objects));
  scene.get('object-5').moveTo(7, 7);
  const places = Array.from(scene.lights.values(), ({ position }) => position);
  expect(places).toEqual([
    [1.5, 0.5, 1],
    [7, 7, 1],
  ]);
  const unlit = { lit: false, castShadow: false };
  expect([scene.tiles.get(1), scene.get('object-5')]).toMatchObject([unlit, unlit]);
});

test('a layer has its blend mode, and opts out of light, also through its group', async () => {
  const group = `<group mode="add">${properties({ lit: false })}${layer('A', [[1]])}
    ${layer('B', [[1]], { mode: 'color-dodge' }, properties({ castShadow: false }))}</group>`;
  const scene = await open(
    tmx(TILESETS + group + layer('C', [[1]], {}, properties({ blend: 'multiply' }))),
  );
  expect(scene.layers).toMatchObject([
    { blend: 'add', lit: false, castShadow: true },
    { blend: 'color-dodge', lit: false, castShadow: false },
    { blend: 'multiply', lit: true },
  ]);
  expect(scene.warnings).toEqual([]);
});

test('a property that means something else is a warning', async () => {
  const objects = `<objectgroup>${point(1, { light: true, radius: 300 })}</objectgroup>`;
  const scene = await open(tmx(properties({ ambient: 'birds.ogg' }) + objects));
  expect([scene.lighting, scene.lights.size]).toEqual([null, 0]);
  expect(scene.warnings).toEqual([
    expect.stringMatching(/^ambient: expected #RRGGBB/),
    expect.stringMatching(/^object 1: radius: /),
  ]);
});
