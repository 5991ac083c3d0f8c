import { pick, renderReference, Scene } from 'dimetric/core';
import { pixelAt, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';
import { seededRandom } from '../order/ray-test.js';

const TURNS = [1, 2, 3] as const;
const SIDES = ['+x', '+y', '-x', '-y'] as const;
const turnPoint = ([x, y]: number[], turns: number) =>
  turns === 0 ? [x + 0, y + 0] : turnPoint([-y, x], turns - 1);
const turnCell = ([x, y]: number[], turns: number) =>
  turnPoint([x + 0.5, y + 0.5], turns).map(Math.floor);
const turnSide = (side, turns: number) =>
  side === 'top' ? side : SIDES[(SIDES.indexOf(side) + turns) % 4];
const lopsided = (red: number) =>
  image(24, 40, (x, y) => [red, 10 * x, 6 * y, x < y / 2 + 4 ? 255 : 0]);

/** The same seeded world, with all that is in it turned by hand. */
function world(turns: number) {
  const random = seededRandom(7);
  const upTo = (limit: number) => Math.floor(random() * limit);
  const scene = new Scene({ background: '#000000' });
  const views = ['v0', 'v1', 'v2', 'v3'];
  views.forEach((name, i) => scene.art.setImage(name, lopsided(60 * i)));
  scene.art.setViews('house', [...views.slice(turns), ...views.slice(0, turns)]);
  const layer = scene.addTileLayer({ band: 'actor' });
  // Across a chunk's corner, and the axes.
  for (let i = 0; i < 64; i++) {
    const [x, y] = turnCell([(i % 8) - 4, (i >> 3) + 28], turns);
    const ramp = upTo(4) === 0 ? turnSide(SIDES[upTo(4)], turns) : null;
    scene.terrain.set(x, y, { height: upTo(3), ramp, color: 0x404040 + upTo(0x80) * 0x010301 });
    if (upTo(8) === 0) layer.setTile(x, y, upTo(2) ? 'house' : 'v1');
  }
  for (let i = 0; i < 40; i++) {
    const [x, y] = turnPoint([upTo(64) / 8 - 4, upTo(64) / 8 + 28], turns);
    const sides = [0.5, 1.5];
    const size = [...(turns % 2 ? sides.toReversed() : sides), 2];
    const parts = [0, 1].map((part) => ({
      offset: [...turnPoint([part / 2, 0], turns), part],
      size: [0.5, 0.5, 1],
    }));
    const kinds = [
      { image: 'v2' },
      { image: 'house' },
      { image: 'house', parts },
      { image: 'v3', size, flipX: turns % 2 === 1 },
      { size, color: '#c04040', ramp: turnSide('-y', turns) },
    ];
    scene.add({ id: `${i}`, position: [x, y, upTo(3)], ...kinds[i % 5] });
  }
  const [[x0, y0], [x1, y1]] = [turnPoint([-4, 28], turns), turnPoint([-1, 30], turns)];
  const [xs, ys] = [[x0, x1].sort((a, b) => a - b), [y0, y1].sort((a, b) => a - b)];
  scene.cutaway = { z: 1, within: { x0: xs[0], x1: xs[1], y0: ys[0], y1: ys[1] } };
  scene.fade = { entity: scene.get('6') };
  return scene;
}

test.each(TURNS)('turn %i is the world turned by hand, pixel for pixel', async (turn) => {
  const [scene, byHand] = [world(0), world(turn)];
  expect(scene.bounds(turn)).toEqual(byHand.bounds());
  for (const mode of ['reference', 'zbuffer', 'topological'] as const) {
    await expect(await render(scene, { mode, turn })).toMatchPicture(
      await render(byHand, { mode }),
    );
  }
});

test.each(TURNS)('at turn %i, a pick names the unturned cell, face and point', (turn) => {
  const [scene, byHand] = [world(0), world(turn)];
  const { x, y, width, height } = byHand.bounds();
  const random = seededRandom(turn);
  const faces = new Set();
  for (let i = 0; i < 400; i++) {
    const at = { x: x + random() * width, y: y + random() * height };
    const [hit, wanted] = [pick(scene, at, { turn }), pick(byHand, at)];
    expect(hit?.entity?.id).toBe(wanted?.entity?.id);
    if (wanted === null) continue;
    faces.add(hit.face);
    expect(turnSide(hit.face, turn)).toBe(wanted.face);
    expect(turnCell([hit.cell.x, hit.cell.y], turn)).toEqual([wanted.cell.x, wanted.cell.y]);
    const [pointX, pointY] = turnPoint([hit.point.x, hit.point.y], turn);
    expect(Math.hypot(pointX - wanted.point.x, pointY - wanted.point.y)).toBeLessThan(1e-9);
  }
  expect(faces.size).toBe(3);
});

test.each(TURNS)('at turn %i, a road still joins, and the ground has no seam', (turn) => {
  const scene = new Scene({ background: '#ff00ff' });
  // A road along x, in the middle half of the cell.
  const road = image(64, 32, (i, j) => {
    const [u, v] = [(i + 0.5 - 32) / 32, (j + 0.5) / 16];
    const [x, y] = [(v + u) / 2, (v - u) / 2];
    if (Math.min(x, y) < 0 || Math.max(x, y) >= 1) return [0, 0, 0, 0];
    return Math.abs(y - 0.5) < 0.25 ? [90, 90, 90, 255] : [0, 160, 0, 255];
  });
  scene.art.setImage('road', road);
  scene.terrain.fill({ minX: -4, minY: -4, maxX: -1, maxY: 3 }, { height: 0, tile: 'road' });
  scene.addTileLayer().fill({ minX: 0, minY: -4, maxX: 3, maxY: 3 }, 'road');
  const view = { x: -100, y: -50, width: 200, height: 100 };
  const picture = renderReference(scene, { view, turn });
  const wrong = [];
  for (let j = 0; j < 100; j++) {
    for (let i = 0; i < 200; i++) {
      const [u, v] = [(i + 0.5 - 100) / 32, (j + 0.5 - 50) / 16];
      const [, y] = turnPoint([(v + u) / 2, (v - u) / 2], 4 - turn);
      const fromMiddle = Math.abs(y - Math.floor(y) - 0.5);
      const wanted = Math.abs(fromMiddle - 0.25) < 0.05 ? [0, 90] : [fromMiddle < 0.25 ? 90 : 0];
      if (!wanted.includes(pixelAt(picture, i, j)[0])) wrong.push([i, j]);
    }
  }
  expect(wrong).toEqual([]);
});

test('a direction is added to the turn, and turns the box', () => {
  const scene = new Scene();
  ['a', 'b'].forEach((name, i) => scene.art.setImage(name, lopsided(100 + i)));
  scene.art.setViews('cart', ['a', 'b']);
  const cart = scene.add({ position: [0, 0, 0], image: 'cart', size: [2, 1, 1], direction: 1 });
  const view = { x: -10, y: -10, width: 1, height: 1 };
  const reds = ([0, ...TURNS] as const).map(
    (turn) => renderReference(scene, { view, turn }).data[0],
  );
  expect(reds).toEqual([101, 100, 101, 100]);
  expect(cart.getBox()).toMatchObject({ x0: -0.5, x1: 0.5, y0: -1, y1: 1 });
  expect(() => scene.art.setViews('cart', ['a', 'b', 'a'])).toThrow(
    'one, two, four or eight names',
  );
});
