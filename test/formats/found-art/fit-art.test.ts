import { addFittedArt, fitArt, type FittedArt, type Pixels, Scene } from 'dimetric/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitSheet } from '../../../src/formats/found-art/split-sheet.js';
import { type Block, CORNER, CRATE, DOORWAY, draw, drawPack, figureOf, FLAT } from './draw-pack.js';
import { RAMP, SLAB, STAIRS, studioOf, type Thing, TREE, WALL, WINDOW } from './draw-pack.js';

const COMPASS = ['_N', '_E', '_S', '_W'];
const STUDIO = studioOf(64, 32, 4);

const named = ({ art }: FittedArt, name: string) => art.find((thing) => thing.name === name)!;

/** The blocks that a scene gives an entity with this art. */
function blocksOf(fitted: FittedArt, name: string): Block[] {
  const { size, offset = [0, 0, 0], parts } = named(fitted, name).shape;
  return (parts ?? (size ? [{ size, offset }] : [])).map(
    ({ size: [w, l, h], offset: [x, y, z] }) => [
      x - w / 2,
      y - l / 2,
      z!,
      x + w / 2,
      y + l / 2,
      z! + h!,
    ],
  );
}

/** How far the worst side is from its place, in pixels along its own axis on the screen. */
function pixelsOff(
  found: Block | undefined,
  known: Block,
  tileWidth: number,
  tileHeight: number,
): number {
  const cell = Math.hypot(tileWidth, tileHeight) / 2;
  return Math.max(
    ...known.map(
      (side, i) =>
        Math.abs((found?.[i] ?? Infinity) - side) * (i % 3 === 2 ? tileHeight / 2 : cell),
    ),
  );
}

function trimmed({ width, height, data }: Pixels): Pixels {
  const inked = [...Array(width * height).keys()].filter((at) => data[4 * at + 3] > 0);
  const [xs, ys] = [inked.map((at) => at % width), inked.map((at) => Math.floor(at / width))];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [across, down] = [Math.max(...xs) + 1 - left, Math.max(...ys) + 1 - top];
  const rows = Array.from({ length: down }, (_, y) => [
    ...data.subarray(4 * ((top + y) * width + left)).subarray(0, 4 * across),
  ]);
  return { width: across, height: down, data: Uint8Array.from(rows.flat()) };
}

describe('packs of known boxes', () => {
  const share = fc.noBias(fc.integer({ min: 0, max: 1000 })).map((n) => n / 1000);
  const block = fc.tuple(share, share, share, share, share).map(([w, l, h, x, y]): Block => {
    const [width, length] = [0.15 + 0.85 * w, 0.15 + 0.85 * l];
    const [x0, y0] = [x * (1 - width) - 0.5, y * (1 - length) - 0.5];
    return [x0, y0, 0, x0 + width, y0 + length, 0.8 + 3 * h];
  });
  const sizes = [
    [32, 16],
    [64, 32],
    [64, 48],
    [100, 40],
    [128, 74],
  ];
  const cases = sizes.flatMap(([width, height]) => [1, 4].map((views) => [width, height, views]));

  test.each(cases)(
    '%i×%i with %i views: nine in ten are within 2 px',
    (tileWidth, tileHeight, views) => {
      const seed = tileWidth * tileHeight + views;
      const known = fc.sample(block, { seed, numRuns: views === 1 ? 20 : 10 });
      const studio = {
        ...studioOf(tileWidth, tileHeight, 12),
        shadows: true,
        samples: tileHeight === 48 ? 2 : 1,
      };
      const things = known.map((one, i): [string, Thing] => [
        `thing-${'abcdfghijklmopqrtuvx'[i]}`,
        { blocks: [one] },
      ]);
      const fitted = fitArt({
        floor: draw({ ...studio, shadows: false }, tileWidth === 64 ? FLAT : SLAB),
        ...drawPack(studio, Object.fromEntries(things), views === 1 ? [''] : COMPASS),
      });
      expect(fitted.projection).toEqual({ tileWidth, tileHeight, unitZ: tileHeight / 2 });
      expect(fitted.anchors.floor).toEqual(studio.feet);
      const errors = things.map(([name], i) =>
        pixelsOff(blocksOf(fitted, name)[0], known[i], tileWidth, tileHeight),
      );
      expect(errors.filter((error) => error <= 2).length).toBeGreaterThanOrEqual(
        0.9 * known.length,
      );
    },
  );
});

describe.each([[['']], [COMPASS]])('the pieces of a house, named %j', (endings) => {
  const things = {
    SLAB,
    WALL,
    CORNER,
    DOORWAY,
    WINDOW,
    RAMP,
    STAIRS,
    CRATE,
    TREE,
    FIGURE: figureOf(0.06),
  };
  const fitted = fitArt(drawPack(STUDIO, things, endings));

  test('each has its kind, and is solid or a floor', () => {
    const rows = fitted.art.map(({ name, kind, shape }) =>
      [name, kind, shape.parts?.length, shape.solid, shape.walkable, shape.ramp]
        .filter(Boolean)
        .join(' '),
    );
    expect(rows).toEqual([
      'CORNER box 2 true',
      'CRATE box true',
      'DOORWAY box 3 true',
      'FIGURE card true',
      'RAMP ramp -y',
      'SLAB floor true',
      'STAIRS ramp -y',
      'TREE card true',
      'WALL box true',
      'WINDOW box 4 true',
    ]);
  });

  test.each([
    ['SLAB', SLAB.blocks!],
    ['WALL', WALL.blocks!],
    ['DOORWAY', DOORWAY.blocks!],
    ['WINDOW', WINDOW.blocks!],
    ['RAMP', RAMP.blocks!],
    ['STAIRS', [[-0.5, -0.5, 0, 0.5, 0.5, 2]] as Block[]],
    ['CORNER', [WALL.blocks![0], [-0.5, -0.25, 0, -0.25, 0.5, 3]] as Block[]],
  ])('%s is within 2 px', (name, known) => {
    const found = blocksOf(fitted, name);
    expect(
      Math.max(...known.map((one, i) => pixelsOff(found[i], one, 64, 32))),
    ).toBeLessThanOrEqual(2);
  });
});

test.each([1, 2, 3])('one view of a ramp and of a corner after %i turns', (turn) => {
  const fitted = fitArt({
    floor: draw(STUDIO, FLAT),
    ramp: draw(STUDIO, RAMP, turn),
    corner: draw(STUDIO, CORNER, turn),
  });
  expect(named(fitted, 'ramp').shape.ramp).toBe(['-y', '+x', '+y', '-x'][turn]);
  const [x, y] = [turn < 3 ? 0.375 : -0.375, turn > 1 ? 0.375 : -0.375];
  const arms = named(fitted, 'corner').shape.parts!;
  expect(arms[0].offset[1]).toBeCloseTo(y, 1);
  expect(arms[1].offset[0]).toBeCloseTo(x, 1);
});

test.each([
  [['_N', '_W', '_S', '_E']],
  [['_N', '_S', '_E', '_W']],
  [['_NE', '_SE', '_SW', '_NW']],
  [['-0', '-1', '-2', '-3']],
  [['_01', '_04', '_03', '_02']],
  [['_north', '_East', '_SOUTH', '_west']],
  [[' (1)', ' (2)', ' (3)', ' (4)']],
  [['_000', '_090', '_180', '_270']],
  [['/n', '/e', '/s', '/w']],
])('views named %j are grouped, and ordered by their outlines', (endings) => {
  const fitted = fitArt(drawPack(STUDIO, { floor: FLAT, wall: WALL, tree: TREE }, endings));
  expect(fitted.views.wall).toEqual(endings.map((ending) => `wall${ending}`));
  expect(fitted.art.map(({ name, views }) => [name, views.length])).toEqual([
    ['floor', 4],
    ['tree', 4],
    ['wall', 4],
  ]);
  expect(named(fitted, 'wall').shape).toEqual({
    size: [1, 0.25, 3],
    offset: [0, -0.375, 0],
    solid: true,
  });
});

test('numbered frames are an animation, unless they are different things', () => {
  const walk = (prefix: string) =>
    [0.02, 0.05, 0.08, 0.05].map((stride, i) => [`${prefix}${i}`, draw(STUDIO, figureOf(stride))]);
  const tiles = [FLAT, WALL, CRATE, RAMP, TREE].map((thing, i) => [
    `tile_00${i}`,
    draw(STUDIO, thing),
  ]);
  const turning = COMPASS.flatMap((ending) => walk(`hero_run${ending}_`));
  const fitted = fitArt(Object.fromEntries([...walk('ghost-'), ...tiles, ...turning]));
  expect(Object.keys(fitted.animations).sort()).toEqual([
    'ghost',
    'hero_run_E',
    'hero_run_N',
    'hero_run_S',
    'hero_run_W',
  ]);
  expect(fitted.views).toEqual({ hero_run: COMPASS.map((ending) => `hero_run${ending}`) });
  expect(fitted.art.map(({ kind }) => kind).join(' ')).toBe('card card floor box box ramp card');
  expect(fitted.shapes.ghost).toEqual({});
});

test('one floor outweighs the many views of large crates', () => {
  const crateOf = (height: number): Thing => ({ blocks: [[-0.42, -0.42, 0, 0.42, 0.42, height]] });
  const crates = drawPack(STUDIO, { low: crateOf(0.5), tall: crateOf(2) }, COMPASS);
  expect(fitArt({ floor: draw(STUDIO, FLAT), ...crates }).projection.tileWidth).toBe(64);
});

test('things may stand beside a slab, on the level of its base', () => {
  const slab: Thing = { blocks: [[-0.5, -0.5, 0, 0.5, 0.5, 0.5]] };
  const fitted = fitArt(drawPack(STUDIO, { slab, wall: WALL, crate: CRATE }));
  expect(fitted.anchors.wall).toEqual(STUDIO.feet);
  expect(fitted.shapes.slab).toEqual({ size: [1, 1, 0.5], walkable: true });
});

test('a trimmed picture stands on the middle of its own base', () => {
  const pictures = Object.entries(drawPack(STUDIO, { floor: FLAT, crate: CRATE, tree: TREE }));
  const fitted = fitArt(
    Object.fromEntries(pictures.map(([name, pixels]) => [name, trimmed(pixels)])),
  );
  expect(fitted.projection.tileWidth).toBe(64);
  expect(pixelsOff(blocksOf(fitted, 'crate')[0], CRATE.blocks![0], 64, 32)).toBeLessThanOrEqual(2);
  expect(named(fitted, 'tree').kind).toBe('card');
});

test('without a floor, the tile size is a guess, and says so', () => {
  const fitted = fitArt(drawPack(studioOf(96, 56), { wall: WALL }, COMPASS));
  expect(fitted.warnings).toEqual(['no picture fills a cell, so 96×56 tiles are a guess']);
  expect(fitArt({ tree: draw(STUDIO, TREE) }, { tileWidth: 80 }).warnings).toEqual([]);
});

test('empty, opaque and round pictures are cards', () => {
  const filled = (alpha: number): Pixels => ({
    width: 40,
    height: 60,
    data: new Uint8Array(9600).fill(alpha),
  });
  const ball = draw(STUDIO, { balls: [{ middle: [0, 0, 0.7], radius: 0.5 }] });
  const fitted = fitArt({ floor: draw(STUDIO, FLAT), empty: filled(0), opaque: filled(255), ball });
  expect(fitted.art.map(({ kind }) => kind)).toEqual(['card', 'card', 'floor', 'card']);
  expect(fitArt({}).art).toEqual([]);
  expect(() => fitArt({ cut: { ...ball, height: 3 } })).toThrow(/^cut data: 64×3 needs/);
});

test('a scene takes all that was found', () => {
  const pictures = drawPack(STUDIO, { floor: SLAB, wall: WALL }, COMPASS);
  const fitted = fitArt(pictures);
  const scene = new Scene({ projection: fitted.projection });
  addFittedArt(scene, pictures, fitted);
  const wall = scene.add({ image: 'wall', position: [0.5, 0.5, 0], direction: 1 });
  expect(wall.getBox()).toEqual({ x0: 0.75, y0: 0, z0: 0, x1: 1, y1: 1, z1: 3 });
  expect(scene.bounds()).toEqual({ x: -8, y: -36, width: 40, height: 68 });
});

test('a sheet is cut into its cells, even where they touch', () => {
  const cube: Thing = { blocks: [[-0.5, -0.5, 0, 0.5, 0.5, 5]] };
  const cells = [cube, cube, FLAT, {}, WALL, CRATE].map((thing) => draw(studioOf(64, 32), thing));
  const sheet = { width: 192, height: 224, data: new Uint8Array(4 * 192 * 224) };
  for (const [i, { data }] of cells.entries()) {
    for (let y = 0; y < 112; y++) {
      sheet.data.set(
        data.subarray(256 * y, 256 * (y + 1)),
        4 * ((Math.floor(i / 3) * 112 + y) * 192 + (i % 3) * 64),
      );
    }
  }
  expect([...splitSheet(sheet)]).toEqual([0, 1, 2, 4, 5].map((place) => [place, cells[place]]));
});
