import { Scene, type SortBox } from 'dimetric/core';
import {
  castRay,
  screenBounds,
  seededRandom,
  tangle,
  type Tiles,
} from '../../geometry/order/ray-test.js';
import { boxEntity, image, ranges } from './scenes.js';

export const distinctColor = (i: number) =>
  `#${(0x204060 + ((i * 0x3a5f97) % 0xd00000)).toString(16)}`;

/** Patterned art with holes that stays within a box's silhouette, in an image with wide margins. */
function artFor(box: SortBox, tiles: Tiles, alpha: (x: number, y: number) => number, seed: number) {
  const bounds = screenBounds(box, tiles);
  const [left, top] = [Math.floor(bounds.left) - 9, Math.floor(bounds.top) - 9];
  const inside = (x: number, y: number) =>
    [-1, 2].every((dx) =>
      [-1, 2].every((dy) => castRay(box, left + x + dx, top + y + dy, tiles) !== null),
    );
  const pixels = image(
    Math.ceil(bounds.right) + 9 - left,
    Math.ceil(bounds.bottom) + 9 - top,
    (x, y) => [
      (seed * 53) & 255,
      (x * 5) & 255,
      (y * 3) & 255,
      inside(x, y) && ((x >> 2) + (y >> 2)) % 5 > 0 ? alpha(x, y) : 0,
    ],
  );
  const [x, y] = [(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2];
  const feet = [
    ((x - y) * tiles.tileWidth) / 2,
    ((x + y) * tiles.tileHeight) / 2 - box.z0 * tiles.unitZ,
  ];
  return { pixels, anchor: [feet[0] - left, feet[1] - top] };
}

/** Tangled boxes that do not intersect, over hills with ramps. Every other one has art. */
export function randomScene(seed: number, tiles: Tiles, { translucent = false, origin = 0 } = {}) {
  const random = seededRandom(seed);
  const scene = new Scene({ projection: tiles, background: seed % 2 ? '#203040' : null });
  for (let cell = 0; cell < 64; cell++) {
    const ramp = (['+x', '-x', '+y', '-y'] as const)[Math.floor(random() * 16)] ?? null;
    const height = random() < 0.1 ? null : Math.floor(random() * (ramp ? 2 : 3));
    const color = distinctColor(100 + cell);
    scene.terrain.set(
      origin + (cell % 8),
      origin + (cell >> 3),
      height === null ? { height } : { height, color, ramp },
    );
  }
  tangle(seed, 50, 6, seed % 2 ? 0.25 : 0.1).forEach((rod, i) => {
    const [x0, x1, y0, y1] = ranges(rod).map((value) => value + origin);
    const box = { x0, x1, y0, y1, z0: rod.z0 + 2, z1: rod.z1 + 2 };
    const opacity = translucent && i % 3 === 0 ? 0.6 : 1;
    const entity = scene.add(boxEntity(`box ${i}`, ranges(box), distinctColor(i), { opacity }));
    if (i % 2) return;
    const { pixels, anchor } = artFor(box, tiles, (x) => (translucent && x % 8 < 2 ? 90 : 255), i);
    scene.art.setImage(entity.id, pixels);
    entity.set({ image: entity.id, anchor: [anchor[0], anchor[1]] });
  });
  return scene;
}
