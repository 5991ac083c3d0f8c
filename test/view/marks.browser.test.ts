import {
  pickBy,
  Labels,
  Minimap,
  Overlays,
  serializeScene,
  syncEntities,
  type IsoView,
} from 'dimetric';
import { describe, expect, test } from 'vitest';
import { countColor, mountView, readCanvas, rgbAt, snapshot } from '../support/canvas.js';
import { BLUE, GREEN, RED, yard } from './yard.js';

const open = () => mountView({ scene: yard(), manual: true, zoom: 1, center: { x: 3, y: 3 } });
const blue = { color: '#0000ff' };

function seenAt(view: IsoView, x: number, y: number, z = 0) {
  const point = view.camera.gridToViewport({ x, y, z });
  return rgbAt(snapshot(view), point.x, point.y);
}

describe('overlays', () => {
  test('colour a whole cell, follow its height, and go when removed', () => {
    const view = open();
    const overlays = new Overlays(view);
    const overlay = overlays.cells([{ x: 5, y: 2 }], blue);
    expect(countColor(snapshot(view), BLUE)).toBe((64 * 32) / 2);
    view.scene.terrain.set(5, 2, { height: 2 });
    expect([seenAt(view, 5.5, 2.5, 2), seenAt(view, 5.5, 2.5)]).toEqual([BLUE, GREEN]);
    overlay.remove();
    expect(countColor(snapshot(view), BLUE)).toBe(0);
  });

  test('are hidden by what is in front, unless they are on top', () => {
    const view = open();
    const overlays = new Overlays(view);
    overlays.cells([{ x: 1, y: 1 }], blue);
    expect(seenAt(view, 1.5, 1.5)).toEqual(RED);
    overlays.cells([{ x: 1, y: 1 }], { ...blue, onTop: true });
    expect(seenAt(view, 1.5, 1.5)).toEqual(BLUE);
  });

  test('trace borders, routes and the grid', () => {
    const view = open();
    const overlays = new Overlays(view);
    const cells = [4, 5].map((x) => ({ x, y: 3 }));
    const style = { ...blue, width: 0.25 };
    overlays.border(cells, style);
    expect([seenAt(view, 4.1, 3.5), seenAt(view, 5, 3.5)]).toEqual([BLUE, GREEN]);
    overlays.clear();
    overlays.route(cells, style);
    expect([seenAt(view, 4.5, 3.5), seenAt(view, 4.5, 3.1)]).toEqual([BLUE, GREEN]);
    overlays.clear();
    overlays.grid(style);
    expect([seenAt(view, 5.04, 3.5), seenAt(view, 4.5, 3.5)]).toEqual([BLUE, GREEN]);
  });

  test('keep the grid on the floors as they come, go and rise', () => {
    const view = open();
    const { terrain } = view.scene;
    terrain.set(5, 1, { height: null });
    new Overlays(view).grid({ ...blue, width: 0.25 });
    view.render();
    // The number of cells stays the same.
    terrain.set(5, 1, { height: 0 });
    terrain.set(1, 5, { height: null });
    expect([seenAt(view, 5.1, 1.5), seenAt(view, 1.1, 5.5)]).toEqual([BLUE, [0, 0, 0]]);
    terrain.set(4, 4, { height: 1 });
    view.scene.add({ position: [-0.5, 3.5, 0], size: [1, 1, 1], color: 'red', walkable: true });
    expect([seenAt(view, 4.1, 4.5, 1), seenAt(view, -0.9, 3.5, 1)]).toEqual([BLUE, BLUE]);
  });

  test('are never picked, listed or saved', () => {
    const view = open();
    const overlays = new Overlays(view);
    const saved = serializeScene(view.scene);
    overlays.cells([{ x: 5, y: 2 }], blue);
    view.render();
    for (const method of ['analytic', 'raycast', 'id'] as const) {
      const hit = pickBy(method, view, view.camera.gridToViewport({ x: 5.5, y: 2.5 }));
      expect(hit?.kind).toBe('terrain');
    }
    expect(view.scene.entities).toHaveLength(1);
    expect(serializeScene(view.scene)).toEqual(saved);
  });
});

test('a label is text, and stays on its grid point', () => {
  const view = open();
  const { element } = new Labels(view).add('<i>x</i>', { x: 4, y: 3, z: 1 });
  view.rig.panBy(10, 0);
  view.render();
  const { left, width, bottom } = element.getBoundingClientRect();
  expect([left + width / 2, bottom]).toEqual([expect.closeTo(160 + 32 - 10, 0), 120]);
  expect([element.textContent, element.childElementCount]).toEqual(['<i>x</i>', 0]);
});

test("a minimap shows the map in its own colours, and the viewport's rectangle", () => {
  const view = open();
  view.scene.terrain.fill({ minX: 7, minY: 6, maxX: 9, maxY: 9 }, { height: 2, color: 'tan' });
  const sea = Uint8Array.from({ length: 4 * 64 * 32 }, (_, i) => [...BLUE, 255][i % 4]);
  view.scene.art.setImage('sea', { width: 64, height: 32, data: sea });
  view.scene.addTileLayer().setTile(1, 8, view.scene.tiles.add({ image: 'sea' }));
  view.rig.centerOn({ x: 5, y: 5 });
  const canvas = Object.assign(document.createElement('canvas'), { width: 160, height: 80 });
  const minimap = new Minimap(canvas, view);
  const picture = readCanvas(canvas);
  minimap.dispose();
  const colors = [rgbAt(picture, 80, 60), rgbAt(picture, 100, 35), rgbAt(picture, 24, 40)];
  expect(colors).toEqual([[210, 180, 140], GREEN, BLUE]);
  for (const x of [40, 120]) expect(rgbAt(picture, x, 40)).toEqual([255, 255, 255]);
});

describe('sync', () => {
  test('adds, changes and removes by id, and leaves the rest and the camera', () => {
    const view = open();
    syncEntities(view, [{ id: 'a', position: [1, 1, 0], opacity: 0.5 }, { id: 'b' }]);
    const a = view.scene.get('a')!;
    syncEntities(view, [{ id: 'a', position: [4, 1, 0], color: 'blue' }, { id: 'c' }]);
    expect(view.scene.entities.map(({ id }) => id)).toEqual(['crate', 'a', 'c']);
    expect([a.x, a.color, a.opacity, view.camera.center]).toEqual([4, 'blue', 1, { x: 0, y: 96 }]);
  });

  test('glides at an even speed', () => {
    const view = open();
    syncEntities(view, [{ id: 'a', position: [1, 1, 0] }]);
    syncEntities(view, [{ id: 'a', position: [5, 3, 0] }], { glide: 2 });
    view.step(0.5);
    expect(view.scene.get('a')!.position).toEqual([2, 1.5, 0]);
    view.step(5);
    expect(view.scene.get('a')!.position).toEqual([5, 3, 0]);
  });

  test('follows a list that is changed in place, or put in another order', () => {
    const view = open();
    const position: [number, number] = [1, 1];
    const size: [number, number, number] = [1, 1, 1];
    const state = { id: 'a', position, size, opacity: 0.5 };
    const list = [state, { id: 'b' }, { id: 'c' }];
    syncEntities(view, list);
    [position[0], size[2], state.opacity] = [3, 4, 0.25];
    syncEntities(view, list);
    const a = view.scene.get('a')!;
    expect([a.x, a.size, a.opacity]).toEqual([3, [1, 1, 4], 0.25]);
    syncEntities(view, [{ id: 'c' }, { id: 'a', size }]);
    expect(view.scene.entities.map(({ id }) => id)).toEqual(['crate', 'a', 'c']);
    expect([view.scene.get('a') === a, a.opacity]).toEqual([true, 1]);
  });

  test('puts back what was moved or removed behind its back', () => {
    const view = open();
    const list = [
      { id: 'a', position: [1, 1] },
      { id: 'b', opacity: 0.5 },
    ] as const;
    syncEntities(view, list);
    view.scene.get('a')!.x = 5;
    view.scene.remove('b');
    syncEntities(view, list);
    expect([view.scene.get('a')!.x, view.scene.get('b')!.opacity]).toEqual([1, 0.5]);
  });

  test('refuses an id that is listed twice, and goes on from the last good list', () => {
    const view = open();
    const [a, b] = [{ id: 'a' }, { id: 'b' }];
    syncEntities(view, [a, b]);
    expect(() => syncEntities(view, [a, b, a])).toThrow('entities[2].id');
    expect(() => syncEntities(view, [{ id: 'c' }, { id: 'c' }])).toThrow('entities[1].id');
    syncEntities(view, [b]);
    expect(view.scene.entities.map(({ id }) => id)).toEqual(['crate', 'b']);
  });

  test('changes nothing if an item is bad', () => {
    const view = open();
    expect(() => syncEntities(view, [{ id: 'a' }, { id: 'b', opacity: 7 }])).toThrow(
      'entities[1].opacity',
    );
    expect(view.scene.entities).toHaveLength(1);
  });
});
