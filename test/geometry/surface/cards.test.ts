import { pick, Scene } from 'dimetric/core';
import { pixelAt, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';
import { seededRandom } from '../order/ray-test.js';

const view = { x: -160, y: -70, width: 320, height: 250 };

/** A round crown on a trunk, with a soft rim, and a soft shadow that lies below the feet. */
const treeTexel = (width: number, rgb: number[]) => (x: number, y: number) => {
  const crown = Math.hypot(x - width / 2, y - 22) - Math.min(22, width / 2);
  const inTrunk = Math.abs(x - width / 2) < 4 && y > 22 && y < 60;
  if (crown < -2 || inTrunk) return [...rgb, 255];
  if (crown < 0) return [...rgb, 128];
  return Math.hypot((x - width / 2) / 2, y - 56) < 8 ? [0, 0, 0, 96] : [0, 0, 0, 0];
};

function wood(seed: number) {
  const random = seededRandom(seed);
  const scene = new Scene({ background: '#305030' });
  const kinds = [48, 32, 20].map((width, i) => {
    const texel = treeTexel(width, [60 + 90 * i, 220 - 70 * i, 40 + 50 * i]);
    scene.art.setImage(`tree${i}`, image(width, 64, texel));
    return { name: `tree${i}`, width, texel };
  });
  // On eighths of a cell, so that art lies on whole pixels and many stand in one row.
  const trees = Array.from({ length: 90 }, (_, i) => {
    const [x, y] = [random(), random()].map((share) => Math.floor(share * 40) / 8);
    const kind = kinds[i % 3];
    scene.add({ id: `${i}`, position: [x, y, 0], image: kind.name, anchor: [kind.width / 2, 56] });
    return { ...kind, id: `${i}`, left: (x - y) * 32 - kind.width / 2, top: (x + y) * 16 - 56 };
  });
  return { scene, byFeet: trees.toSorted((a, b) => a.top - b.top) };
}

const texelsAt = (byFeet, x: number, y: number) =>
  byFeet
    .filter(({ left, top, width }) => x >= left && x < left + width && y >= top && y < top + 64)
    .map(({ id, left, top, texel }) => ({ id, rgba: texel(x - left, y - top) }));

test('on level ground, cards are drawn as a sort by feet draws them', async () => {
  const { scene } = wood(1);
  const sorted = await render(scene, { view, mode: 'tuple' });
  await expect(await render(scene, { view })).toMatchPicture(sorted);
  await expect(await render(scene, { view, mode: 'topological' })).toMatchPicture(sorted);
});

test('the reference and picks follow the feet too', async () => {
  const { scene, byFeet } = wood(2);
  const picture = await render(scene, { view, mode: 'reference' });
  const wrong = [];
  for (let y = 0; y < view.height; y += 3) {
    for (let x = 0; x < view.width; x += 3) {
      const texels = texelsAt(byFeet, view.x + x, view.y + y);
      const painted = texels.reduce(
        (under, { rgba }) => under.map((c, i) => c + ((rgba[i] - c) * rgba[3]) / 255),
        [0x30, 0x50, 0x30],
      );
      const hit = pick(scene, { x: view.x + x + 0.5, y: view.y + y + 0.5 });
      const isOff = painted.some((c, i) => Math.abs(c - pixelAt(picture, x, y)[i]) > 1.5);
      const front = texels.findLast(({ rgba }) => rgba[3] >= 128);
      if (isOff || hit?.entity?.id !== front?.id) wrong.push([x, y]);
    }
  }
  expect(wrong).toEqual([]);
});

test.each([
  [{}, 4],
  [{ solid: true }, 4],
  [{ size: [0.5, 0.5] }, 4.5 - 1 / 64],
  [{ walkable: true }, 4.5 - 1 / 64],
])('with %j, a hit just beside the middle has x + y = %d', (options, nearness) => {
  const scene = new Scene();
  scene.art.setImage(
    'post',
    image(16, 48, () => [255, 0, 0, 255]),
  );
  scene.add({ position: [2, 2, 0], image: 'post', ...options });
  const { point } = pick(scene, { x: 0.5, y: 50 });
  expect(point.x + point.y).toBeCloseTo(nearness, 3);
});
