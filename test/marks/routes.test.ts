import { addLine, parseScene, Scene, serializeScene } from 'dimetric/core';
import type { Line } from 'dimetric/core';
import { expect, test, vi } from 'vitest';
import { Carriers } from '../../src/marks/carriers.js';
import { Lanes } from '../../src/marks/routing/lanes.js';
import { Obstacles } from '../../src/marks/routing/obstacles.js';
import { noise } from '../bench/random.js';

const node = (scene: Scene, id: string, x: number, y: number, size = [1, 1, 1]) =>
  scene.add({ id, position: [x, y, 0], size: size as never, solid: true });
const link = (scene: Scene, ...points: string[]) => addLine(scene, { points, route: 'grid' });
const legsOf = ({ path }: Line) => path.slice(1).map((to, i) => [path[i], to]);

function expectClear(scene: Scene, line: Line): void {
  for (const [[ax, ay], [bx, by]] of legsOf(line)) {
    expect(Math.min(Math.abs(ax - bx), Math.abs(ay - by))).toBeLessThan(1e-9);
    const [x0, x1, y0, y1] = [
      Math.min(ax, bx),
      Math.max(ax, bx),
      Math.min(ay, by),
      Math.max(ay, by),
    ];
    const met = scene.entitiesIn({ x0: x0 - 0.05, y0: y0 - 0.05, x1: x1 + 0.05, y1: y1 + 0.05 });
    expect(met.filter(({ id }) => !line.points.includes(id))).toEqual([]);
  }
}

test('a route has the fewest bends that the solids leave', () => {
  const scene = new Scene();
  node(scene, 'a', 0, 0);
  const b = node(scene, 'b', 10, 0);
  const line = link(scene, 'a', 'b');
  const bends = () => (expectClear(scene, line), line.path.length - 2);
  expect(bends()).toBe(0);
  b.y = 6;
  expect(bends()).toBe(1);
  node(scene, 'right', 10, 0);
  node(scene, 'left', 0, 6);
  expect(bends()).toBe(2);
  const wall = node(scene, 'wall', 5, 3, [1, 30, 1]);
  expect(bends()).toBeLessThanOrEqual(4);
  scene.remove(wall);
  expect(bends()).toBe(2);
});

test('it goes round raised terrain, and straight on where there is no way', () => {
  const scene = new Scene();
  scene.terrain.fill({ minX: 3, minY: -2, maxX: 4, maxY: 3 }, { height: 2 });
  // prettier-ignore
  const line = addLine(scene, { points: [[0.5, 0.5, 0], [8.5, 0.5, 0]], route: 'grid' });
  expect(line.path.map(([, y]) => y)).toEqual([
    0.5,
    expect.closeTo(-2.5),
    expect.closeTo(-2.5),
    0.5,
  ]);
  scene.terrain.fill({ minX: 3, minY: -99, maxX: 4, maxY: 99 }, { height: 2 });
  expect(line.path).toHaveLength(2);
});

test('lines that would lie on one another run side by side, and do not cross', () => {
  const scene = new Scene();
  node(scene, 'a', 0, 0);
  node(scene, 'b', 8, 5);
  const lines = [0, 1, 2].map(() => link(scene, 'a', 'b'));
  const corners = lines.map(({ path }) => path[1]);
  for (const i of [1, 2]) {
    const [dx, dy] = [0, 1].map((axis) => corners[i][axis] - corners[i - 1][axis]);
    expect(Math.abs(dx)).toBeGreaterThan(0.2);
    expect(dy).toBeCloseTo(-dx);
  }
  lines[0].remove();
  lines[2].remove();
  expect(lines[1].path[1]).toEqual([8, 0, 0]);
});

test('lines are kept apart wherever they lie, and those with room are left in place', () => {
  for (let y = 0; y < 1.3; y += 0.07) {
    const scene = new Scene();
    const [low, high, far] = [y, y + 0.03, y + 0.9].map((at) =>
      // prettier-ignore
      addLine(scene, { points: [[0, at], [5, at]], route: 'grid' }),
    );
    expect(high.path[0][1] - low.path[0][1]).toBeGreaterThan(2 * low.width);
    expect(far.path[0][1]).toBe(y + 0.9);
  }
});

test.each([3, 8])('%i lines all stop at the edge of a small entity', (count) => {
  const scene = new Scene();
  node(scene, 'a', 0, 0, [0.5, 0.5, 1]);
  node(scene, 'b', 6, 0, [0.5, 0.5, 1]);
  const paths = Array.from({ length: count }, () => link(scene, 'a', 'b')).map(({ path }) => path);
  for (const [from, to] of paths) expect([from[0], to[0]]).toEqual([0.25, 5.75]);
  const beside = paths.filter(([[, y]]) => Math.abs(y) > 0.25);
  expect(beside).toHaveLength(count === 3 ? 0 : 4);
});

test.each(['straight', 'grid'] as const)('a %s line to its own entity is a loop', (route) => {
  const scene = new Scene();
  node(scene, 'a', 0, 0);
  const { path } = addLine(scene, { points: ['a', 'a'], route });
  expect([path.length, path[0], path.at(-1)]).toEqual([5, [0.5, 0, 0], [0, 0.5, 0]]);
});

test('a route finds its way through a winding of many walls', () => {
  const scene = new Scene();
  node(scene, 'a', 0.5, 0.5);
  node(scene, 'b', 24.5, 0.5);
  for (let x = 3; x < 24; x += 3) {
    const gap = x % 2 ? 9 : -9;
    for (let y = -80; y <= 80; y++) {
      if (Math.abs(y - gap) > 1) node(scene, `${x},${y}`, x + 0.5, y + 0.5);
    }
  }
  const line = link(scene, 'a', 'b');
  expectClear(scene, line);
  expect(line.path).toHaveLength(2 + 2 * 7);
});

test('after any drags, routes are clear, and are those of the same scene opened afresh', () => {
  const scene = new Scene();
  const place = (i: number, step: number) =>
    [5 * (i % 4) + Math.round(3 * noise(i, step)) / 2, 5 * (i >> 2) + noise(step, i)] as const;
  for (let i = 0; i < 16; i++) node(scene, `n${i}`, ...place(i, 0));
  for (let i = 0; i < 10; i++) link(scene, `n${i}`, `n${(i * 7 + 5) % 16}`);
  const pathsOf = ({ lines }: Scene) => [...lines.values()].map(({ path }) => path.flat());
  for (let step = 1; step < 30; step++) {
    scene.get(`n${step % 16}`)!.moveTo(...place(step % 16, step));
    const fresh = pathsOf(parseScene(serializeScene(scene)));
    expect(pathsOf(scene)).toEqual(fresh.map((path) => path.map((one) => expect.closeTo(one, 9))));
    for (const line of scene.lines.values()) expectClear(scene, line);
  }
});

test('a drag routes only the lines that it touches, and a new colour none', () => {
  const scene = new Scene();
  const lines = Array.from({ length: 50 }, (_, row) => {
    node(scene, `a${row}`, 0, 4 * row);
    node(scene, `b${row}`, 10, 4 * row);
    return link(scene, `a${row}`, `b${row}`);
  });
  scene.bounds();
  const spies = [vi.spyOn(Lanes.prototype, 'set'), vi.spyOn(Carriers.prototype, 'carry')];
  const workOf = (change: () => void) => {
    for (const spy of spies) spy.mockClear();
    change();
    scene.bounds();
    return spies.map((spy) => spy.mock.calls.length);
  };
  expect(workOf(() => scene.get('b7')!.moveTo(12, 28))).toEqual([1, 1]);
  expect(workOf(() => scene.get('b7')!.moveTo(5, 32))).toEqual([2, 2]);
  expect(workOf(() => (lines[3].color = 'red'))).toEqual([0, 1]);
  expect(workOf(() => (scene.get('a3')!.color = 'red'))).toEqual([0, 0]);
  expect(workOf(() => (lines[3].data = {}))).toEqual([0, 0]);
  expect(workOf(() => (scene.time = 5))).toEqual([0, 0]);
  // One that had to be searched for is not routed again for a solid that is merely near.
  node(scene, 'rock', 5, 196);
  const near = node(scene, 'near', 3, 199.5);
  expect(lines[49].path.length).toBeGreaterThan(2);
  const search = vi.spyOn(Obstacles.prototype, 'within');
  expect([...workOf(() => near.moveTo(4, 199.5)), search.mock.calls.length]).toEqual([0, 0, 0]);
  for (const spy of [...spies, search]) spy.mockRestore();
});
