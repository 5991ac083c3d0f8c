import { expect, test } from 'vitest';
import { BlockMask } from '../../src/render/pictures/block-mask.js';
import { seededRandom } from '../geometry/order/ray-test.js';

test.each([5, 32, 33, 64, 121])('a mask %d blocks wide acts as a grid of booleans', (columns) => {
  const [random, rows, mask] = [seededRandom(columns), 7, new BlockMask()];
  const below = (end) => Math.floor(end * random());
  const gridOf = (has) =>
    Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => has(x, y)));
  let grid = gridOf(() => false);
  mask.reset(columns, rows);
  for (let step = 0; step < 300; step++) {
    const [minX, minY] = [below(columns), below(rows)];
    const [maxX, maxY] = [minX + below(columns - minX), minY + below(rows - minY)];
    const isIn = (x, y) => x >= minX && x <= maxX && y >= minY && y <= maxY;
    expect(mask.hasAll(minX, maxX, minY)).toBe(grid[minY].slice(minX, maxX + 1).every(Boolean));
    if (step % 5 === 4) {
      const [across, down] = [below(columns) - below(columns), below(3) - 1];
      mask.shift(across, down);
      grid = gridOf((x, y) => grid[y + down]?.[x + across] ?? true);
    } else if (step % 5 === 0) {
      mask.add(minX, minY, maxX, maxY);
      grid = gridOf((x, y) => grid[y][x] || isIn(x, y));
    } else {
      mask.delete({ minX, minY, maxX, maxY });
      grid = gridOf((x, y) => grid[y][x] && !isIn(x, y));
    }
    expect(gridOf((x, y) => mask.hasAll(x, x, y))).toEqual(grid);
    expect(mask.count()).toBe(grid.flat().filter(Boolean).length);

    const run = { minX: 0, minY, maxX: 0, maxY: 0 };
    const y = grid.findIndex((row, at) => at >= minY && row.includes(true));
    expect(mask.findRun(run)).toBe(y >= 0);
    if (y < 0) continue;
    const start = grid[y].indexOf(true);
    const end = [...grid[y], false].indexOf(false, start);
    expect(run).toEqual({ minX: start, minY: y, maxX: end - 1, maxY: y });
  }
});
