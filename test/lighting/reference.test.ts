// Each expected colour is worked out by hand from docs/light.md.
import { addLight, pick, renderReference, Scene, setFog, setLighting } from 'dimetric/core';
import { expect, test } from 'vitest';
import { boxEntity, image } from '../reference/compare/scenes.js';
import { flippedFloor, jointedWall, torchBearer, upperStorey } from './scenes.js';

/** A level's height in true space, at 64×32. */
const LEVEL = 0.408248;
const GREY = 200;

function yard(): Scene {
  const scene = new Scene({ shade: false });
  scene.terrain.fill({ minX: -8, minY: -8, maxX: 8, maxY: 8 }, { height: 0, color: '#c8c8c8' });
  setLighting(scene, { ambient: '#000000' });
  return scene;
}

function colorAt(scene: Scene, x: number, y: number, z = 0, turn: 0 | 1 = 0): number[] {
  const screen = scene.projection.toScreen(turn ? { x: -y, y: x, z } : { x, y, z });
  const view = { x: screen.x - 0.5, y: screen.y - 0.5, width: 1, height: 1 };
  return [...renderReference(scene, { view, turn }).data.subarray(0, 3)];
}

const redAt = (...place: Parameters<typeof colorAt>) => colorAt(...place)[0];
const solid = (width: number, height: number) =>
  image(width, height, () => [GREY, GREY, GREY, 255]);

test('a torch lights by its falloff and by how squarely the ground faces it', () => {
  const scene = yard();
  addLight(scene, { position: [0, 0, 3 / LEVEL], color: '#ff8000', radius: 10, intensity: 2 });
  // 4 along and 3 down: 5 away, so the falloff is 1/4 and the facing 3/5.
  expect(colorAt(scene, 4, 0)).toEqual([60, 30, 0]);
  expect(colorAt(scene, 4, 0, 0, 1)).toEqual([60, 30, 0]);
});

test('no light passes a wall, even a faded one or one off screen, nor a roof of no thickness', () => {
  const scene = yard();
  addLight(scene, { position: [6, 0, 2], radius: 20, shadows: true });
  const lit = redAt(scene, 0, 0);
  const wall = scene.add(boxEntity('wall', [3, 3.01, -1, 1, 0, 3], '#fff'));
  expect([lit > 0, redAt(scene, 0, 0)]).toEqual([true, 0]);
  scene.fade = { entity: scene.add({ position: [2.5, 0, 0], size: [0.2, 0.2, 1] }) };
  expect(redAt(scene, 0, 0.5)).toBe(0);
  scene.remove(scene.fade.entity);
  wall.castShadow = false;
  expect(redAt(scene, 0, 0)).toBe(lit);

  setLighting(scene, { sun: { toward: [0, 0, 1], shadows: true } });
  scene.add(boxEntity('roof', [-7, -5, -1, 1, 40, 40], '#fff'));
  [...scene.lights.values()][0].remove();
  expect([redAt(scene, -6, 0), redAt(scene, -4, 0)]).toEqual([0, GREY]);
});

test.each([[null], [[0, 0.5, 0.5, 0]]] as const)(
  'a sheer column with solid art on top casts a shadow, with the slope %j',
  (slope) => {
    const scene = yard();
    addLight(scene, { position: [4, 0.5, 2], radius: 20, shadows: true });
    scene.art.setImage('lid', solid(64, 32));
    scene.terrain.set(0, 0, { height: 3, slope, color: '#ffffff20' });
    const lit = redAt(scene, -3, 0.5);
    scene.terrain.set(0, 0, { tile: scene.tiles.add({ image: 'lid' }) });
    expect([lit > 0, redAt(scene, -3, 0.5)]).toEqual([true, 0]);
  },
);

test("a light shines from a wall's face and from inside its parent, but not from under the ground", () => {
  const scene = yard();
  const post = scene.add(boxEntity('post', [-1, 0.3, -1, 1, 0, 4], '#fff'));
  const light = addLight(scene, { position: [0.3, 0, 2], shadows: true });
  expect(redAt(scene, 2, 0)).toBeGreaterThan(20);
  light.position = [0, 0, 2];
  expect(redAt(scene, 2, 0)).toBe(0);
  light.parent = post;
  expect(redAt(scene, 2, 0)).toBeGreaterThan(20);
  scene.terrain.fill({ minX: -3, minY: -3, maxX: 0, maxY: 2 }, { height: 4 });
  expect(redAt(scene, 2, 0)).toBe(0);
});

test.each([
  [1, 0],
  [-1, 1],
  [-1, -1],
])('a card casts its outline from a sun toward (%d, %d)', (x, y) => {
  const scene = yard();
  const run = Math.hypot(x, y);
  setLighting(scene, { sun: { toward: [x, y, run / 2], shadows: true } });
  // Two levels of wall, two of gap, and two of wall.
  scene.art.setImage(
    'post',
    image(20, 96, (_, row) => [GREY, GREY, GREY, row >> 5 === 1 ? 0 : 255]),
  );
  scene.add({ image: 'post', position: [0, 0, 0] });
  const behind = (level: number) =>
    redAt(scene, (-2 * level * LEVEL * x) / run, (-2 * level * LEVEL * y) / run);
  const sunlit = Math.round(GREY / Math.sqrt(5));
  expect([1, 3, 5, 7].map(behind)).toEqual([0, sunlit, 0, sunlit]);
  // It has no normal, so it takes the whole sun, and it does not shadow itself.
  expect(redAt(scene, 0, 0, 1)).toBe(GREY);
});

test('depth-mapped art casts where its map says it is', () => {
  const scene = yard();
  setLighting(scene, { sun: { toward: [0, 0, 1], shadows: true } });
  // A small square at a nearness of 4, so over (2, 2), and 5 levels up.
  const depth = { src: 'depths', range: [4, 4] as const };
  scene.art.setImage('depths', solid(24, 24));
  scene.art.setImage('kite', solid(24, 24), { depth });
  scene.add({ image: 'kite', position: [0, 0, 0], anchor: [12, 12 + 5 * 16 - 4 * 16] });
  expect([redAt(scene, 1.8, 1.8), redAt(scene, 0.8, 0.8), redAt(scene, 2.5, 2.5)]).toEqual([
    0,
    GREY,
    GREY,
  ]);
});

test('a normal map turns its art, and is mirrored with it', () => {
  const scene = yard();
  setLighting(scene, { sun: { toward: [1, -1, 0] } });
  scene.art.setImage(
    'normals',
    image(8, 32, () => [255, 128, 128, 255]),
  );
  scene.art.setImage('fin', solid(8, 32), { normal: 'normals' });
  const fin = scene.add({ image: 'fin', position: [0, 0, 0] });
  expect(redAt(scene, 0, 0, 1)).toBe(GREY);
  fin.flipX = true;
  expect(redAt(scene, 0, 0, 1)).toBe(0);
});

test('a soft edge runs from dark to lit', () => {
  const scene = yard();
  setLighting(scene, { sun: { toward: [0, 0, 1], shadows: true, softness: 0.1 } });
  scene.add(boxEntity('roof', [-6, 0, -6, 6, 10 / LEVEL, 10 / LEVEL], '#fff'));
  const across = [-1.1, -0.4, 0, 0.4, 1.1].map((x) => redAt(scene, x, 0));
  expect([across[0], across[4], new Set(across).size]).toEqual([0, GREY, 5]);
  expect(across).toEqual(across.toSorted((a, b) => a - b));
});

test.each([null, { axis: 'y', index: 'even' }] as const)(
  'fog is that of the cell a pick gives: %j',
  (stagger) => {
    const scene = new Scene({ projection: { tileWidth: 16, stagger } });
    const cells = { minX: 0, minY: 0, maxX: 5, maxY: 5 };
    scene.art.setImage('tall', solid(20, 30));
    scene.terrain.fill(cells, { height: 0 });
    scene.terrain.set(3, 3, { height: 6 });
    scene.addTileLayer().setTile(1, 4, 'tall');
    scene.addTileLayer({ band: 'actor' }).setTile(4, 1, 'tall');
    scene.add({ position: scene.projection.cellToPosition({ x: 2, y: 2 }), size: [1.6, 0.5, 3] });
    const fog = setFog(scene);
    for (let i = 0; i < 49; i++)
      fog.set(i % 7, Math.floor(i / 7), ((i % 7) << 8) + Math.floor(i / 7));
    for (const turn of [0, 3] as const) {
      const { data, view, width } = renderReference(scene, { turn });
      const wrong = Array.from({ length: data.length / 4 }, (_, i) => i).filter((i) => {
        const at = { x: view.x + (i % width) + 0.5, y: view.y + Math.floor(i / width) + 0.5 };
        const cell = pick(scene, at, { turn })?.cell;
        const isFogged = cell && cell.x >= 0 && cell.y >= 0;
        return isFogged && (cell.x !== data[4 * i + 1] || cell.y !== data[4 * i + 2]);
      });
      expect(wrong).toEqual([]);
    }
  },
);

test('smooth fog is half and half on the line between two cells, after light and flash', () => {
  const scene = yard();
  setLighting(scene, { ambient: '#808080' });
  setFog(scene, { smooth: true }).fill({ minX: 0, minY: -2, maxX: 3, maxY: 2 }, '#0000ff');
  expect(colorAt(scene, 0, 0)).toEqual([50, 50, 178]);
  scene.add({ position: [-4, 0, 0], color: '#000000', flash: '#ff000080' });
  expect(colorAt(scene, -4, 0, 1)).toEqual([64, 0, 0]);
});

test('a floor stays level however it is flipped', () => {
  const scene = flippedFloor();
  for (let x = 0; x < 8; x++) expect(redAt(scene, x + 0.25, 0.75), `flips ${x}`).toBe(255);
});

test('a light within a figure lights him, but not the front of the next', () => {
  const scene = torchBearer();
  // About 0.3 from a light that reaches 100.
  expect(redAt(scene, 0.5, 0.5, 0.5)).toBeGreaterThanOrEqual(253);
  expect(redAt(scene, 1.5, 0.5, 0.5)).toBe(0);
  // Held out behind him, it is a light like any other.
  for (const light of scene.lights.values()) light.moveTo(0, 0);
  expect(redAt(scene, 0.5, 0.5, 0.5)).toBe(0);
});

test('a light goes with the storey that is cut away, unless it is carried from below', () => {
  const scene = upperStorey();
  expect(redAt(scene, 0.5, 0.5)).toBe(32);
  scene.cutaway = { z: 1.9, within: { x0: 2, y0: 2, x1: 3, y1: 3 } };
  expect(scene.lights.get('lamp')!.shown).toBe(true);
  scene.cutaway = { z: 1.9 };
  scene.lights.get('lamp')!.parent = scene.add({ position: [2, -2, 0] });
  expect(redAt(scene, 0.5, 0.5)).toBeGreaterThan(100);
});

test("no dark seam shows where a wall's art falls short of its neighbour's", () => {
  const scene = jointedWall();
  // The lamp is square to the joint and 2 away: 255 · 0.98².
  const reds = [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5].map((pixel) => redAt(scene, pixel / 128, 0, 0.5));
  expect(reds).toEqual(Array(6).fill(245));
  expect(redAt(scene, 2, -0.125, 0.5)).toBe(0);
});
