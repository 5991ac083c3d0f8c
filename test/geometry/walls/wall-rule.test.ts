// What is expected here is what a sort by feet shows: each figure whole, or behind a wall's outline.
import { pick, renderReference, Scene, type Entity, type Turn } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';

const VIEW = { x: -160, y: -140, width: 320, height: 260 };
const THICK = 0.125;

/** Builds in the grid as a turn shows it, so that the same picture is expected at each. */
function stage(turn: Turn) {
  const scene = new Scene({ background: '#000000', shade: false });
  const back = (x: number, y: number): [number, number] =>
    Array.from({ length: turn }).reduce<[number, number]>(([a, b]) => [b, -a], [x, y]);
  const box = (x0: number, y0: number, x1: number, y1: number, height = 6) =>
    scene.add({
      position: [...back((x0 + x1) / 2, (y0 + y1) / 2), 0],
      size: turn % 2 ? [y1 - y0, x1 - x0, height] : [x1 - x0, y1 - y0, height],
      color: '#0000ff',
    });
  const cells = (from: number, to: number) => Array.from({ length: to - from }, (_, i) => from + i);
  return {
    scene,
    alongY: (x: number, from: number, to: number, height?: number) =>
      cells(from, to).map((y) => box(x - THICK, y, x, y + 1, height)),
    alongX: (y: number, from: number, to: number, height?: number) =>
      cells(from, to).map((x) => box(x, y - THICK, x + 1, y, height)),
    cliff: (x0: number, y0: number, x1: number, y1: number, heightAt: (y: number) => number) => {
      for (const x of cells(x0, x1)) {
        for (const y of cells(y0, y1)) {
          const [cellX, cellY] = back(x + 0.5, y + 0.5).map(Math.floor);
          scene.terrain.set(cellX, cellY, { height: heightAt(y), color: '#0000ff' });
        }
      }
    },
    figure: (x: number, y: number, z = 0, width = 160) => {
      const name = `figure ${scene.entities.length}`;
      const shade = scene.entities.length;
      scene.art.setImage(
        name,
        image(width, 50, () => [255, shade, 0, 255]),
      );
      return scene.add({ image: name, position: [...back(x, y), z] });
    },
    /** How many pixels differ from these groups, each drawn alone and laid over those before it. */
    countWrong: (...groups: Entity[][]) => {
      const draw = () => renderReference(scene, { view: VIEW, turn, mode: 'zbuffer' }).data;
      const got = new Uint32Array(draw().buffer);
      const all = scene.entities;
      for (const entity of all) entity.visible = false;
      const wanted = new Uint32Array(draw().buffer);
      const cliffs = scene.terrain.bounds();
      if (cliffs) scene.terrain.fill(cliffs, { height: null });
      for (const group of groups) {
        for (const entity of all) entity.visible = group.includes(entity);
        new Uint32Array(draw().buffer).forEach(
          (rgba, i) => rgba !== 0xff000000 && (wanted[i] = rgba),
        );
      }
      return got.filter((rgba, i) => rgba !== wanted[i]).length;
    },
  };
}

describe.each([0, 1, 2, 3] as Turn[])('at turn %i', (turn) => {
  test('a wide figure is whole in a corner', () => {
    const { alongX, alongY, figure, countWrong } = stage(turn);
    const walls = [...alongY(0, 0, 4), ...alongX(0, 0, 4)];
    expect(countWrong(walls, [figure(0.25, 0.3)])).toBe(0);
  });

  test('in a corridor it is before the far wall, and does not reach through the near one', () => {
    const { alongX, figure, countWrong } = stage(turn);
    const [far, near] = [alongX(0, -4, 4), alongX(1, -4, 4, 2)];
    expect(countWrong(far, [figure(0.1, 0.45)], near)).toBe(0);
  });

  test('it is whole before a doorway, and between the jambs within it', () => {
    for (const [x, isThrough] of [
      [0.25, true],
      [-THICK / 2, false],
    ] as const) {
      const { alongY, figure, countWrong } = stage(turn);
      const [far, near, hero] = [alongY(0, -3, 0), alongY(0, 1, 4), [figure(x, 0.5)]];
      expect(isThrough ? countWrong(far, near, hero) : countWrong(far, hero, near)).toBe(0);
    }
  });

  test("it is whole at a wall's end, and over a low wall", () => {
    const { alongY, figure, countWrong } = stage(turn);
    expect(countWrong(alongY(0, -3, 1, 1), [figure(0.2, 0.5)])).toBe(0);
  });

  test('it is whole before a ragged cliff, and does not cut one that stands on it', () => {
    const { cliff, figure, countWrong } = stage(turn);
    cliff(-4, -2, 0, 5, (y) => (y === 1 ? 1 : 1 + (y & 1) / 2));
    const [below, above] = [figure(0.25, 0.5), figure(-0.3, 1.4, 1, 40)];
    expect(countWrong([below], [above])).toBe(0);
  });

  test('a crowd along a wall is in the order of its feet', () => {
    const { alongY, figure, countWrong } = stage(turn);
    const wall = alongY(0, -3, 5);
    const crowd = [5, 2, 7, 0, 3, 6, 1, 4].map(
      (i) => [i, figure(0.1 + (i % 3) / 10, 0.35 * i - 1, 0, 60 + 15 * i)] as const,
    );
    const inOrder = crowd.toSorted(([a], [b]) => a - b).map(([, one]) => [one]);
    expect(countWrong(wall, ...inOrder)).toBe(0);
  });
});

test('a pick finds the figure where it lies against a wall, and follows that wall', () => {
  const { scene, alongY, figure } = stage(0);
  const [wall] = alongY(0, 1, 2);
  const hero = figure(0.25, 0.5);
  const onArm = { x: -50, y: -10 };
  expect(pick(scene, onArm)).toMatchObject({ entity: hero, point: { x: expect.closeTo(0, 2) } });
  wall.x += 0.5;
  expect(pick(scene, { x: -30, y: -10 })?.entity).toBe(wall);
});
