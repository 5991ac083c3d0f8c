import { expect, test } from 'vitest';
import { rectAroundEntities } from '../../src/demo/framing.js';
import { village } from '../gameplay/scenes.js';

test.each([0, 1, 2, 3] as const)("the village's frame holds all its land at turn %i", (turn) => {
  const scene = village();
  const rect = rectAroundEntities(scene, turn);
  const { minX, minY, maxX, maxY } = scene.terrain.bounds()!;
  const outside: number[][] = [];
  for (let y = minY; y <= maxY; y++) {
    for (let x = minX; x <= maxX; x++) {
      const { blocked, height } = scene.terrain.get(x, y);
      if (blocked) continue;
      const middle = scene.projection.toScreen([x + 0.5, y + 0.5, height!], undefined, turn);
      const across = middle.x - 32 >= rect.x && middle.x + 32 <= rect.x + rect.width;
      const down = middle.y - 16 >= rect.y && middle.y + 16 <= rect.y + rect.height;
      if (!across || !down) outside.push([x, y]);
    }
  }
  expect(outside).toEqual([]);
  expect(rect.width).toBeLessThan(0.8 * scene.bounds(turn)!.width);
});
