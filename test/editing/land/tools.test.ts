import { groundHeight, levelCells, raiseCells, raiseCorner, Scene } from 'dimetric/core';
import { serializeScene, shapeTerrain, terrainFromImage } from 'dimetric/core';
import { expect, test } from 'vitest';
import { seededRandom } from '../../geometry/order/ray-test.js';

const SIDE = 12;
const LAND = { minX: 0, minY: 0, maxX: SIDE - 1, maxY: SIDE - 1 };
const POINTS = Array.from({ length: (SIDE + 1) ** 2 }, (_, i) => [
  i % (SIDE + 1),
  Math.floor(i / (SIDE + 1)),
]);

function landOf(heightAt: (x: number, y: number) => number | null): Scene {
  const scene = new Scene();
  shapeTerrain(scene, LAND, heightAt);
  return scene;
}

/** Each level that a cell has at a grid point. There are several only at a cliff. */
function levelsAt({ terrain }: Scene, x: number, y: number): number[] {
  const cells = [0, 1, 2, 3].map((i) => terrain.get(x - +(i === 1 || i === 2), y - +(i > 1)));
  const levels = cells.map(({ height, slope }, i) =>
    height === null ? [] : height + (slope?.[i] ?? 0),
  );
  return [...new Set(levels.flat())].toSorted((a, b) => a - b);
}

test('a raised corner makes a pyramid of the greatest slope', () => {
  const scene = landOf(() => 1);
  const changed = raiseCorner(scene, [6.2, 5.9], 1.5, { maxSlope: 0.5 });
  for (const [x, y] of POINTS) {
    const away = Math.abs(x - 6) + Math.abs(y - 6);
    expect(levelsAt(scene, x, y)).toEqual([Math.max(1, 2.5 - away / 2)]);
  }
  expect(changed).toHaveLength(24);
  expect(groundHeight(scene, [6.5, 6])).toBe(2.25);
});

test('each tool moves the ground around no more than the greatest slope needs', () => {
  const random = seededRandom(5);
  const upTo = (limit: number) => Math.floor(random() * limit);
  const scene = landOf(() => 3);
  for (let round = 0; round < 30; round++) {
    const before = POINTS.map(([x, y]) => levelsAt(scene, x, y)[0]);
    const [minX, minY, amount] = [upTo(10), upTo(10), upTo(7)];
    const range = { minX, minY, maxX: minX + upTo(3), maxY: minY + upTo(3) };
    if (round % 2) levelCells(scene, range, amount);
    else raiseCells(scene, range, amount - 3);
    const pins = POINTS.flatMap(([x, y], i) => {
      const isWithin = x >= minX && y >= minY && x <= range.maxX + 1 && y <= range.maxY + 1;
      return isWithin ? [[x, y, round % 2 ? amount : Math.max(0, before[i] + amount - 3)]] : [];
    });
    const expected = POINTS.map(([x, y], i) =>
      pins.reduce((level, [pinX, pinY, z]) => {
        const away = Math.abs(x - pinX) + Math.abs(y - pinY);
        return Math.min(Math.max(level, z - away), z + away);
      }, before[i]),
    );
    expect(POINTS.flatMap(([x, y]) => levelsAt(scene, x, y))).toEqual(expected);
  }
});

test('a cliff stays one, and a ramp becomes a slope', () => {
  const scene = landOf(() => 1);
  scene.terrain.fill({ ...LAND, minX: 6 }, { height: 5 });
  scene.terrain.set(4, 8, { ramp: '+x' });
  raiseCells(scene, [{ x: 5, y: 3 }, [4, 8]], 2);
  expect(levelsAt(scene, 6, 3)).toEqual([3, 5]);
  expect(scene.terrain.get(4, 8)).toMatchObject({ height: 3, ramp: null, slope: [0, 1, 1, 0] });
});

test('nothing changes if a fixed cell would, or if the input is bad', () => {
  const scene = landOf(() => 1);
  const before = serializeScene(scene);
  const isFixed = ({ x, y }) => x === 8 && y === 5;
  expect(raiseCells(scene, [5, 5], 3, { isFixed })).toBeNull();
  expect(() =>
    raiseCells(
      scene,
      [
        [1, 1],
        [1.5, 1],
      ],
      1,
    ),
  ).toThrow(/x/);
  expect(() => raiseCorner(scene, [1, 1], Number.NaN)).toThrow(/levels/);
  expect(() => levelCells(scene, LAND, 1, { slope: 1 } as object)).toThrow(/slope/);
  expect(() => shapeTerrain(scene, LAND, (x) => 9 - x)).toThrow('heightAt(10, 0)');
  expect(serializeScene(scene)).toEqual(before);
  expect(raiseCells(scene, [5, 5], 2, { isFixed })).toHaveLength(21);
});

test('a height image has a pixel for each corner, and clear ones make holes', () => {
  const greys = [0, 51, 255, 102, 153, null];
  const data = Uint8Array.from(greys.flatMap((v) => (v === null ? [0, 0, 0, 0] : [v, v, v, 255])));
  const scene = new Scene();
  const options = { range: [1, 6], step: 0.5, origin: [4, -2] } as const;
  const range = terrainFromImage(scene, { width: 3, height: 2, data }, options);
  expect(range).toEqual({ minX: 4, minY: -2, maxX: 5, maxY: -2 });
  expect(scene.terrain.get(4, -2)).toMatchObject({ height: 1, slope: [0, 1, 3, 2] });
  expect(scene.terrain.heightAt(5, -2)).toBeNull();
  expect(() => terrainFromImage(scene, { width: 2, height: 2, data })).toThrow(/pixels.data/);
});
