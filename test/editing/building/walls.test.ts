import { addDoor, addFloor, addWalls, addWindow, applyPatch, Journal } from 'dimetric/core';
import { parseScene, removeFloor, removeUnusedImages, removeWalls } from 'dimetric/core';
import { Scene, serializeScene, wallAt } from 'dimetric/core';
import { expect, test } from 'vitest';

// prettier-ignore
const OUTLINE = [[2, 2], [6, 2], [6, 5], [2, 5], [2, 2]];
const FRONT = { x: 3, y: 4, side: '+y' } as const;

const count = (scene: Scene, structure: string) =>
  scene.entities.filter((one) => one.structure === structure).length;

const isFilled = (scene: Scene, x: number, y: number, z: number) =>
  scene.entitiesIn({ x0: x, y0: y, z0: z, x1: x + 1e-3, y1: y + 1e-3, z1: z + 1e-3 }).length > 0;

/** As an imported pack has them: against one edge of a cell, with a narrow door. */
function withArt(): Scene {
  const scene = new Scene();
  const pixels = { width: 1, height: 1, data: new Uint8ClampedArray([9, 9, 9, 255]) };
  for (const name of ['wall', 'shut', 'ajar', 'spare']) scene.art.setImage(name, pixels);
  const shape = { size: [0.25, 1, 2], offset: [-0.375, 0, 0], solid: true } as const;
  scene.art.setShape('wall', shape);
  scene.art.setShape('shut', shape);
  const jamb = (y: number) => ({ offset: [-0.375, y, 0], size: [0.25, 0.375, 2] }) as const;
  scene.art.setShape('ajar', { parts: [jamb(-0.3125), jamb(0.3125)], solid: true });
  return scene;
}

test.each([
  ['plain', { thickness: 0.25, height: 2 }],
  ['with shaped art', { image: 'wall' }],
  ['with bare art', { image: 'spare', thickness: 0.25, height: 2 }],
])('walls fill exactly the band round their line, %s', (_, options) => {
  const scene = withArt();
  expect(addWalls(scene, OUTLINE, { ...options, z: 3 })).toHaveLength(14);
  for (let y = 1.53; y < 5.5; y += 0.125) {
    for (let x = 1.53; x < 6.5; x += 0.125) {
      const outside = Math.max(2 - x, x - 6, 2 - y, y - 5);
      expect(isFilled(scene, x, y, 4.9), `${x}, ${y}`).toBe(Math.abs(outside) < 0.125);
    }
  }
  expect([2.9, 3, 5].map((z) => isFilled(scene, 3, 2, z))).toEqual([false, true, false]);
});

test('only a bend has a corner piece, whatever the order of edits', () => {
  const scene = new Scene();
  addWalls(scene, OUTLINE);
  expect(count(scene, 'corner')).toBe(4);
  addWalls(scene, OUTLINE.slice(0, 2).with(0, [8, 2]));
  expect(count(scene, 'corner')).toBe(3);
  expect(removeWalls(scene, OUTLINE.slice(0, 2))).toHaveLength(4);
  expect([count(scene, 'wall'), count(scene, 'corner')]).toEqual([12, 3]);
  expect(isFilled(scene, 5.95, 1.95, 1)).toBe(true);
  expect(isFilled(scene, 1.95, 1.95, 1)).toBe(false);
});

test('an opening takes the place and the look of its wall, and new walls leave it', () => {
  const scene = new Scene();
  addWalls(scene, OUTLINE, { height: 3, thickness: 0.25, color: '#123456' });
  addWalls(scene, OUTLINE, { z: 3 });
  const door = addDoor(scene, FRONT);
  const window = addWindow(scene, { ...FRONT, z: 3 });
  expect(door.getBox()).toEqual({ x0: 3, x1: 4, y0: 4.875, y1: 5.125, z0: 0, z1: 3 });
  expect(door.color).toBe('#123456');
  door.open = true;
  addWalls(scene, OUTLINE);
  expect(count(scene, 'wall')).toBe(26);
  expect(wallAt(scene, { x: 3, y: 5, side: '-y' })).toBe(door);
  expect(wallAt(scene, { ...FRONT, z: 3 })).toBe(window);
  expect(wallAt(scene, { ...FRONT, side: '+x' })).toBeNull();
});

test.each([{}, { image: 'shut', openImage: 'ajar' }])(
  'an open door leaves half a cell, and is saved, sent and undone: %o',
  (options) => {
    const scene = withArt();
    const copy = withArt();
    const journal = new Journal(scene);
    const isShut = (one: Scene) => [3.26, 3.5, 3.73].map((x) => isFilled(one, x, 5, 0.5));
    addWalls(scene, OUTLINE, { image: 'wall' });
    const door = addDoor(scene, FRONT, { ...options, id: 'door' });
    applyPatch(copy, journal.commit());
    door.open = true;
    applyPatch(copy, journal.commit());
    const loaded = parseScene(JSON.parse(JSON.stringify(serializeScene(scene))));
    for (const one of [scene, copy, loaded]) expect(isShut(one)).toEqual([false, false, false]);
    loaded.get('door')!.open = false;
    applyPatch(copy, journal.undo());
    for (const one of [scene, copy, loaded]) expect(isShut(one)).toEqual([true, true, true]);
    expect(door.open).toBe(false);
    journal.undo();
    expect(scene.entities).toEqual([]);
  },
);

test('the image that a door is not showing is in use', () => {
  const scene = withArt();
  const door = addDoor(scene, FRONT, { image: 'shut', openImage: 'ajar' });
  expect(removeUnusedImages(scene)).toEqual(['wall', 'spare']);
  door.open = true;
  expect(removeUnusedImages(scene)).toEqual([]);
  scene.remove(door);
  expect(removeUnusedImages(scene)).toEqual(['shut', 'ajar']);
});

test('a floor covers the cells within an outline, once', () => {
  const scene = new Scene();
  // prettier-ignore
  const bent = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 2], [0, 2]];
  addFloor(scene, bent, { z: 4 });
  const cells = addFloor(scene, bent, { z: 4 }).map(({ x, y }) => `${x} ${y}`);
  expect(cells).toEqual(['0.5 0.5', '1.5 0.5', '2.5 0.5', '0.5 1.5']);
  expect(scene.entities.map((one) => one.getBox().z1)).toEqual([4, 4, 4, 4]);
  expect(removeFloor(scene, bent)).toEqual([]);
  expect(removeFloor(scene, bent, { z: 4 })).toHaveLength(4);
});

test('bad input is refused by name, and changes nothing', () => {
  const scene = new Scene();
  addWalls(scene, OUTLINE);
  const before = serializeScene(scene);
  const wallsTo = (x: number, y: number) => () => addWalls(scene, [...OUTLINE, [x, y]]);
  expect(wallsTo(3, 3)).toThrow('points[5]: (2, 2) to (3, 3) runs along neither x nor y');
  expect(wallsTo(2, 2.5)).toThrow('points[5]: expected a corner of a cell');
  expect(wallsTo(2, 100_000)).toThrow('more than 65536 cells long');
  expect(() => addWalls(scene, OUTLINE, { heigth: 2 } as never)).toThrow('height');
  expect(() => addDoor(scene, { ...FRONT, side: 'north' as never })).toThrow('side');
  expect(() => addDoor(scene, FRONT, { id: scene.entities[0].id })).toThrow('already has');
  expect(serializeScene(scene)).toEqual(before);
});
