import { Scene } from 'dimetric/core';
import { colorAt, compare, loadScene, pixelAt, render } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { boxEntity, image, longWall, sceneOf, threeBoxCycle } from '../reference/compare/scenes.js';
import { describeWithMaps, sharedMap } from '../support/shared-maps.js';

const GREEN = [0, 255, 0, 255];

function countOf({ data }, [red, green, blue]: number[]) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] === red && data[i + 1] === green && data[i + 2] === blue) count++;
  }
  return count;
}

function withSprite(scene: Scene, width: number, height: number, options: object) {
  scene.art.setImage(
    'sprite',
    image(width, height, () => GREEN),
  );
  scene.add({ id: 'sprite', image: 'sprite', ...options });
  return scene;
}

describe.each(['zbuffer', 'topological'] as const)('in the %s mode', (mode) => {
  test('a long wall, a unit on a crate and a cycle are right', async () => {
    const wall = await render(sceneOf(longWall), { mode });
    expect([colorAt(wall, -63.5, 16.5), colorAt(wall, 80.5, 41.5)]).toEqual(['#00ff00', '#ff0000']);
    const crate = [
      boxEntity('unit', [0, 0.5, 0, 0.5, 2, 3], 'lime'),
      boxEntity('crate', [0, 2, 0, 2, 0, 2], 'red'),
    ];
    expect(colorAt(await render(sceneOf(crate), { mode }), 0.5, -24.5)).toBe('#00ff00');
    const cycle = await render(sceneOf(threeBoxCycle), { mode });
    const corners = [
      colorAt(cycle, 39.5, 27.5),
      colorAt(cycle, -47.5, 4.5),
      colorAt(cycle, 16.5, -24.5),
    ];
    expect(corners).toEqual(['#00ff00', '#0000ff', '#ff0000']);
  });

  test('of two things in one place, the later wins at every pan and zoom', async () => {
    const place = [0.3, 1.7, 0.1, 2.9, 0.2, 3.1];
    const scene = sceneOf([boxEntity('first', place, 'red'), boxEntity('second', place, 'lime')]);
    for (let step = 0; step < 8; step++) {
      const view = { x: -100 + step * 3.37, y: -60 - step * 1.91, width: 180, height: 160 };
      const picture = await render(scene, { mode, view, zoom: 0.4 + step * 0.3111 });
      expect([countOf(picture, [255, 0, 0]), countOf(picture, GREEN) > 1000]).toEqual([0, true]);
    }
  });

  test.each([null, '+x', '-x', '+y', '-y'] as const)(
    'art below the feet shows on ramp %s',
    async (ramp) => {
      for (const height of [0, 2]) {
        const scene = new Scene();
        scene.terrain.fill({ minX: 0, minY: 0, maxX: 2, maxY: 2 }, { height, color: 'gray' });
        scene.terrain.set(1, 1, { ramp });
        withSprite(scene, 32, 48, {
          position: [1.5, 1.5, height + (ramp ? 0.5 : 0)],
          anchor: [16, 42],
        });
        expect(countOf(await render(scene, { mode }), GREEN)).toBe(32 * 48);
      }
    },
  );

  test('a decal that is added later hides no pixel of the unit on its back cell', async () => {
    const scene = withSprite(new Scene(), 32, 48, { position: [0.5, 0.5, 0], anchor: [16, 42] });
    scene.add(boxEntity('decal', [0, 3, 0, 3, 0, 0], 'red'));
    expect(countOf(await render(scene, { mode }), GREEN)).toBe(32 * 48);
  });

  test('red glass before blue gives the same colour, whichever was added first', async () => {
    const red = boxEntity('red', [1, 2, 1, 2, 0, 4], '#ff0000', { opacity: 0.5 });
    const blue = boxEntity('blue', [0, 1, 0, 1, 0, 4], '#0000ff', { opacity: 0.5 });
    for (const entities of [
      [red, blue],
      [blue, red],
    ]) {
      const view = { x: 0, y: 0, width: 1, height: 1 };
      const pixel = pixelAt(
        await render(sceneOf(entities, { background: 'black' }), { mode, view }),
        0,
        0,
      );
      for (const [i, byte] of [128, 0, 64, 255].entries())
        expect(Math.abs(pixel[i] - byte)).toBeLessThanOrEqual(1);
    }
  });

  test('the top of a tall tree is drawn while its feet are below the view', async () => {
    const scene = withSprite(new Scene(), 40, 600, { position: [20, 20, 0] });
    scene.addTileLayer({ band: 'actor' }).setTile(22, 18, 'sprite');
    const picture = await render(scene, { mode, view: { x: -50, y: 0, width: 250, height: 100 } });
    // The entity's top is at 640 − 600, and the tile's at 672 − 600.
    expect(countOf(picture, GREEN)).toBe(40 * 60 + 40 * 28);
  });
});

test('glass that coincides with solid things is over the earlier and under the later', async () => {
  const scene = sceneOf([
    boxEntity('under', [0, 3, 0, 1, 0, 2], '#ff0000'),
    boxEntity('glass', [1, 4, 0, 1, 0, 2], '#0000ff', { opacity: 0.2 }),
    boxEntity('over', [2, 3, 0, 1, 0, 2], '#00ff00'),
  ]);
  const picture = await render(scene);
  const along = (x: number, z: number) => colorAt(picture, (x - 1) * 32, (x + 1) * 16 - z * 16);
  for (const z of [1, 2.5]) {
    const x = z > 2 ? 1 : 0.5;
    expect([along(x - 0.25, z), along(x + 0.75, z), along(x + 1.75, z)]).toEqual([
      '#ff0000',
      '#cc0033',
      '#00ff00',
    ]);
  }
  expect((await compare(scene, { against: 'reference' })).pairs).toEqual([]);
});

test.each([1.9392626, 1.1985223, 0.3])(
  'ground from an atlas shows no seam at zoom %d',
  async (zoom) => {
    const scene = new Scene({ background: '#ff00ff' });
    const sheet = image(66, 34, (x, y) => {
      if (x === 0 || y === 0 || x === 65 || y === 33) return [255, 0, 0, 255];
      return Math.abs(x - 32.5) / 32 + Math.abs(y - 16.5) / 16 <= 1 ? GREEN : [0, 0, 255, 0];
    });
    scene.art.setImage('sheet', sheet);
    scene.art.setFrame('grass', { image: 'sheet', rect: [1, 1, 64, 32] });
    scene.addTileLayer().fill({ minX: 0, minY: 0, maxX: 39, maxY: 39 }, 'grass');
    for (const pan of [0, 0.25, 0.5, 0.7071]) {
      const picture = await render(scene, {
        zoom,
        view: { x: pan - 200, y: 500 + 1.3 * pan, width: 400, height: 260 },
      });
      expect(countOf(picture, GREEN)).toBe(picture.width * picture.height);
    }
  },
);

test.each(['zbuffer', 'tuple', 'reference'] as const)(
  'in %s, terrain art shows no seam above or below a cliff',
  async (mode) => {
    const scene = new Scene({ background: '#ff00ff', shade: false });
    const isInside = (x: number, y: number) =>
      Math.abs(x - 31.5) / 32 + Math.abs(y - 15.5) / 16 <= 1;
    scene.art.setImage(
      'grass',
      image(64, 32, (x, y) => (isInside(x, y) ? GREEN : [0, 0, 0, 0])),
    );
    for (const [height, side] of [20, 8, 6].entries()) {
      const block = { minX: -9, minY: -9, maxX: side - 1, maxY: side - 1 };
      scene.terrain.fill(block, { height, tile: 'grass', color: '#ff0000' });
    }
    const zoom = 3.3;
    const picture = await render(scene, {
      mode,
      zoom,
      view: { x: -100, y: 100, width: 200, height: 180 },
    });
    const red = countOf(picture, [255, 0, 0, 255]);
    expect(countOf(picture, GREEN) + red).toBe(picture.width * picture.height);
    // The colour shows on two cliffs of 16 px, less the teeth of the art, and never on the top.
    expect(red / zoom ** 2 / 200).toSatisfy((rows: number) => rows > 31 && rows <= 32);
    const top = await render(scene, {
      mode,
      zoom,
      view: { x: -20, y: 110, width: 40, height: 36 },
    });
    expect(countOf(top, GREEN)).toBe(top.width * top.height);

    scene.add({ position: [3, 3, 2], size: [6, 6, 0], color: '#0000ff' });
    if (mode === 'tuple') return;
    const decal = await render(scene, { mode, zoom, view: top.view });
    expect(countOf(decal, [0, 0, 255, 255])).toBe(top.width * top.height);
  },
);

test('an image wider than any texture of the GPU is drawn', async () => {
  const scene = new Scene();
  scene.art.setImage(
    'strip',
    image(20_000, 2, (x, y) => [x & 255, x >> 8, y, 255]),
  );
  scene.add({ image: 'strip', anchor: [0, 0] });
  const picture = await render(scene, { view: { x: 19_999, y: 1, width: 1, height: 1 } });
  expect(pixelAt(picture, 0, 0)).toEqual([19_999 & 255, 19_999 >> 8, 1, 255]);
});

test('cell (4000, 4000) of the village looks exactly as cell (0, 0) does', async () => {
  const [near, far] = [
    await loadScene('assets/gallery/bridge.json'),
    await loadScene('assets/gallery/bridge.json'),
  ];
  const { minX, minY, maxX, maxY } = near.terrain.bounds()!;
  for (let y = minY; y <= maxY; y++) {
    for (let x = minX; x <= maxX; x++) {
      far.terrain.set(x + 4000, y + 4000, near.terrain.get(x, y));
      far.terrain.remove(x, y);
    }
  }
  for (const entity of far.entities) entity.moveTo(entity.x + 4000, entity.y + 4000);
  await expect(await render(far, { zoom: 2 })).toMatchPicture(await render(near, { zoom: 2 }));
});

describeWithMaps('in a real level', () => {
  test('an entity passes behind a tree, and in front of it', async () => {
    const scene = await loadScene(sharedMap('flare-frontier-outpost').file);
    const shown = async (x: number, y: number) => {
      scene.remove('sprite');
      withSprite(scene, 24, 48, { position: [x, y, 0] });
      const feet = scene.projection.toScreen({ x, y });
      return countOf(
        await render(scene, { view: { x: feet.x - 12, y: feet.y - 48, width: 24, height: 48 } }),
        GREEN,
      );
    };
    // The tree stands on cell (28, 31).
    expect(await shown(27.5, 30.5)).toBeLessThan(24 * 48 * 0.8);
    expect(await shown(29.5, 32.5)).toBe(24 * 48);
  });
});
