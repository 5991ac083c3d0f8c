// What Tiled 1.8.2 cannot draw, and the places that other engines got wrong, by arithmetic.
import { pick, renderReference } from 'dimetric/core';
import { encodePng } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { layer, open, pixel, TILESETS, tmx } from './small-maps.js';

const LARGE = { tilewidth: 64, tileheight: 32 };
const CLEAR = [0, 0, 0, 0];
const [RED, GREEN, BLUE] = [
  [220, 60, 50, 255],
  [60, 170, 80, 255],
  [60, 100, 220, 255],
];

/** A map whose gid 1 is a white image, a rectangle or a diamond. */
function withTile(width, height, body, header, { diamond = false } = {}) {
  const data = new Uint8Array(4 * width * height).map((_, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor(at / 4 / width)];
    const distance = Math.abs((2 * x + 1) / width - 1) + Math.abs((2 * y + 1) / height - 1);
    return diamond && distance > 1 ? 0 : 255;
  });
  const tileset = '<tileset firstgid="1"><tile id="0"><image source="white.png"/></tile></tileset>';
  return open(tmx(tileset + body, header), {}, { 'white.png': encodePng({ width, height, data }) });
}

function posts(header: string, inner = '') {
  return `<tileset firstgid="1" name="posts" tilewidth="16" tileheight="32" ${header}>
    <image source="art/posts.png"/>${inner}</tileset>`;
}

describe('isometric maps', () => {
  test("both of an object's coordinates count in tile heights", async () => {
    const objects = '<objectgroup><object x="1058" y="552"><point/></object></objectgroup>';
    const scene = await open(tmx(objects, { tilewidth: 92, tileheight: 46 }));
    expect(scene.layers[0].data.shapes[0].position).toEqual([23, 12, 0]);
  });

  test('a tile object stands on the middle of its bottom edge', async () => {
    const objects = '<objectgroup><object id="7" gid="1" x="48" y="80"/></objectgroup>';
    const scene = await withTile(64, 96, objects, LARGE);
    expect(scene.get('object-7').position).toEqual([1.5, 2.5, 0]);
    expect(scene.bounds()).toEqual({ x: -64, y: -32, width: 64, height: 96 });
  });

  test('a map 2 wide and 5 high has its top vertex 160 px from the left', async () => {
    const floor = layer('Floor', Array(5).fill([1, 1]));
    const scene = await withTile(64, 32, floor, { ...LARGE, width: 2, height: 5 });
    expect(scene.bounds()).toEqual({ x: -160, y: 0, width: 224, height: 112 });
  });

  test('entry 33 of the chunk at (−16, −16) is cell (−15, −14)', async () => {
    const gids = Array.from({ length: 256 }, (_, entry) => Number(entry === 33));
    const chunk = `<chunk x="-16" y="-16" width="16" height="16">${gids.join()}</chunk>`;
    const body = `${TILESETS}<layer><data encoding="csv">${chunk}</data></layer>`;
    const scene = await open(tmx(body, { infinite: 1 }));
    expect(scene.layers[0].bounds()).toEqual({ minX: -15, minY: -14, maxX: -15, maxY: -14 });
  });

  test('the top bits of a gid flip its tile, and the hexagonal turn does nothing', async () => {
    const scene = await open(tmx(TILESETS + layer('L', [[2147483653, 536870917, 268435461]])));
    const plain = { id: 5, flipX: false, flipY: false, flipDiagonal: false };
    expect([0, 1, 2].map((x) => scene.layers[0].getTile(x, 0))).toMatchObject([
      { ...plain, flipX: true },
      { ...plain, flipDiagonal: true },
      plain,
    ]);
  });
});

describe.each([
  // The top vertex of cell (0, 0), and the top left of cell (1, 1), in Tiled's pixels.
  ['y', 'odd', [32, 0], [96, 16]],
  ['y', 'even', [64, 0], [64, 16]],
  ['x', 'odd', [32, 0], [32, 48]],
  ['x', 'even', [32, 16], [32, 32]],
])('a map staggered on %s, %s', (staggeraxis, staggerindex, origin, corner) => {
  const header = { ...LARGE, orientation: 'staggered', staggeraxis, staggerindex };
  const filled = (side) => layer('Floor', Array(side).fill(Array(side).fill(1)));

  /** The middle of a cell in screen space, by Tiled's rule for its rectangle. */
  function middle(x, y) {
    const isShifted = Math.abs(staggeraxis === 'y' ? y : x) % 2 === Number(staggerindex === 'odd');
    const [left, top] =
      staggeraxis === 'y' ? [64 * x + 32 * +isShifted, 16 * y] : [32 * x, 32 * y + 16 * +isShifted];
    return { x: left + 32 - origin[0], y: top + 16 - origin[1] };
  }

  test(`has cell (1, 1) at (${corner.join(', ')})`, async () => {
    const scene = await withTile(
      64,
      32,
      layer('Floor', [
        [0, 0],
        [0, 1],
      ]),
      header,
    );
    const { x, y } = scene.bounds();
    expect([x + origin[0], y + origin[1]]).toEqual(corner);
  });

  test('is picked right, up to the corners of every cell', async () => {
    const scene = await withTile(64, 32, filled(5), header, { diamond: true });
    for (let y = 0; y < 5; y++) {
      for (let x = 0; x < 5; x++) {
        for (const [dx, dy] of [
          [0, 0],
          [-29, 0],
          [29, 0],
          [0, -14],
          [0, 14],
        ]) {
          const point = { x: middle(x, y).x + dx, y: middle(x, y).y + dy };
          expect(pick(scene, point).cell).toEqual({ x, y });
          expect(scene.projection.toCell(point)).toEqual({ x, y });
        }
      }
    }
  });

  test('has as neighbours the cells whose diamonds touch', async () => {
    const { projection } = await open(tmx('', header));
    for (const [x, y] of [
      [2, 2],
      [3, 2],
      [2, 3],
      [-3, -3],
    ]) {
      const steps = projection
        .neighbors({ x, y }, 8)
        .map((cell) => middle(cell.x, cell.y))
        .map((to) => `${to.x - middle(x, y).x},${to.y - middle(x, y).y}`);
      expect(new Set(steps.slice(0, 4))).toEqual(new Set(['32,16', '-32,16', '32,-16', '-32,-16']));
      expect(new Set(steps.slice(4))).toEqual(new Set(['64,0', '-64,0', '0,32', '0,-32']));
    }
  });

  test('loses no tile at the edge of a small view', async () => {
    const scene = await withTile(64, 32, filled(12), header, { diamond: true });
    for (let step = 0; step < 40; step++) {
      const view = { x: 40 + 5 * step, y: 40 + 3 * step, width: 9, height: 7 };
      expect(renderReference(scene, { view }).data.every((byte) => byte === 255)).toBe(true);
    }
  });
});

test("the corners of a staggered cell's rectangle belong to its neighbours", async () => {
  const { projection } = await open(tmx('', { ...LARGE, orientation: 'staggered' }));
  const cells = [
    [32, 16],
    [60, 30],
    [4, 30],
  ].map(([x, y]) => projection.toCell({ x: x - 32, y }));
  expect(cells).toEqual([
    { x: 0, y: 0 },
    { x: 0, y: 1 },
    { x: -1, y: 1 },
  ]);
});

describe('features that are newer than Tiled 1.8', () => {
  test("a tile shows only its image's sub-rectangle", async () => {
    const tile =
      '<tile id="0" x="16" y="4" width="8" height="10"><image source="art/posts.png"/></tile>';
    const scene = await open(tmx(`<tileset firstgid="1">${tile}</tileset>${layer('L', [[1]])}`));
    const { view, data } = renderReference(scene);
    expect(view).toEqual({ x: -16, y: 6, width: 8, height: 10 });
    expect([...data]).toEqual(Array(80).fill(GREEN).flat());
  });

  test("a tile drawn at the grid's size fills its cell, and its offset stretches too", async () => {
    const tileset = posts('tilerendersize="grid"', '<tileoffset x="2" y="4"/>');
    const scene = await open(tmx(tileset + layer('L', [[1]])));
    expect(scene.bounds()).toEqual({ x: -16 + 4, y: 2, width: 32, height: 16 });
    expect(pixel(scene, 3, 9)).toEqual(RED);
    expect(pixel(scene, 4, 9)).toEqual([176, 48, 40, 255]);
  });

  test('a tile that keeps its proportions is centred', async () => {
    const fit = 'fillmode="preserve-aspect-fit"';
    const tile = await open(tmx(posts(`${fit} tilerendersize="grid"`) + layer('L', [[1]])));
    expect(tile.bounds()).toEqual({ x: -4, y: 0, width: 8, height: 16 });
    const objects = '<objectgroup><object gid="1" width="32" height="100"/></objectgroup>';
    const object = await open(tmx(posts(fit) + objects));
    expect(object.bounds()).toEqual({ x: -16, y: -82, width: 32, height: 64 });
  });

  test("an object's opacity multiplies its layer's", async () => {
    const objects = '<objectgroup opacity="0.5"><object gid="1" opacity="0.8"/></objectgroup>';
    expect(pixel(await open(tmx(posts('') + objects)), -8, -32)[3]).toBe(102);
  });
});

describe('features that a still picture from Tiled cannot show', () => {
  const animated = (...durations) => {
    const frames = durations.map((time, id) => `<frame tileid="${id}" duration="${time}"/>`);
    return posts('', `<tile id="0"><animation>${frames.join('')}</animation></tile>`);
  };
  const at = (scene, time, x, y) => pixel(Object.assign(scene, { time }), x, y);

  test('tiles and tile objects are animated', async () => {
    const objects = '<objectgroup><object gid="1" x="64" y="64"/></objectgroup>';
    const scene = await open(tmx(animated(100, 300, 50) + layer('L', [[1]]) + objects));
    const times = [0, 0.099, 0.101, 0.399, 0.401, 0.451];
    const colors = [RED, RED, GREEN, GREEN, BLUE, RED];
    expect(times.map((time) => at(scene, time, -16, -16))).toEqual(colors);
    expect(times.map((time) => at(scene, time, -8, 32))).toEqual(colors);
  });

  test('an animation stops on a frame of no duration', async () => {
    const scene = await open(tmx(animated(100, 0, 50) + layer('L', [[1]])));
    expect([0, 0.2, 60].map((time) => at(scene, time, -16, -16))).toEqual([RED, GREEN, GREEN]);
  });

  test("parallax multiplies through groups, and counts from the map's origin for it", async () => {
    const body = `${posts('')}<group parallaxx="0.5">${layer('L', [[1]], { parallaxx: 0.5 })}</group>`;
    const scene = await open(tmx(body, { parallaxoriginx: -52 }));
    // Tiled adds −52 to the centre: no shift at screen x 52 − 32 = 20.
    // The camera at 60 carries the layer 40 × 0.75 along.
    const view = { x: 0, y: -16, width: 120, height: 1 };
    const { data } = renderReference(scene, { view, parallax: true });
    expect(data.findIndex(Boolean) / 4).toBe(-16 + 30);
  });

  test("the background colour has its alpha first, and a tint's alpha fades its layer", async () => {
    expect((await open(tmx('', { backgroundcolor: '#80102030' }))).background).toBe('#10203080');
    const scene = await open(tmx(posts('') + layer('L', [[1]], { tintcolor: '#33ff0000' })));
    expect(pixel(scene, -16, -16)).toEqual([220, 0, 0, 51]);
    expect(pixel(scene, -17, -16)).toEqual(CLEAR);
  });
});
