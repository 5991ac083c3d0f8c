import { compareModes, describeThing, renderReference } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { tangle } from '../../geometry/order/ray-test.js';
import {
  boxEntity,
  image,
  longWall,
  ranges,
  sceneOf,
  spriteBeforeWall,
  stackedGlass,
  threeBoxCycle,
} from './scenes.js';

const faults = (scene, options = {}) =>
  compareModes(scene, options).pairs.map(({ front, back, cause }) => [front, back, cause]);

describe('which side is right', () => {
  test.each([
    ['zbuffer', 'tuple', 'mode'],
    ['tuple', 'topological', 'against'],
    ['reference', 'tuple', 'mode'],
  ] as const)('on a long wall, of %s and %s it is the %s', (mode, against, right) => {
    const { pairs, wrongPixels, differentPixels, bothWrong } = compareModes(sceneOf(longWall), {
      mode,
      against,
    });
    expect(pairs.map((pair) => pair.right)).toEqual([right, right]);
    expect(wrongPixels).toEqual({ mode: differentPixels, against: differentPixels, [right]: 0 });
    expect(bothWrong.pairs).toEqual([]);
  });

  test('neither is, for two orders of boxes that cross', () => {
    const scene = sceneOf([
      boxEntity('along x', [0, 6, 1, 2, 0, 2], '#ff0000'),
      boxEntity('along y', [2, 3, 1.25, 3, 0.5, 2.5], '#00ff00'),
    ]);
    const [pair] = compareModes(scene, { mode: 'tuple', against: 'frontmost' }).pairs;
    expect(pair.right).toBe('neither');
    expect(pair.wrongPixels.mode + pair.wrongPixels.against).toBe(pair.pixels);
  });

  test('modes that agree on a wrong picture get no all-clear', () => {
    const { differentPixels, wrongPixels, bothWrong } = compareModes(sceneOf(stackedGlass));
    expect([differentPixels, wrongPixels]).toEqual([0, { mode: 1024, against: 1024 }]);
    expect(bothWrong.pairs).toMatchObject([
      { front: 'pane', back: 'vase', pixels: 1024, cause: 'translucent order', right: 'neither' },
    ]);
    expect(bothWrong.pairMap.filter((pair) => pair === 1)).toHaveLength(1024);
  });

  test('nor do two pictures that lack the same thing', () => {
    const view = { x: -80, y: -48, width: 192, height: 144 };
    const picture = renderReference(sceneOf(longWall.slice(0, 2)), { view });
    const pictures = { mode: picture, against: picture };
    const { differentPixels, bothWrong } = compareModes(sceneOf(longWall), { view, pictures });
    expect([differentPixels, bothWrong.pairs[0].back]).toEqual([0, 'B']);
  });
});

describe('pairs and causes', () => {
  test('counts, bounds and maps the pixels of each pair', () => {
    const { differentPixels, pairs, pairMap, pictures } = compareModes(sceneOf(longWall));
    const channel = (picture, pixel) => [0, 1, 2].find((c) => picture.data[4 * pixel + c] === 255);
    const ids = ['wall', 'A', 'B'];
    const expected = Array.from(pairMap, (_, pixel) => {
      const [front, back] = [
        ids[channel(pictures.mode, pixel)!],
        ids[channel(pictures.against, pixel)!],
      ];
      return pairs.findIndex((pair) => pair.front === front && pair.back === back) + 1;
    });
    expect([...pairMap]).toEqual(expected);
    expect(pairs.map((pair) => pair.pixels)).toEqual(
      [1, 2].map((n) => expected.filter((e) => e === n).length),
    );
    expect(differentPixels).toBe(pairs[0].pixels + pairs[1].pixels);
    // A spans screen x −80…−48, the wall starts at −64, and the picture at −80.
    expect(pairs.find((pair) => pair.front === 'A')!.bounds).toMatchObject({ x: 16, width: 16 });
  });

  test('a small unit on the back corner of a block is a matter of height', () => {
    const scene = sceneOf([boxEntity('unit', [2, 2.25, 1, 1.25, 2, 3], '#ff0000')]);
    scene.terrain.set(2, 1, { height: 2 });
    expect(faults(scene)).toEqual([['unit', { layer: 'terrain', cell: [2, 1] }, 'stacked boxes']]);
  });

  test('names a tile by its layer and its cell, also on a staggered map', () => {
    const scene = sceneOf([], { projection: { stagger: { axis: 'y', index: 'odd' } } });
    scene.art.setImage(
      'block',
      image(64, 64, () => [0, 0, 255, 255]),
    );
    const tile = scene.tiles.add({ image: 'block', size: [1, 1, 2] });
    scene.addTileLayer({ name: 'Blocks', band: 'actor' }).setTile(1, 3, tile);
    const { x, y } = scene.projection.cellToGrid({ x: 1, y: 3 });
    scene.add(boxEntity('unit', [x, x + 0.25, y, y + 0.25, 2, 3], '#ff0000'));
    const [[, back]] = faults(scene);
    expect(back).toEqual({ layer: 'Blocks', cell: [1, 3] });
    expect(describeThing(back)).toBe('Blocks (1, 3)');
  });

  test('boxes that intersect', () => {
    const scene = sceneOf([
      boxEntity('a', [0, 3, 1, 2, 0, 2], '#ff0000'),
      boxEntity('b', [1, 2, 0, 3, 0, 3], '#0000ff'),
    ]);
    expect(faults(scene, { against: 'topological' }).map((fault) => fault[2])).toEqual([
      'intersecting boxes',
    ]);
  });

  test('two panes of glass that the tuple orders wrongly', () => {
    const scene = sceneOf(longWall.slice(0, 2).map((entity) => ({ ...entity, opacity: 0.5 })));
    expect(faults(scene, { against: 'reference' })).toEqual([['wall', 'A', 'translucent order']]);
    expect(faults(scene, { mode: 'topological', against: 'reference' })).toEqual([]);
    expect(faults(scene, { mode: 'reference' })).toEqual([['A', 'wall', 'multi-tile footprint']]);
  });

  test('looks through glass that both modes put in front', () => {
    const glass = boxEntity('glass', [0, 12, 0, 12, 5, 6], '#ffffff', { opacity: 0.25 });
    const scene = sceneOf([...threeBoxCycle, { ...glass, position: [6, 6, 8] }]);
    expect(faults(scene)).toEqual(faults(sceneOf(threeBoxCycle)));
  });

  test('art that overhangs is blamed only where its depth is at fault', () => {
    expect(faults(spriteBeforeWall(96, [0.5, 0.5]), { against: 'topological' })).toEqual([
      ['wall', 'sprite', 'art overhangs its box'],
    ]);
    const scene = spriteBeforeWall(40);
    scene.get('sprite')!.position = [0.5, 1.5, 0];
    expect(faults(scene)).toEqual([['sprite', 'wall', 'multi-tile footprint']]);
  });
});

describe('pictures that are passed in', () => {
  const glassy = () =>
    sceneOf(
      [
        boxEntity('solid', [0, 1, 0, 1, 0, 1], '#804020'),
        boxEntity('glass', [2, 3, 0, 1, 0, 1], '#804020', { opacity: 0.5 }),
      ],
      { background: '#000000' },
    );
  const nudged = (by: number) => {
    const picture = renderReference(glassy());
    return {
      ...picture,
      data: picture.data.map((byte, i) => (i % 4 === 0 && byte > 0 ? byte + by : byte)),
    };
  };
  const blamed = (options) => faults(glassy(), options).map(([front]) => front);

  test('one step off is rounding on a translucent pixel, and a difference on a solid one', () => {
    expect(blamed({ against: 'reference', pictures: { mode: nudged(1) } })).toEqual(['solid']);
    expect(blamed({ against: 'reference', pictures: { mode: nudged(2) } }).sort()).toEqual([
      'glass',
      'solid',
    ]);
  });

  test('two pictures from the GPU must be equal', () => {
    expect(blamed({ pictures: { mode: nudged(1), against: nudged(0) } }).sort()).toEqual([
      'glass',
      'solid',
    ]);
  });

  test('a thing missing from a picture is paired with the background', () => {
    const scene = sceneOf(longWall.slice(0, 1));
    const empty = renderReference(sceneOf([]), { view: scene.bounds()! });
    expect(faults(scene, { against: 'reference', pictures: { mode: empty } })).toEqual([
      [null, 'wall', null],
    ]);
  });

  test('refuses a picture of another size, and an unknown mode', () => {
    expect(() => blamed({ pictures: { against: image(3, 2, () => []) } })).toThrow(
      'pictures.against: is 3×2',
    );
    expect(() => blamed({ against: 'painter' })).toThrow('against: expected one of');
  });
});

test('topological equals the reference on translucent tangles, at a fractional zoom', () => {
  for (const seed of [1, 2]) {
    const entities = tangle(seed, 60, 6).map((box, i) =>
      boxEntity(`${i}`, ranges(box), `#${(0x102030 + i * 0x3a5f7).toString(16)}`, {
        opacity: i % 3 ? 0.6 : 1,
      }),
    );
    const options = { against: 'reference', zoom: 0.77 } as const;
    expect(
      compareModes(sceneOf(entities), { ...options, mode: 'topological' }).differentPixels,
    ).toBe(0);
    expect(
      compareModes(sceneOf(entities), { ...options, mode: 'tuple' }).differentPixels,
    ).toBeGreaterThan(1000);
  }
});
