import { Autotiler, parseScene, Scene, serializeScene } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { layer as tmxLayer, open, tmx } from '../../formats/tiled/small-maps.js';
import { describeWithMaps, sharedMap } from '../../support/shared-maps.js';

const EDGES = { '+x': [1, 0], '-x': [-1, 0], '+y': [0, 1], '-y': [0, -1] };
const CORNERS = { '+x+y': [1, 1], '-x+y': [-1, 1], '+x-y': [1, -1], '-x-y': [-1, -1] };
const KINDS = { edge: EDGES, corner: CORNERS, mixed: { ...EDGES, ...CORNERS } };
const AREA = { minX: 0, minY: 0, maxX: 5, maxY: 5 };

/** A scene with a tile for every way to put `a` and `ground` on the sides. Its `data` lists those of `a`. */
function sceneWith(
  kind,
  { ground, keep = (reached: string[]) => reached.length >= 0, projection = {} } = {},
) {
  const scene = new Scene({ projection });
  const sides = Object.keys(KINDS[kind]);
  for (let bits = 0; bits < 2 ** sides.length; bits++) {
    const reached = sides.filter((_, at) => bits & (1 << at));
    const isBlob = reached.every((side) =>
      [side.slice(0, 2), side.slice(-2)].every((edge) => reached.includes(edge)),
    );
    if (!keep(reached) || (kind === 'mixed' && !isBlob) || (bits === 0 && !ground)) continue;
    const set = Object.fromEntries(
      sides.map((side) => [side, reached.includes(side) ? 'a' : ground]),
    );
    scene.tiles.add({ joins: { set }, data: reached });
  }
  return { scene, layer: scene.addTileLayer() };
}

const strokes = fc.array(
  fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 4 }), fc.nat(3).map(Boolean)),
  { maxLength: 30, size: 'max' },
);

describe.each([undefined, 'grass'])('on a background of %s', (ground) => {
  function check(kind, expected) {
    const property = fc.property(strokes, (list) => {
      const { layer } = sceneWith(kind, { ground });
      const tiler = new Autotiler(layer, 'set');
      tiler.fill(AREA, null);
      for (const [x, y, isOn] of list) tiler.paint(x, y, isOn ? 'a' : null);
      for (let y = 0; y <= 5; y++) {
        for (let x = 0; x <= 5; x++) expected(list, x, y, layer.getTile(x, y)?.data ?? []);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  }

  test.each(['edge', 'mixed'])('an %s set joins just the painted cells that touch', (kind) =>
    check(kind, (list, x, y, shown) => {
      const isOn = (dx, dy) => list.findLast(([a, b]) => a === x + dx && b === y + dy)?.[2];
      const joined = Object.keys(KINDS[kind]).filter((side) => {
        const [dx, dy] = KINDS[kind][side];
        return isOn(0, 0) && isOn(dx, 0) && isOn(0, dy) && isOn(dx, dy);
      });
      // These sets have no tile for a lone cell, so a dead end stands in.
      if (isOn(0, 0) && joined.length === 0) expect(shown).toHaveLength(1);
      else expect(shown).toEqual(joined);
    }),
  );

  test('in a corner set, each corner has what was last painted on it', () =>
    check('corner', (list, x, y, shown) => {
      const last = ([dx, dy]) =>
        list.findLast(([a, b]) => [x, x + dx].includes(a) && [y, y + dy].includes(b))?.[2];
      expect(shown).toEqual(Object.keys(CORNERS).filter((side) => last(CORNERS[side])));
    }));
});

describe('the background that is guessed', () => {
  /** Sand borders on paving and on mud, which never meet. */
  const desert = [
    ...['paving', 'mud'].flatMap((terrain) =>
      Array.from({ length: 15 }, (_, n) =>
        Object.keys(CORNERS).map((side, bit) => [side, (n + 1) & (1 << bit) ? terrain : 'sand']),
      ),
    ),
    Object.keys(CORNERS).map((side) => [side, 'sand']),
  ];

  test.each([0, 7, 14, 15, 29, 30])('is what the others border on, from tile %i on', (first) => {
    const scene = new Scene();
    for (const sides of [...desert.slice(first), ...desert.slice(0, first)]) {
      scene.tiles.add({ joins: { set: Object.fromEntries(sides) } });
    }
    const tiler = new Autotiler(scene.addTileLayer(), 'set');
    tiler.fill(AREA, 'sand');
    tiler.paint(3, 3, 'mud');
    tiler.paint(3, 3, null);
    expect(Object.values(tiler.get(3, 3))).toEqual(['sand', 'sand', 'sand', 'sand']);
  });
});

describe.each([undefined, 'grass'])('outer corners on the corner alone, on %s', (ground) => {
  /** Each edge has stone if both of its corners do. */
  function addTile(scene, corners) {
    const hasStone = (side) =>
      Object.keys(CORNERS).every((corner) => !corner.includes(side) || corners.includes(corner));
    const sides = Object.keys(KINDS.mixed).map((side) => [side, hasStone(side) ? 'stone' : ground]);
    scene.tiles.add({ joins: { set: Object.fromEntries(sides) }, data: corners });
  }
  const cornersWith = (...parts) =>
    Object.keys(CORNERS).filter((corner) => parts.every((part) => corner.includes(part)));

  test('nine tiles go round a block without a seam, and erasing takes it away', () => {
    const scene = new Scene();
    for (const y of ['+y', '', '-y']) {
      for (const x of ['+x', '', '-x']) addTile(scene, cornersWith(x, y));
    }
    if (ground) addTile(scene, []);
    const layer = scene.addTileLayer();
    const tiler = new Autotiler(layer, 'set');
    const rows = () =>
      [0, 1, 2, 3].map((y) =>
        [0, 1, 2, 3].map((x) => (layer.getTile(x, y)?.id ?? 0) % 10).join(''),
      );
    const block = { minX: 1, minY: 1, maxX: 2, maxY: 2 };
    tiler.fill(AREA, null);
    tiler.fill(block, 'stone');
    expect(rows()).toEqual(['1223', '4556', '4556', '7889']);
    tiler.fill(block, null);
    expect(rows()).toEqual(['0000', '0000', '0000', '0000']);
  });

  test('with all its tiles, each corner has what was last painted on it', () => {
    const property = fc.property(strokes, (list) => {
      const scene = new Scene();
      for (let bits = ground ? 0 : 1; bits < 16; bits++) {
        addTile(
          scene,
          cornersWith().filter((_, at) => bits & (1 << at)),
        );
      }
      const layer = scene.addTileLayer();
      const tiler = new Autotiler(layer, 'set', { background: ground });
      tiler.fill(AREA, null);
      for (const [x, y, isOn] of list) tiler.paint(x, y, isOn ? 'stone' : null);
      for (let at = 0; at < 36; at++) {
        const [x, y] = [at % 6, Math.floor(at / 6)];
        const last = ([dx, dy]) =>
          list.findLast(([a, b]) => [x, x + dx].includes(a) && [y, y + dy].includes(b))?.[2];
        const expected = cornersWith().filter((side) => last(CORNERS[side]));
        expect(layer.getTile(x, y)?.data ?? []).toEqual(expected);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

test('a set that lacks a tile says which, and changes nothing', () => {
  const { layer } = sceneWith('edge', { keep: (reached) => reached.length !== 3 });
  new Autotiler(layer, 'set').fill({ minX: 0, minY: 0, maxX: 2, maxY: 0 }, 'a');
  expect(() => new Autotiler(layer, 'set').paint(1, 1, 'a')).toThrow(
    '"set" lacks a tile: cell (1, 0) needs one with -y: none, +x: a, +y: a, -x: a',
  );
  expect([layer.getTile(1, 1), layer.getTile(1, 0).data]).toEqual([null, ['+x', '-x']]);
  new Autotiler(layer, 'set', { nearest: true }).paint(1, 1, 'a');
  expect(layer.getTile(1, 0).data).toHaveLength(4);
});

test('a slip is refused by name', () => {
  const { layer } = sceneWith('edge');
  expect(() => new Autotiler(layer, 'sets')).toThrow('the scene has "set"');
  expect(() => new Autotiler(layer, 'set').paint(0, 0, 'b')).toThrow('expected "a" or null');
  expect(() => new Autotiler(layer, 'set').paintCorner(0, 0, 'a')).toThrow('not a corner set');
});

test('variants follow their weights, whatever the order of painting', () => {
  const paint = (order) => {
    const { scene, layer } = sceneWith('corner');
    const full = Object.fromEntries(Object.keys(CORNERS).map((side) => [side, 'a']));
    const common = scene.tiles.add({ joins: { set: { ...full, weight: 3 } } });
    const cells = Array.from({ length: 1600 }, (_, at) => [at % 40, Math.floor(at / 40)]);
    const tiler = new Autotiler(layer, 'set');
    for (const [x, y] of order(cells)) tiler.paint(x, y, 'a');
    return cells.map(([x, y]) => layer.getTile(x, y).id === common);
  };
  const forward = paint((cells) => cells);
  expect(paint((cells) => cells.toReversed())).toEqual(forward);
  expect(forward.filter(Boolean).length / 1600).toBeCloseTo(0.75, 1);
});

test('a road crosses a river on a bridge, and a lone cell takes its own tile', () => {
  const { scene, layer } = sceneWith('edge');
  const add = (set) => scene.tiles.add({ joins: { set } });
  const river = { '+y': 'river', '-y': 'river' };
  const [bridge, post] = [add({ ...river, '+x': 'a', '-x': 'a' }), add({ center: 'a' })];
  layer.fill({ minX: 1, minY: 0, maxX: 1, maxY: 2 }, add(river));
  const tiler = new Autotiler(layer, 'set');
  tiler.paintCells(
    [
      [0, 1],
      [1, 1],
      [2, 1],
      [4, 1],
    ],
    'a',
  );
  expect([layer.getTile(1, 1).id, layer.getTile(4, 1).id]).toEqual([bridge, post]);
  expect(tiler.get(4, 1)).toEqual({ center: 'a' });
});

test('painting goes on in a saved scene, on the terrain, and not over holes', () => {
  const { scene } = sceneWith('edge');
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 2, maxY: 0 }, { height: 1 });
  new Autotiler(scene.terrain, 'set').paint(0, 0, 'a');
  const { terrain, tiles } = parseScene(JSON.parse(JSON.stringify(serializeScene(scene))));
  new Autotiler(terrain, 'set').fill({ minX: 1, minY: 0, maxX: 3, maxY: 0 }, 'a');
  const shown = [0, 1, 2, 3].map((x) => tiles.get(terrain.get(x, 0).tile)?.data);
  expect(shown).toEqual([['+x'], ['+x', '-x'], ['-x'], undefined]);
});

test('neighbours on a staggered map are those whose diamonds touch, and flips count', () => {
  const { layer } = sceneWith('edge', { projection: { stagger: { axis: 'y', index: 'odd' } } });
  const tiler = new Autotiler(layer, 'set');
  // Odd rows are shifted right, so (2, 3) lies below and to the right of (2, 2).
  expect(
    tiler.paintCells(
      [
        [2, 2],
        [2, 3],
      ],
      'a',
    ),
  ).toEqual([
    { x: 2, y: 2 },
    { x: 2, y: 3 },
  ]);
  expect(layer.getTile(2, 2).data).toEqual(['+x']);
  layer.setTile(9, 9, 1 + 4, { flipX: true }); // +x and +y
  layer.setTile(7, 7, 1 + 8, { flipX: true }); // +x and -y
  layer.setTile(5, 5, 1 + 2, { flipY: true }); // +x and -x
  expect([9, 7, 5].map((at) => Object.keys(tiler.get(at, at)).join())).toEqual([
    '+x,+y,center',
    '+y,-x,center',
    '-y,+y,center',
  ]);
});

describe("Tiled's sets", () => {
  const map = (inner) =>
    open(
      tmx(
        `<tileset firstgid="1" tilewidth="32" tileheight="16"><image source="art/floor.png"/>${inner}</tileset>${tmxLayer('L', [[1]])}`,
      ),
    );
  const wang = (
    type,
    id,
  ) => `<tile id="0" probability="0.5"/><wangsets><wangset name="S" type="${type}">
    <wangcolor name="a"/><wangcolor name="b"/><wangtile tileid="0" wangid="${id}"/></wangset></wangsets>`;
  const old =
    '<terraintypes><terrain name="a"/><terrain name="b"/></terraintypes><tile id="0" terrain="0,1,,0"/>';

  test.each([
    [wang('edge', '1,2,2,0,0,0,0,0'), { S: { '-y': 'a', '+x': 'b', weight: 0.5 } }],
    [wang('corner', '1,2,2,0,0,0,0,1'), { S: { '+x-y': 'b', '-x-y': 'a', weight: 0.5 } }],
    [wang('mixed', '0,0,0,1,2,0,0,0'), { S: { '+x+y': 'a', '+y': 'b', weight: 0.5 } }],
    [old, { Terrains: { '-x-y': 'a', '+x-y': 'b', '+x+y': 'a' } }],
  ])('give joins: %#', async (inner, joins) => {
    expect((await map(inner)).tiles.get(1).joins).toEqual(joins);
  });

  test('give a warning if they are damaged', async () => {
    const { warnings } = await map(wang('edge', '3,0,0,0,0,0,0,0'));
    expect(warnings).toEqual([expect.stringContaining('wangid: expected 8 numbers up to 2')]);
  });
});

describeWithMaps('a real map with a terrain set', () => {
  test('joins as Tiled painted it, and after more painting', async () => {
    const scene = await loadScene(sharedMap('tiled-staggered-infinite').file);
    const tiler = new Autotiler(scene.layers[0], 'Terrains');
    // Its upper rows and its last column have seams in Tiled too.
    const lakes = { minX: 0, minY: 22, maxX: 23, maxY: 49 };
    const seams = () => {
      let count = 0;
      scene.projection.walkBackToFront(lakes, (x, y) => {
        const { x: gridX, y: gridY } = scene.projection.cellToGrid({ x, y });
        const next = scene.projection.gridToCell([gridX + 1, gridY]);
        const [a, b] = [tiler.get(x, y), tiler.get(next.x, next.y)];
        if (b && (a['+x+y'] !== b['-x+y'] || a['+x-y'] !== b['-x-y'])) count++;
      });
      return count;
    };
    expect(seams()).toBe(0);
    expect(tiler.paint(2, 40, 'Water')).toHaveLength(9);
    tiler.fill({ minX: 8, minY: 32, maxX: 9, maxY: 44 }, 'Grass');
    expect(seams()).toBe(0);
  });
});
