import { FieldError, parseScene, pick, Projection, renderReference } from 'dimetric/core';
import { Scene, serializeScene } from 'dimetric/core';
import { expect, test, vi } from 'vitest';
import { image } from '../reference/compare/scenes.js';

const reopened = (scene: Scene) => parseScene(JSON.parse(JSON.stringify(serializeScene(scene))));
const nested = (depth: number) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
const block = { minX: 0, minY: 0, maxX: 3, maxY: 3 };

test('a point may be an object or a list, wherever one is taken', () => {
  const scene = new Scene();
  scene.terrain.fill(block, { height: 1 });
  const { point } = pick(scene, [32, 64])!;
  const crate = scene.add({ position: point, anchor: { x: 1, y: 2 } });
  expect([crate.position, crate.anchor].join(' ')).toBe(`${point.x},${point.y},1 1,2`);
  crate.position = { x: 3, y: 2 };
  expect(scene.projection.toScreen(crate.position)).toEqual({ x: 32, y: 64 });
  expect(scene.add({ position: crate }).position).toEqual([3, 2, 1]);

  const projection = new Projection({ stagger: { axis: 'y', index: 'odd' } });
  const calls = 'toScreen toGrid toCell gridToCell cellToGrid cellToPosition withinCell neighbors';
  for (const call of [...calls.split(' '), 'toWorld', 'fromWorld']) {
    const given = projection[call]({ x: 7, y: 3, z: 2 });
    expect(JSON.stringify(given)).not.toContain('null');
    expect(projection[call]([7, 3, 2]), call).toEqual(given);
  }
});

test.each<[string, (scene: any) => unknown]>([
  ['colour: no such option; did you mean color?', (s) => s.terrain.set(0, 0, { colour: 'red' })],
  ['heigth: no such option; did you mean height?', (s) => s.terrain.fill(block, { heigth: 1 })],
  ['postion: no such option; did you mean position?', (s) => s.add({ postion: [1, 1] })],
  [
    'flipx: no such option; did you mean flipX?',
    (s) => s.layers[0].setTile(0, 0, 'a', { flipx: 1 }),
  ],
  [
    'ancor: no such option; did you mean anchor?',
    (s) => s.art.setFrame('f', { image: 'a', ancor: [] }),
  ],
  ['cutaway.withn: no such option', (s) => (s.cutaway = { z: 1, withn: {} })],
  ['tile_width: no such option', () => new Scene({ projection: { tile_width: 8 } as never })],
  ['ignor: no such option', (s) => pick(s, [0, 0], { ignor: [] } as never)],
  ['range.minX: ', (s) => s.terrain.fill({ ...block, minX: NaN }, { height: 1 })],
  ['range.maxY: ', (s) => s.layers[0].fill({ ...block, maxY: undefined }, 'a')],
  ['range: holds', (s) => s.terrain.fill({ ...block, maxX: 2e5, maxY: 2e5 }, { height: 1 })],
  ['region.x1: ', (s) => s.entitiesIn({ x0: 0, y0: 0, x1: NaN, y1: 1 })],
  ['position[2]: ', (s) => s.get('hero').moveTo(1, 1, null)],
  ['position.y: ', (s) => s.add({ position: { x: 1 } })],
  ['position: its child "hat"', (s) => s.get('hero').set({ position: [0, 0, 1024], tint: 'red' })],
  ['data: nested', (s) => s.add({ data: nested(300) })],
  ['data: nested', (s) => s.terrain.set(0, 0, { data: nested(300), tile: 'a' })],
  ['data: nested', (s) => (s.data = nested(300))],
  ['parallaxOrigin.x: ', (s) => (s.parallaxOrigin.x = NaN)],
  ['fade.entity: expected an entity', (s) => (s.fade = { entity: 'hero' })],
  ['fade.entity: "entity-1" is in another scene', (s) => (s.fade = { entity: new Scene().add() })],
  ['opacity: ', (s) => (s.get('hero').opacity = 50)],
  ['scale: ', (s) => (s.get('hero').scale = -1)],
  ['tint: ', (s) => (s.get('hero').tint = 'rgb(1 2)')],
  ['x: ', (s) => s.layers[0].setTile(0.5, 0, 'a')],
  ['cliff: ', (s) => s.terrain.set(0, 0, { tile: 'a', cliff: 9 })],
])('a slip is refused at the call, and leaves nothing behind: %s', (message, call) => {
  const scene = new Scene();
  scene.addTileLayer();
  scene.add({ id: 'hat', position: [0, 0, 1], parent: scene.add({ id: 'hero' }) });
  const before = serializeScene(scene);
  expect(() => call(scene)).toThrow(message);
  expect(() => call(scene)).toThrow(FieldError);
  expect(serializeScene(scene)).toEqual(before);
});

test("a program's own keys on an options object are ignored", () => {
  const scene = new Scene({ shade: false, name: 'level' } as never);
  scene.terrain.set(0, 0, { x: 0, y: 0, height: 2, title: 'Hall', weight: 3 } as never);
  expect(scene.terrain.heightAt(0, 0)).toBe(2);
});

test.each([
  [0xff0000, '#ff0000'],
  [0, '#000000'],
  ['rgb(255 0 0)', '#ff0000'],
  ['RGBA(0, 128, 255, 0.5)', '#0080ff80'],
  ['rgb(100% 50% 0% / 20%)', '#ff800033'],
  ['hsl(120, 100%, 25%)', '#008000'],
  ['hsl(-60deg 100% 50%)', '#ff00ff'],
  ['hsla(210, 50%, 40%, 1)', '#336699'],
])('the colour %s is %s', (color, hex) => {
  const scene = new Scene({ background: color });
  const crate = scene.add({ color });
  crate.tint = color;
  scene.terrain.set(0, 0, { height: 0, color });
  const saved = reopened(scene);
  const { color: own, tint } = saved.entities[0];
  expect([saved.background, own, tint, saved.terrain.get(0, 0).color]).toEqual(Array(4).fill(hex));
});

test('a tween may overshoot, and art at scale 0 covers nothing', () => {
  const scene = new Scene();
  scene.art.setImage(
    'dot',
    image(8, 8, () => [255, 0, 0, 255]),
  );
  const dot = scene.add({ image: 'dot', opacity: 1.0000001, anchor: 'footprint', outline: 'red' });
  const view = { x: -16, y: -16, width: 32, height: 32 };
  const shows = () => renderReference(reopened(scene), { view }).data.some(Boolean);
  expect([dot.opacity, shows()]).toEqual([1, true]);
  for (const scale of [0, -0.1, [0, 1] as const]) {
    dot.scale = scale;
    expect(shows()).toBe(false);
  }
});

test('undefined clears the fade and the cut-away, as does a fade on a removed entity', () => {
  const scene = new Scene();
  const hero = scene.add();
  Object.assign(scene, { fade: { entity: hero }, cutaway: { z: 1 } });
  Object.assign(scene, { fade: undefined, cutaway: undefined });
  expect([scene.fade, scene.cutaway]).toEqual([null, null]);
  scene.remove(hero);
  scene.fade = { entity: hero };
  expect([scene.fade, reopened(scene).fade]).toEqual([null, null]);
});

test.each([2000, 8191, -249_999])('a terrain of the cells 0 and %i is a small save', (far) => {
  const scene = new Scene();
  scene.terrain.set(0, 0, { height: 1, color: '#ff0000' });
  scene.terrain.set(far, far, { height: 2, cost: 3, blocked: true });
  expect(JSON.stringify(serializeScene(scene)).length).toBeLessThan(400);
  const { terrain } = reopened(scene);
  for (const at of [0, 1, far]) expect(terrain.get(at, at)).toEqual(scene.terrain.get(at, at));
});

test('a short file of far-apart cells cannot take memory without end', () => {
  const blocked = Array.from({ length: 80_001 }, (_, i) => [
    32 * (i % 300),
    32 * Math.floor(i / 300),
  ]);
  expect(() => parseScene({ version: 1, terrain: { blocked } })).toThrow(
    'terrain.blocked[80000]: ',
  );
});

test('children keep their order, whichever of them leave', () => {
  const scene = new Scene();
  const parent = scene.add();
  const children = Array.from({ length: 40_000 }, () => scene.add({ parent }));
  for (let i = 1; i < children.length; i += 2) scene.remove(children[i]);
  children[2].parent = null;
  children[2].parent = parent;
  const { length } = parent.children;
  const places = [0, 1, length - 1].map((i) => children.indexOf(parent.children[i]));
  expect([length, ...places]).toEqual([20_000, 0, 4, 2]);
  while (parent.children.length > 0) scene.remove(parent.children[0]);
  expect(scene.entities).toHaveLength(1);
});

test('a save says, once, that it embeds a canvas', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const scene = new Scene();
  const pixels = image(30, 25, () => [0, 0, 0, 255]);
  const canvas = { width: 30, height: 25, getContext: () => ({ getImageData: () => pixels }) };
  scene.art.setImage('named', canvas, { src: 'named.png' });
  scene.art.setImage('drawn', canvas);
  serializeScene(scene, { embedImages: true });
  expect(scene.warnings).toEqual([]);
  serializeScene(scene);
  serializeScene(scene);
  expect(scene.warnings).toEqual([
    expect.stringContaining('a save embeds 4 kB of pixels, from the canvas "drawn";'),
  ]);
  expect(warn).toHaveBeenCalledTimes(1);
  warn.mockRestore();
});
