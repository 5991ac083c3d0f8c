import { Scene } from 'dimetric/core';
import { expect, test } from 'vitest';
import { Cuts } from '../../../src/geometry/cutaway/cuts.js';
import { CLEARANCE_STEPS, CUBES } from '../../../src/geometry/walls/clearances.js';
import { wallsOf } from '../../../src/geometry/walls/wall-map.js';
import { WallRule } from '../../../src/geometry/walls/wall-rule.js';
import { noise } from '../../bench/random.js';

test.each([1, 2, 3])('a card within its clearance has no walls, as they come: seed %i', (seed) => {
  let drawn = 0;
  const eighths = (most: number) => Math.floor(noise(seed, drawn++) * most * 8) / 8;
  const scene = new Scene();
  const rule = new WallRule(scene.projection);
  const counts = { clear: 0, leaning: 0, missed: 0 };
  for (let round = 0; round < 12; round++) {
    const size = [0.125 + eighths(2), 1 + eighths(2), 1 + eighths(3)];
    if (round % 2) [size[0], size[1]] = [size[1], size[0]];
    scene.add({ position: [eighths(16) - 8, eighths(16) - 8, eighths(1)], size });
    scene.terrain.set(Math.floor(eighths(16)) - 8, Math.floor(eighths(16)) - 8, { height: 1.5 });
    const walls = wallsOf(scene, 0);
    for (let i = 0; i < 3000; i++) {
      const feet = { x: eighths(18) - 9, y: eighths(18) - 9, z: eighths(2) };
      Object.assign(rule, feet, { top: feet.z + 3, halfWidth: 64 * eighths(2.5) });
      const [column, row, level] = [feet.x, feet.y, feet.z].map((at) => Math.floor(at * CUBES));
      const clearance = walls.clearanceAt(column, row, level) / CLEARANCE_STEPS;
      const isClear = rule.reachOf(rule.halfWidth) <= clearance;
      const leans = rule.findWalls(walls, new Cuts()) !== null;
      counts.clear += Number(isClear);
      counts.leaning += Number(leans);
      counts.missed += Number(isClear && leans);
    }
  }
  expect(counts.missed).toBe(0);
  expect(Math.min(counts.clear, counts.leaning)).toBeGreaterThan(3000);
});
