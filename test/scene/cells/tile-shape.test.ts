import { castRay, groundHeight, Scene } from 'dimetric/core';
import { expect, test } from 'vitest';

function sceneWith(tile, flips, width = 64) {
  const scene = new Scene();
  scene.art.setFrame('art', { image: 'sheet.png', rect: [0, 0, width, 64] });
  const layer = scene.addTileLayer({ band: 'actor' });
  layer.setTile(0, 0, scene.tiles.add({ image: 'art', ...tile }), flips);
  return scene;
}

const NEAR = { '+x': [0.75, 0.5], '-x': [0.25, 0.5], '+y': [0.5, 0.75], '-y': [0.5, 0.25] };

test.each([
  [0, {}, '-y'],
  [0, { flipX: true }, '-x'],
  [0, { flipY: true }, '+x'],
  [0, { flipX: true, flipY: true }, '+y'],
  [1, {}, '+x'],
  [2, {}, '+y'],
  [3, {}, '-x'],
  [1, { flipX: true }, '+y'],
])('a ramp toward -y, in direction %i and with %j, rises toward %s', (direction, flips, side) => {
  const scene = sceneWith({ ramp: '-y', size: [1, 1, 4], direction }, flips);
  expect(groundHeight(scene, NEAR[side])).toBe(3);
});

/** The ranges of x and y that a solid box covers, found by rays from each side. */
function footprint(scene, [x, y]) {
  const reach = (from, axis) => castRay(scene, [...from, 0.5], [x, y, 0.5])?.point[axis];
  return [reach([-9, y], 'x'), reach([9, y], 'x'), reach([x, -9], 'y'), reach([x, 9], 'y')];
}

test.each([
  // A wall along the +y edge.
  [{ size: [1, 0.25], boxOffset: [0, 0.375] }, { flipX: true }, 64, [0.75, 1, 0, 1]],
  [{ size: [1, 0.25], boxOffset: [0, 0.375] }, { flipY: true }, 64, [0, 0.25, 0, 1]],
  [{ size: [1, 0.25], boxOffset: [0, 0.375], direction: 1 }, {}, 64, [0, 0.25, 0, 1]],
  // Wide art sticks out to the right, and so does its base, flipped or not.
  [{ size: [2, 2], boxOffset: [0, -1] }, { flipX: true }, 128, [-0.5, 1.5, -1.5, 0.5]],
  [{ size: [2, 2], boxOffset: [0, -1] }, { flipY: true }, 128, [-0.5, 1.5, -1.5, 0.5]],
  // A trunk under the left half of a wide picture goes to the right half, 64 px further.
  [{ size: [0.5, 0.5] }, { flipX: true }, 128, [1.25, 1.75, -0.75, -0.25]],
  [{ size: [1, 1, 2] }, { flipX: true }, 16, [0, 1, 0, 1]],
])('the box %j with %j, under art %i px wide, covers %j', (tile, flips, width, ranges) => {
  const middle = [(ranges[0] + ranges[1]) / 2, (ranges[2] + ranges[3]) / 2];
  const found = footprint(sceneWith({ ...tile, solid: true }, flips, width), middle);
  expect(found).toEqual(ranges.map((edge) => expect.closeTo(edge)));
});
