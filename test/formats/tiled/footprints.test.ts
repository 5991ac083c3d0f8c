import { Pathfinder, renderReference } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { layer, open, properties, tmx } from './small-maps.js';

// A tile of 32 × 32 pixels on a grid of 32 × 16: its cell is the diamond in its lower half.
const tileset = (shapes, inner = '', grid = '') =>
  `<tileset firstgid="1" tilewidth="32" tileheight="32">${grid}<image source="art/posts.png"/>
    <tile id="0">${inner}<objectgroup>${shapes}</objectgroup></tile></tileset>`;
const polygon = (points, kind = 'polygon') => `<object><${kind} points="${points}"/></object>`;
/** The half of the cell toward +y. */
const HALF = polygon('8,20 24,28 16,32 0,24');

describe("a tile's collision shape is its footprint", () => {
  const ISOMETRIC = '<grid orientation="isometric" width="32" height="16"/>';
  test.each([
    ['a diamond traced by hand', polygon('16,15.5 32.5,24 16,32.4 -0.4,24'), [1, 1], [0, 0]],
    ['a part of the cell', HALF, [1, 0.5], [0, 0.25]],
    ["a block's silhouette", polygon('16,0 32,8 32,24 16,32 0,24 0,8'), [1, 1], [0, 0]],
    ['a rectangle round the art', '<object width="32" height="32"/>', [1, 1], [0, 0]],
    [
      'an ellipse',
      '<object x="8" y="20" width="16" height="8"><ellipse/></object>',
      [0.5, 0.5],
      [0, 0],
    ],
    ['a line along an edge', polygon('0,24 16,32', 'polyline'), [1, 1 / 16], [0, 15 / 32]],
    [
      'a rectangle on an isometric grid',
      '<object y="8" width="16" height="8"/>',
      [1, 0.5],
      [0, 0.25],
      ISOMETRIC,
    ],
  ])('%s', async (_, shapes, size, boxOffset, grid?) => {
    const scene = await open(tmx(tileset(shapes, '', grid)));
    expect(scene.tiles.get(1)).toMatchObject({ size, boxOffset, solid: true });
  });

  test('so that paths go round it, unless that is turned off', async () => {
    const map = tmx(tileset(HALF) + layer('Floor', [[2, 2, 2]]) + layer('Posts', [[0, 1, 0]]));
    const path = async (options) =>
      new Pathfinder(await open(map, options)).findPath({ x: 0, y: 0 }, { x: 2, y: 0 });
    expect(await path({})).toBeNull();
    expect((await path({ collisionShapes: false })).cost).toBe(2);
  });

  test('unless properties state one', async () => {
    const scene = await open(tmx(tileset(HALF, properties({ boxWidth: 0.25 }))));
    expect(scene.tiles.get(1)).toMatchObject({ size: [0.25, 1], boxOffset: [0, 0], solid: true });
  });
});

describe('a tile object', () => {
  const FLIP_X = 2 ** 31;
  // Its bottom edge is on the front corner of cell (0, 0).
  const object = (gid) => `<objectgroup><object id="1" gid="${gid}" x="16" y="16"/></objectgroup>`;

  test.each([
    [1, { x0: 0, x1: 1, y0: 0.5, y1: 1 }],
    [1 + FLIP_X, { x0: 0.5, x1: 1, y0: 0, y1: 1 }],
  ])('with gid %i stands on its footprint, and is drawn where it was', async (gid, box) => {
    const map = tmx(tileset(HALF) + object(gid));
    const [scene, plain] = [await open(map), await open(map, { collisionShapes: false })];
    expect(scene.get('object-1').getBox()).toMatchObject(box);
    await expect(renderReference(scene)).toMatchPicture(renderReference(plain));
  });

  test("that is flipped has its tile's shape mirrored", async () => {
    const shape = properties({ ramp: '-y', boxWidth: 1, boxLength: 2, boxHeight: 1 });
    const scene = await open(tmx(tileset('', shape) + object(1 + FLIP_X)));
    expect(scene.get('object-1')).toMatchObject({ ramp: '-x', size: [2, 1, 1] });
  });
});
