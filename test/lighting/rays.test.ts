import { renderReference } from 'dimetric/core';
import { expect, test } from 'vitest';
import { sceneOf } from '../rays/judge.js';
import { SIDE, type Feature } from '../rays/plans.js';
import { LitModel } from './lit-model.js';
import { litPlanOf, TILES } from './plans.js';

const [WIDTH, HEIGHT, ZOOM] = [96, 64, 0.5];
/** A shadow ray starts 1/256 of a cell off its surface, which moves an edge by a part of a pixel. */
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x / 2, y / 2]));

const CASES: [Feature[], typeof TILES, number][] = [
  [['rolling', 'boxes'], TILES, 0],
  [['hills', 'boxes', 'glass'], TILES, -4000],
  [['hills', 'boxes'], { tileWidth: 28, tileHeight: 20, unitZ: 13 }, 300],
];

test.each(CASES.map((one, seed) => [...one, seed] as const))(
  'the reference is lit as rays against every solid say: %j',
  (features, tiles, origin, seed) => {
    const plan = litPlanOf({ seed, tiles, origin }, features, ['plain', 'torches', 'optOuts']);
    const model = new LitModel(plan);
    const [x, y] = model.eye.screenOf([origin + SIDE / 2, origin + SIDE / 2, 2]);
    const [width, height] = [WIDTH / ZOOM, HEIGHT / ZOOM];
    const view = { x: x - width / 2 + 0.3, y: y - height / 2 + 0.1, width, height };
    const { data } = renderReference(sceneOf(plan), { view, zoom: ZOOM });
    const wrong: string[] = [];
    let [onAnEdge, shadowed] = [0, 0];
    for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
      const sx = view.x + ((pixel % WIDTH) + 0.5) / ZOOM;
      const sy = view.y + (Math.floor(pixel / WIDTH) + 0.5) / ZOOM;
      const { rgb, key } = model.litAt(sx, sy);
      if (/ [01]*0[01]*;/.test(key)) shadowed++;
      if (rgb.every((value, c) => Math.abs(value - data[4 * pixel + c]) <= 1)) continue;
      if (AROUND.some(([dx, dy]) => model.litAt(sx + dx, sy + dy).key !== key)) onAnEdge++;
      else
        wrong.push(
          `(${sx}, ${sy}) is ${data.subarray(4 * pixel, 4 * pixel + 3).join()}, not ${rgb.join()}: ${key}`,
        );
    }
    expect(wrong.slice(0, 3), `${wrong.length} wrong pixels`).toEqual([]);
    expect(onAnEdge).toBeLessThan((WIDTH * HEIGHT) / 100);
    expect(shadowed).toBeGreaterThan((WIDTH * HEIGHT) / 20);
  },
);
