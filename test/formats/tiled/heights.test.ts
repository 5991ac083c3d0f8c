import { join } from 'node:path';
import { groundHeight, Pathfinder, pick, renderReference } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../support/project.js';
import { describeWithMaps, sharedMaps } from '../../support/shared-maps.js';
import { agreement } from './agreement.js';
import { layer, open, properties, TILESETS, tmx } from './small-maps.js';

describe("the guide's hill, which stacks by layer offsets", () => {
  const hill = () => loadScene(join(ROOT, 'docs/examples/heights/hill.tmx'));

  test('a click gives the raised cell', async () => {
    const scene = await hill();
    // The middle of (2, 2) is 80 px down, less two blocks of 32 px.
    expect(pick(scene, { x: 0, y: 16 })).toMatchObject({
      layer: { name: 'Hill' },
      cell: { x: 2, y: 2 },
      face: 'top',
      point: { x: 2.5, y: 2.5, z: 2 },
    });
    const levels = [0.5, 2.5, 3.5].map((x) => groundHeight(scene, { x, y: 1.5 }));
    expect(levels).toEqual([1, 2, 3]);
  });

  test('a tile object stands on the block that it was put on', async () => {
    expect((await hill()).entities.map(({ position }) => position)).toEqual([[4.5, 1.5, 3]]);
  });

  test('an entity shows on a block, and is hidden behind one', async () => {
    const scene = await hill();
    const unit = scene.add({ size: [0.25, 0.25, 0.25] });
    const isSeenAt = (x: number, y: number, z: number) => {
      unit.moveTo(x, y, z);
      return pick(scene, scene.projection.toScreen(unit))?.entity === unit;
    };
    expect([isSeenAt(2.5, 2.5, 2), isSeenAt(2.5, 0.5, 1)]).toEqual([true, false]);
  });

  test('paths take the ramp, and keep out of the water', async () => {
    const paths = new Pathfinder(await hill(), { neighbors: 4, maxClimb: 0 });
    const levels = paths.findPath({ x: 2, y: 5 }, { x: 2, y: 3 })?.cells.map(({ z }) => z);
    expect(levels).toEqual([1, 1.5, 2]);
    expect(paths.findPath({ x: 2, y: 5 }, { x: 5, y: 5 })).toBeNull();
  });

  test('its picture in the guide is up to date', async () => {
    await expect(renderReference(await hill())).toMatchPicture(join(ROOT, 'docs/images/hill.png'));
  });
});

describe('options', () => {
  const floor = layer('floor', [
    [1, 1],
    [1, 1],
  ]);
  const upper = (inner = '') =>
    layer(
      'upper',
      [
        [2, 0],
        [0, 0],
      ],
      {},
      inner,
    );
  const middleOfFirstCell = { x: 0, y: 8 };

  test.each([
    ['a layer', { layers: { upper: { elevation: 2 } } }, ''],
    ['a property', {}, properties({ elevation: 2 })],
    ['a tile', { tiles: { 2: { elevation: 2 } } }, ''],
    [
      'a region',
      { regions: [{ minX: 0, minY: 0, maxX: 0, maxY: 0, elevation: 2, layer: 'upper' }] },
      '',
    ],
  ])('the elevation of %s moves the cell, and not the art', async (_, options, inner) => {
    const scene = await open(tmx(TILESETS + floor + upper(inner)), options);
    expect(pick(scene, middleOfFirstCell)).toMatchObject({
      cell: { x: 1, y: 1 },
      paintedCell: { x: 0, y: 0 },
      point: { z: 2 },
    });
    const flat = await open(tmx(TILESETS + floor + upper()));
    await expect(renderReference(scene)).toMatchPicture(renderReference(flat));
  });

  test('a shift of half a cell is an error that names the layer', async () => {
    const loading = open(tmx(TILESETS + floor + upper()), { layers: { upper: { elevation: 1 } } });
    await expect(loading).rejects.toThrow(/map\.tmx.*upper/);
  });

  test.each([{ collisionLayers: ['upper'] }, { tiles: { 2: { walkable: false } } }])(
    '%j blocks a cell',
    async (options) => {
      const paths = new Pathfinder(await open(tmx(TILESETS + floor + upper()), options));
      expect(paths.findPath({ x: 1, y: 0 }, { x: 0, y: 0 })).toBeNull();
      expect(paths.findPath({ x: 1, y: 0 }, { x: 0, y: 1 })?.cost).toBe(2);
    },
  );

  test('a layer that the map lacks is an error that lists those it has', async () => {
    await expect(open(tmx(TILESETS + floor), { actorLayers: ['flor'] })).rejects.toThrow('"floor"');
  });
});

describeWithMaps('a real map that stacks blocks by painting further up', () => {
  const layers = {
    Ground: { elevation: 0 },
    PlayerLevel: { elevation: 1 },
    PlayerLevelCollider: { elevation: 1 },
    'Above 1': { elevation: 2 },
  };
  const { file } = sharedMaps.find(({ name }) => name === 'excalibur-blocks') ?? { file: '' };
  const raised = () => loadScene(file, { tiled: { unitZ: 64, blocks: true, layers } });

  test('a click gives the raised cell, and an entity stands on it or behind it', async () => {
    const scene = await raised();
    const top = { x: (15.5 - 10.5) * 55.5, y: (15.5 + 10.5) * 32 - 64 };
    expect(pick(scene, top)).toMatchObject({
      paintedCell: { x: 15, y: 10 },
      cell: { x: 17, y: 12 },
      point: { x: 17.5, y: 12.5, z: 3 },
    });
    const unit = scene.add({ position: [17.5, 12.5, 3], size: [0.25, 0.25, 0.25] });
    expect(pick(scene, top)?.entity).toBe(unit);
    unit.moveTo(15.5, 10.5, 1);
    expect(pick(scene, top)?.entity).toBeNull();
  });

  test('it looks as it does without heights', async () => {
    const view = { x: 0, y: 600, width: 600, height: 500 };
    const flat = renderReference(await loadScene(file), { view });
    // The bar for Tiled's pictures: soft edges that overhang their boxes blend in another order.
    expect(agreement(renderReference(await raised(), { view }), flat)).toBeGreaterThan(0.999);
  });
});
