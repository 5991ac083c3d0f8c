import { describe, expect, test } from 'vitest';
import {
  frontmostOrder,
  topologicalOrder,
  tupleOrder,
  type SortBox,
} from '../../../src/geometry/order/index.js';
import {
  box,
  intersect,
  paintedAt,
  screenBounds,
  seededRandom,
  tangle,
  wrongPoints,
} from './ray-test.js';

const tiles = { tileWidth: 64, tileHeight: 32, unitZ: 16 };
const whole = (order: number[]) =>
  order.map((index) => ({ index, clipLeft: -Infinity, clipRight: Infinity }));
const indices = (boxes: SortBox[]) => topologicalOrder(boxes).map((draw) => draw.index);
const shown = (boxes: SortBox[], sx: number, sy: number, draws = topologicalOrder(boxes)) =>
  paintedAt(boxes, draws, sx, sy, tiles).at(-1);

const longWall = [
  box(0, 4, 1, 2, 0, 4),
  box(0.25, 0.75, 2.25, 2.75, 0, 3),
  box(3.25, 3.75, 0.25, 0.75, 0, 3),
];
const cycle = [box(1, 2, 0, 1, 0, 6), box(0, 3, 1, 2, 0, 2), box(0, 1, 0, 3, 2, 4)];

describe('key sorts', () => {
  test('tuple goes by x + y of the feet, then z, layer, zBias and position in the list', () => {
    const boxes = [
      box(1, 2, 0, 1, 0, 1),
      box(0, 1, 0, 1, 9, 10),
      box(0, 1, 0, 1, 0, 1, { layer: 1, zBias: -5 }),
      box(0, 1, 0, 1, 0, 1, { zBias: 2 }),
      box(0, 1, 0, 1, 0, 1),
      box(-1, 2, -1, 2, 0, 1),
    ];
    expect(tupleOrder(boxes)).toEqual([4, 5, 3, 2, 1, 0]);
  });

  test('float noise in the sum does not break a tie', () => {
    expect(tupleOrder([box(0.1, 0.1, 0.2, 0.2, 0, 1), box(0.3, 0.3, 0, 0, 0, 1)])).toEqual([0, 1]);
  });

  test('no single key serves both ends of a long wall', () => {
    expect(tupleOrder(longWall)).toEqual([1, 0, 2]);
    // The wall's frontmost cell is (3, 1); the units' are (0, 2) and (3, 0).
    expect(frontmostOrder(longWall)).toEqual([1, 2, 0]);
  });

  test.each([tupleOrder, frontmostOrder, topologicalOrder])(
    '%o takes no boxes, and names a bad one',
    (sort) => {
      expect(sort([])).toEqual([]);
      expect(() => sort([cycle[0], box(0, 1, 2, 1, 0, 1)])).toThrow(
        'boxes[1]: y0 and y1 are 2 and 1',
      );
      expect(() => sort([box(0, NaN, 0, 1, 0, 1)])).toThrow('boxes[0]: x0 and x1 are 0 and NaN');
    },
  );
});

describe('topological', () => {
  test('puts one unit before a long wall and one behind it, with no cut', () => {
    expect(topologicalOrder(longWall)).toEqual(whole([2, 0, 1]));
  });

  test('shows a unit on the back corner of a crate', () => {
    expect(shown([box(0, 0.5, 0, 0.5, 2, 3), box(0, 2, 0, 2, 0, 2)], 0.5, -24.5)).toBe(0);
  });

  test('opens a three-box cycle with one cut, and leaves other boxes whole', () => {
    const boxes = [...cycle, box(-3, 5, -3, 5, 0, 0), box(3, 4, 3, 4, 0, 5)];
    expect([shown(boxes, 39.5, 27.5), shown(boxes, -47.5, 4.5), shown(boxes, 16.5, -24.5)]).toEqual(
      [1, 2, 0],
    );
    const draws = topologicalOrder(boxes);
    const cuts = new Set(
      draws.flatMap((draw) => [draw.clipLeft, draw.clipRight]).filter(Number.isFinite),
    );
    expect(cuts.size).toBe(1);
    expect(draws.filter((draw) => draw.index > 2)).toEqual(whole([3, 4]));
    expect(wrongPoints(boxes, draws, tiles)).toBe(0);
  });

  test.each([
    tiles,
    { tileWidth: 48, tileHeight: 48 * Math.tan(Math.PI / 6), unitZ: 11 },
    { tileWidth: 32, tileHeight: 32, unitZ: 32 },
  ])('matches a ray test through every layer of tangled boxes at %o', (size) => {
    let cutDraws = 0;
    for (let seed = 0; seed < 6; seed++) {
      const boxes = tangle(seed, 60, 6, seed % 2 ? 0.25 : 0.1);
      const draws = topologicalOrder(boxes, size);
      expect(wrongPoints(boxes, draws, size, 3), `seed ${seed}`).toBe(0);
      cutDraws += draws.length - boxes.length;
    }
    expect(cutDraws).toBeGreaterThan(10);
  });

  test('the ray test does find the faults of a key sort', () => {
    const boxes = tangle(0, 60, 6);
    expect(wrongPoints(boxes, whole(tupleOrder(boxes)), tiles, 6)).toBeGreaterThan(100);
  });

  test('art with wide transparent margins is as exact as its boxes', () => {
    for (let seed = 10; seed < 16; seed++) {
      const boxes = tangle(seed, 60, 6).map((b, i) => {
        const { left, top, right, bottom } = screenBounds(b, tiles);
        const art = { left: left - 20, top: top - 30, right: right + 9, bottom: bottom + 12 };
        return i % 3 ? { ...b, art } : b;
      });
      expect(wrongPoints(boxes, topologicalOrder(boxes), tiles, 3), `seed ${seed}`).toBe(0);
    }
  });

  test('far clusters and huge boxes are exact too', () => {
    const far = tangle(21, 30, 4).map((b) => ({ ...b, x0: b.x0 + 4000, x1: b.x1 + 4000 }));
    const near = tangle(20, 30, 4);
    const floor = box(-1e4, 1e4, -1e4, 1e4, -1, 0);
    const draws = topologicalOrder([...near, ...far, floor]);
    expect(draws[0].index).toBe(60);
    const part = (from: number) =>
      draws
        .filter(({ index }) => index >= from && index < from + 30)
        .map((d) => ({ ...d, index: d.index - from }));
    expect(wrongPoints(near, part(0), tiles, 3)).toBe(0);
    expect(wrongPoints(far, part(30), tiles, 3)).toBe(0);
  });

  test('intersecting boxes are each drawn once at every screen x', () => {
    const random = seededRandom(5);
    const boxes = Array.from({ length: 80 }, () => {
      const [x, y, z] = [random() * 5, random() * 5, random() * 5];
      return box(x, x + random() * 3, y, y + random() * 3, z, z + random() * 4);
    });
    expect(boxes.some((b) => b !== boxes[0] && intersect(b, boxes[0]))).toBe(true);
    const draws = topologicalOrder(boxes);
    for (const index of boxes.keys()) {
      const strips = draws
        .filter((draw) => draw.index === index)
        .sort((a, b) => a.clipLeft - b.clipLeft);
      expect([...strips.map((s) => s.clipLeft), Infinity]).toEqual([
        -Infinity,
        ...strips.map((s) => s.clipRight),
      ]);
    }
  });

  test('a unit that clips into a wall stays on its side of it', () => {
    const wall = box(0, 8, 1, 2, 0, 4);
    expect(indices([box(0.2, 0.7, 1.9, 2.4, 0, 3), wall, box(7, 7.5, 0.6, 1.1, 0, 3)])).toEqual([
      2, 1, 0,
    ]);
  });

  test('equal, nested and coplanar things follow the tie rule', () => {
    const column = box(0, 1, 0, 1, 0, 3);
    expect(indices([{ ...column, layer: 1 }, { ...column, zBias: 1 }, column, column])).toEqual([
      2, 3, 1, 0,
    ]);
    for (const other of [box(0, 1, 0, 1, 1, 2), box(0, 1, 0, 1, 3, 3), box(1, 1, 0, 1, 1, 2)]) {
      expect(indices([column, other])).toEqual([0, 1]);
      expect(indices([other, column])).toEqual([0, 1]);
    }
    expect(indices([box(1, 3, 1, 3, 0, 0), box(0, 2, 0, 2, 0, 0)])).toEqual([0, 1]);
  });

  test('a decal added later is under the unit on its back cell', () => {
    expect(indices([box(0.25, 0.75, 0.25, 0.75, 0, 3), box(0, 3, 0, 3, 0, 0)])).toEqual([1, 0]);
  });

  test('art below the feet covers the lower floor in front', () => {
    const unit = box(0.5, 1, 0.25, 0.75, 1, 4, {
      art: { left: -8, top: -44, right: 24, bottom: 12 },
    });
    expect(indices([unit, box(1, 2, 0, 1, 0, 1)])).toEqual([1, 0]);
  });

  test('a ramp is behind what stands on it', () => {
    const ramp = box(0, 1, 0, 1, 0, 1, { slopeX: 1 });
    expect(indices([box(0, 0.2, 0.2, 0.4, 0.1, 0.8), ramp])).toEqual([1, 0]);
    expect(indices([box(-0.3, 0.2, 0.2, 0.7, 0, 3), ramp])).toEqual([1, 0]);
  });

  test('walls that cross a crowd of sprites cut hardly any of them', () => {
    const random = seededRandom(3);
    const crowd = Array.from({ length: 2500 }, () => {
      const [x, y] = [random() * 50, random() * 50];
      return box(x, x + 0.5, y, y + 0.5, 0, 3);
    });
    const boxes = [...crowd, box(0, 50, 25, 26, 0, 4), box(25, 26, 0, 50, 0, 4)];
    const draws = topologicalOrder(boxes.map((b) => ({ ...b, art: screenBounds(b, tiles) })));
    expect(draws.length).toBeLessThan(1.05 * boxes.length);
  });

  test('a chain of 100,000 boxes needs no deep stack', () => {
    const count = 100_000;
    const order = indices(
      Array.from({ length: count }, (_, i) => box(count - i - 1, count - i, 0, 1, 0, 1)),
    );
    expect(order.every((index, i) => index === count - 1 - i)).toBe(true);
    expect(order.length).toBe(count);
  });

  test('names a bad tile size', () => {
    expect(() => topologicalOrder(cycle, { tileWidth: 0, tileHeight: 32 })).toThrow(
      'tileWidth is 0',
    );
  });
});
