import { Scene, type SortBox } from 'dimetric/core';
import { pixelAt, render } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { boxEntity, image, ranges } from '../compare/scenes.js';
import { box, castRay, screenBounds, seededRandom, tangle, type Tiles } from '../order/ray-test.js';

interface Thing extends SortBox {
  rgb: number[];
  /** Whether its art has a texel at a screen point. */
  shows(sx: number, sy: number): boolean;
}

const rgbOf = (i: number) => [20 + ((i * 37) % 230), 20 + ((i * 91) % 230), 20 + i];
const hex = (rgb: number[]) => `#${rgb.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;

/** Hills, and over them rods that float, stack, cycle, intersect and coincide, in tie order. */
function build(seed: number, tiles: Tiles, origin: number) {
  const random = seededRandom(seed);
  const scene = new Scene({ projection: tiles, shade: false, background: '#000000' });
  const things: Thing[] = [];
  for (let cell = 0; cell < 49; cell++) {
    const [x, y, height] = [
      origin + (cell % 7),
      origin + Math.floor(cell / 7),
      Math.floor(random() * 4),
    ];
    scene.terrain.set(x, y, { height, color: hex(rgbOf(cell)) });
    things.push({ ...box(x, x + 1, y, y + 1, 0, height), rgb: rgbOf(cell), shows: () => true });
  }
  const rods = tangle(seed, 45, 5);
  const twins = rods
    .slice(0, 15)
    .map((rod, i) => ({ ...rod, x0: rod.x0 - (i % 3) / 4, zBias: (i % 2) - 0.5 }));
  const placed = [...rods, ...twins].map((rod, i) => {
    const moved = box(
      rod.x0 + origin,
      rod.x1 + origin,
      rod.y0 + origin,
      rod.y1 + origin,
      rod.z0,
      rod.z1,
    );
    const thing: Thing = { ...moved, zBias: rod.zBias ?? 0, rgb: rgbOf(60 + i), shows: () => true };
    const entity = scene.add(
      boxEntity(`${i}`, ranges(thing), hex(thing.rgb), { zBias: thing.zBias }),
    );
    if (i % 2 === 0) paintArt(scene, entity, thing, tiles);
    return thing;
  });
  return { scene, things: [...things, ...placed.toSorted((a, b) => a.zBias! - b.zBias!)] };
}

/** A chequer with holes, within the box's silhouette. */
function paintArt(scene: Scene, entity, thing: Thing, tiles: Tiles) {
  const { left, top, right, bottom } = screenBounds(thing, tiles);
  const [x0, y0] = [Math.floor(left), Math.floor(top)];
  const isInside = (x: number, y: number) =>
    [-1, 2].every((dx) => [-1, 2].every((dy) => castRay(thing, x + dx, y + dy, tiles) !== null));
  thing.shows = (sx, sy) => {
    const [x, y] = [Math.floor(sx), Math.floor(sy)];
    return ((x >> 2) + (y >> 1)) % 3 !== 0 && isInside(x, y);
  };
  const texel = (x, y) => [...thing.rgb, thing.shows(x0 + x, y0 + y) ? 255 : 0];
  scene.art.setImage(entity.id, image(Math.ceil(right) - x0, Math.ceil(bottom) - y0, texel));
  const feetX = ((entity.x - entity.y) * tiles.tileWidth) / 2;
  const feetY = ((entity.x + entity.y) * tiles.tileHeight) / 2 - entity.z * tiles.unitZ;
  entity.set({ image: entity.id, anchor: [feetX - x0, feetY - y0] });
}

function nearestAt(things: Thing[], sx: number, sy: number, tiles: Tiles) {
  let [rgb, nearest] = [[0, 0, 0], -Infinity];
  for (const thing of things) {
    const depth = castRay(thing, sx, sy, tiles);
    if (depth !== null && depth >= nearest && thing.shows(sx, sy))
      [rgb, nearest] = [thing.rgb, depth];
  }
  return rgb.join();
}

test.each([
  { seed: 1, origin: 0, tiles: { tileWidth: 64, tileHeight: 32, unitZ: 16 } },
  { seed: 2, origin: 4000, tiles: { tileWidth: 64, tileHeight: 32, unitZ: 16 } },
  { seed: 3, origin: -4000, tiles: { tileWidth: 32, tileHeight: 16, unitZ: 20 } },
  { seed: 4, origin: -3, tiles: { tileWidth: 48, tileHeight: 36, unitZ: 9 } },
  { seed: 5, origin: 4000, tiles: { tileWidth: 40, tileHeight: 40, unitZ: 20 } },
  {
    seed: 6,
    origin: 0,
    tiles: { tileWidth: 56, tileHeight: 56 / Math.sqrt(3), unitZ: 56 / Math.sqrt(3) },
  },
])(
  'scene $seed has no wrong pixel against a slab test of every box',
  async ({ seed, origin, tiles }) => {
    const { scene, things } = build(seed, tiles, origin);
    const picture = await render(scene);
    const wrong: number[][] = [];
    let onAnEdge = 0;
    for (let y = 0; y < picture.height; y++) {
      for (let x = 0; x < picture.width; x++) {
        const [sx, sy] = [picture.view.x + x + 0.5, picture.view.y + y + 0.5];
        const drawn = pixelAt(picture, x, y).slice(0, 3).join();
        if (drawn === nearestAt(things, sx, sy, tiles)) continue;
        // A centre that lies on an edge, to 1/128 of a pixel, belongs to the side below or right of it.
        const beside = [
          [1, 0],
          [0, 1],
          [1, 1],
          [0.25, 1],
        ].map(([dx, dy]) => nearestAt(things, sx + dx / 128, sy + dy / 128, tiles));
        if (beside.includes(drawn)) onAnEdge++;
        else wrong.push([sx, sy]);
      }
    }
    expect(wrong).toEqual([]);
    if (tiles.tileWidth === 2 * tiles.tileHeight) expect(onAnEdge).toBe(0);
  },
);
