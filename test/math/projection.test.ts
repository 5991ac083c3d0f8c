import { Projection } from 'dimetric/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const classic = new Projection({ tileWidth: 64, tileHeight: 32 });
const seeded = { seed: 7, numRuns: 200 };
const projections = fc
  .record({
    tileWidth: fc.integer({ min: 8, max: 300 }),
    tileHeight: fc.double({ min: 4, max: 200, noNaN: true }),
    unitZ: fc.integer({ min: 1, max: 90 }),
    stagger: fc.constantFrom(
      null,
      ...(['x', 'y'] as const).flatMap((axis) =>
        (['odd', 'even'] as const).map((index) => ({ axis, index })),
      ),
    ),
  })
  .map((options) => new Projection(options));
const cells = fc.record({
  x: fc.integer({ min: -5000, max: 5000 }),
  y: fc.integer({ min: -5000, max: 5000 }),
});

test.each([
  [3, 2, 0, 32, 80],
  [5, 5, 0, 0, 160],
  [10, 7, 0, 96, 272],
  [3, 2, 3, 32, 32],
])('grid (%d, %d, %d) is screen (%d, %d), and back', (x, y, z, sx, sy) => {
  expect(classic.toScreen({ x, y, z })).toEqual({ x: sx, y: sy });
  expect(classic.toGrid({ x: sx, y: sy }, z)).toEqual({ x, y, z });
});

test('cells are floored, never truncated', () => {
  expect(classic.toCell({ x: 48, y: 8 })).toEqual({ x: 1, y: -1 });
  expect(classic.toCell({ x: -20, y: 2 })).toEqual({ x: -1, y: 0 });
  expect(classic.toCell({ x: 20, y: 2 })).toEqual({ x: 0, y: -1 });
  expect(classic.withinCell({ x: -0.25, y: 3.5 })).toEqual({ x: 0.75, y: 0.5 });
});

test("a cell's top vertex belongs to it at any ratio, whatever the float noise", () => {
  const holds = fc.property(projections, cells, fc.nat(40), (projection, cell, z) => {
    const screen = projection.toScreen({ ...projection.cellToGrid(cell), z });
    const { x, y } = projection.toCell(screen, z);
    return x === cell.x && y === cell.y;
  });
  expect(fc.check(holds, seeded).counterexample).toBeNull();
});

test('a level is 0.353553 world units at the default pitch, and 0.408248 at 30°', () => {
  const world = classic.toWorld({ x: 10, y: 7, z: 2 });
  expect([world.x, world.y / 2, world.z]).toEqual([10, expect.closeTo(0.353553, 6), 7]);
  expect(classic.fromWorld(world)).toEqual({ x: 10, y: 7, z: 2 });
  expect(classic.levelHeight(Math.PI / 6)).toBeCloseTo(0.408248, 6);
});

test('the range of a rectangle holds every cell that it shows', () => {
  const share = fc.double({ min: 0.001, max: 0.999, noNaN: true });
  const holds = fc.property(projections, cells, share, share, share, (projection, at, a, b, c) => {
    const { minX, minY, maxX, maxY } = projection.cellRange(
      { ...at, width: 300, height: 200 },
      { min: -2, max: 6 },
    );
    const { x, y } = projection.toCell({ x: at.x + 300 * a, y: at.y + 200 * b }, 8 * c - 2);
    return x >= minX && x <= maxX && y >= minY && y <= maxY;
  });
  expect(fc.check(holds, seeded).counterexample).toBeNull();
});

test('a walk visits each cell once, down the screen and then across it', () => {
  const holds = fc.property(projections, cells, (projection, { x, y }) => {
    const visited: number[][] = [];
    projection.walkBackToFront({ minX: x, minY: y, maxX: x + 4, maxY: y + 2 }, (i, j) => {
      const grid = projection.cellToGrid({ x: i, y: j });
      visited.push([grid.x + grid.y, grid.x - grid.y]);
    });
    expect(new Set(visited.map(String)).size).toBe(15);
    expect(visited).toEqual(visited.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]));
  });
  fc.assert(holds, seeded);
});

test('a size that is no positive number is refused by name', () => {
  expect(() => new Projection({ tileHeight: 0 })).toThrow(/^tileHeight: /);
  expect(() => new Projection({ unitZ: NaN })).toThrow(/^unitZ: /);
});
