import { pick, pickAll, pickRect, Scene } from 'dimetric/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ChunkGrid } from '../../../src/scene/cells/chunk-grid.js';
import { EVERYWHERE } from '../../../src/math/shapes.js';
import { CellWalk } from '../../../src/geometry/pieces/cell-walk.js';
import { PieceSource } from '../../../src/geometry/pieces/piece-source.js';
import { StaleAreas } from '../../../src/geometry/pieces/stale-areas.js';
import { ACTOR, GROUND } from '../../../src/geometry/surface/bands.js';
import { image } from '../../reference/compare/scenes.js';

const block = (width = 64, height = 32) => image(width, height, () => [200, 0, 0, 255]);

function town() {
  const scene = new Scene();
  for (const name of ['grass', 'wall', 'hero']) scene.art.setImage(name, block(64, 64));
  const all = { minX: 0, minY: 0, maxX: 19, maxY: 19 };
  scene.terrain.fill(all, { height: 0 });
  scene.addTileLayer().fill(all, 'grass');
  const walls = scene.addTileLayer({ band: 'actor' });
  walls.fill({ minX: 0, minY: 6, maxX: 19, maxY: 6 }, 'wall');
  const hero = scene.add({ position: [5.5, 5.9, 0], image: 'hero' });
  return { scene, walls, hero };
}

test('a walk gives the cells in an area, from back to front, at any turn', () => {
  const cell = fc.tuple(fc.integer({ min: -70, max: 70 }), fc.integer({ min: -70, max: 70 }));
  const edge = fc.integer({ min: -2500, max: 2500 });
  const cells = fc.uniqueArray(cell, { selector: String, maxLength: 300, size: 'max' });
  const property = fc.property(
    fc.tuple(cells, fc.constantFrom(1, 3001), fc.nat(3), fc.tuple(edge, edge, edge, edge)),
    ([near, spread, turn, [a, b, c, d]]) => {
      const grid = new ChunkGrid(Uint8Array);
      const filled = near.map(([x, y]) => [x * spread, y * spread]);
      for (const [x, y] of filled) grid.set(x, y, 1);
      const [left, right] = [Math.min(a, b) * spread, Math.max(a, b) * spread];
      const [top, bottom] = [Math.min(c, d) * spread, Math.max(c, d) * spread];
      const vertexOf = ([x, y]: number[]) => {
        for (let i = 0; i < turn; i++) [x, y] = [-y - 1, x];
        return { x: (x - y) * 32, y: (x + y) * 16 };
      };
      const wanted = filled
        .map((one) => ({ one, ...vertexOf(one) }))
        .filter(({ x, y }) => x >= left && x <= right && y >= top && y <= bottom)
        .sort((p, q) => p.y - q.y || p.x - q.x);
      const walk = new CellWalk();
      const reach = { left: 0, top: 0, right: 0, bottom: 0 };
      walk.start(grid, new Scene().projection, { left, top, right, bottom }, reach, turn);
      const walked = [];
      while (walk.next()) walked.push(`${walk.x},${walk.y}`);
      expect(walked).toEqual(wanted.map(({ one }) => String(one)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 120 });
});

test('two cells at opposite limits of the map are found without looking between them', () => {
  const scene = new Scene();
  for (const at of [-250_000, 250_000]) scene.terrain.set(at, at, { height: 1 });
  for (const at of [-250_000, 250_000]) scene.terrain.set(at, -at, { height: 1 });
  expect(pickRect(scene, { x: -2e7, y: -2e7, width: 4e7, height: 4e7 })).toHaveLength(4);
});

test('a visit may be made from within a visit, and a pick from within a filter', () => {
  const { scene, hero } = town();
  const source = new PieceSource(scene);
  const list = (during: () => void) => {
    const pieces = [];
    source.visitAll({ left: -40, top: 150, right: 40, bottom: 220 }, (piece) => {
      during();
      pieces.push([piece.band, piece.left, piece.top]);
    });
    return pieces;
  };
  expect(list(() => source.visitBand(ACTOR, EVERYWHERE, () => {}))).toEqual(list(() => {}));

  const inner = [];
  const filter = () => inner.push(pick(scene, [0, 16]).cell) > 0;
  const at = { x: 10, y: 130 };
  expect(pickAll(scene, at, { filter })).toEqual(pickAll(scene, at));
  expect(pick(scene, at, { filter }).entity).toBe(hero);
  expect(new Set(inner.map((cell) => JSON.stringify(cell))).size).toBe(1);
});

test('a change invalidates only what it touches', () => {
  const { scene, walls, hero } = town();
  const source = new PieceSource(scene);
  const readers = [GROUND, ACTOR].map((band) => {
    const widths: number[] = [];
    const invalidate = ({ left, right }) => widths.push(right - left);
    const stale = new StaleAreas(source, band, { invalidate, invalidateEntities: invalidate });
    stale.read();
    return () => (stale.read() ? Math.max(0, ...widths.splice(0)) : 'all');
  });
  const after = (change: () => unknown) => (change(), readers.map((read) => read()));

  expect(after(() => scene.art.setImage('unused', block()))).toEqual([0, 0]);
  expect(after(() => scene.art.setImage('hero', block(32, 64)))).toEqual([0, 0]);
  expect(after(() => scene.art.setImage('grass', block()))).toEqual(['all', 0]);
  // A tile is 64 px wide, and a column reaches its neighbours; a pixel is spare on each side.
  expect(after(() => walls.setTile(3, 6, null))).toEqual([0, 66]);
  // The first slope lifts the ground layers onto the terrain.
  expect(after(() => scene.terrain.set(15, 15, { ramp: '+x' }))).toEqual(['all', 'all']);
  expect(after(() => scene.terrain.set(9, 9, { ramp: '+x' }))).toEqual([130, 130]);
  expect(after(() => (scene.fade = { entity: hero }))).toEqual([0, 64]);
  expect(after(() => (walls.opacity = 0.5))).toEqual([0, 'all']);
});
