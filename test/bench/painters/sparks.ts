import { SPARK } from '../page/atlas.js';
import { packColor } from '../page/looks.js';
import { SPARKS } from '../page/sparks.js';
import { screenX, screenY, UNIT_Z } from '../page/workload.js';
import { SpriteList } from './sprite-list.js';

const SHADES = 256;

function shadeAt(share: number): number {
  const stops = SPARKS.colors.map((color) => color.padEnd(9, 'f'));
  const along = share * (stops.length - 1);
  const stop = Math.floor(along);
  const [red, green, blue, alpha] = [1, 3, 5, 7].map((at) => {
    const [from, to] = [stops[stop], stops[stop + 1]].map((color) =>
      parseInt(color.slice(at, at + 2), 16),
    );
    return from + (to - from) * (along - stop);
  });
  return packColor(red, green, blue, alpha);
}

function pickInBall(ball: Float64Array): void {
  do for (let axis = 0; axis < 3; axis++) ball[axis] = 2 * Math.random() - 1;
  while (ball[0] ** 2 + ball[1] ** 2 + ball[2] ** 2 > 1);
}

/** Gives a step that flies the sparks in screen space, as a 2D game would, and lists them unsorted. */
export function flySparks(): () => SpriteList {
  const { position, radius, velocity, spread, gravity, life, max } = SPARKS;
  const [startX, startY, speedX, speedY, ages] = [0, 1, 2, 3, 4].map(() => new Float64Array(max));
  const shades = Int32Array.from({ length: SHADES }, (_, i) => shadeAt(i / SHADES));
  const fall = (UNIT_Z * gravity) / 2;
  const ball = new Float64Array(3);
  const list = new SpriteList();

  function launch(i: number): void {
    pickInBall(ball);
    const x = position[0] + ball[0] * radius[0];
    const y = position[1] + ball[1] * radius[1];
    startX[i] = screenX(x, y);
    startY[i] = screenY(x, y);
    pickInBall(ball);
    const alongX = velocity[0] + ball[0] * spread[0];
    const alongY = velocity[1] + ball[1] * spread[1];
    speedX[i] = screenX(alongX, alongY);
    speedY[i] = screenY(alongX, alongY) - UNIT_Z * (velocity[2] + ball[2] * spread[2]);
  }

  for (let i = 0; i < max; i++) {
    launch(i);
    ages[i] = (life * i) / max;
  }
  return () => {
    list.count = 0;
    for (let i = 0; i < max; i++) {
      ages[i] += 1 / 60;
      if (ages[i] >= life) {
        ages[i] -= life;
        launch(i);
      }
      const age = ages[i];
      const y = startY[i] + (speedY[i] + fall * age) * age;
      list.push(SPARK, startX[i] + speedX[i] * age, y, shades[Math.floor((SHADES * age) / life)]);
    }
    return list;
  };
}
