import { type EntityOptions, Scene, type SceneJson, serializeScene } from 'dimetric/core';
import { hash } from '../paint/noise.js';
import {
  BLOSSOM,
  EARTH,
  GRASS,
  hexOf,
  LEAF,
  PLUM,
  RED,
  SEA,
  SLATE,
  STRAW,
} from '../paint/palette.js';
import { figure } from './figures.js';
import { arch, fountain, lamp, paving, pergola, wall } from './masonry.js';
import { cypress, flowers, roses, tree } from './plants.js';
import type { Model } from './shape.js';

export const TILE_WIDTH = 96;

export const MODELS: Record<string, () => Model> = {
  arch,
  wall,
  pergola,
  fountain,
  lamp,
  paving,
  cypress,
  roses,
  flowers,
  oak: () => tree(LEAF, 1),
  cherry: () => tree(BLOSSOM, 2),
  gardener: () => figure(SLATE, STRAW, 0.1),
  witch: () => figure(PLUM, PLUM, 0.34),
  piper: () => figure(RED, SEA, 0.2),
};

const SIDE = 11;
const LEVEL = 1;
/** The path is the edge of the square between these cells. */
const [FIRST, LAST] = [2, 8];

const PLANTED: Record<string, number[][]> = {
  cypress: [
    [0.6, 0.6],
    [1.9, 0.5],
    [0.5, 1.9],
    [10.3, 0.7],
    [0.6, 4.2],
  ],
  roses: [
    [3.7, 3.7],
    [7.2, 3.8],
    [3.8, 7.2],
    [10.2, 9],
    [9.1, 10.2],
    [10.2, 10.2],
    [10.2, 2.2],
    [1.3, 3.2],
  ],
  lamp: [
    [7.7, 7.7],
    [9.3, 1.7],
    [1.7, 1.7],
  ],
  // The third number is the direction.
  wall: [
    [5.5, 10, 1],
    [5.5, 7, 1],
  ],
};

/** The garden's scene file, which uses the atlas that is baked from `MODELS`. */
export function makeGarden(): SceneJson {
  const scene = new Scene({ projection: { tileWidth: TILE_WIDTH }, background: hexOf([SLATE, 1]) });
  const place = (image: string, [x, y, direction]: number[], options?: EntityOptions) =>
    scene.add({
      image,
      position: [x, y, LEVEL],
      ...(direction && { direction }),
      ...options,
    } as EntityOptions);
  scene.art.addAtlas('models.json');

  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const ring = Math.max(Math.abs(x - (FIRST + LAST) / 2), Math.abs(y - (FIRST + LAST) / 2));
      const isPath = ring === (LAST - FIRST) / 2;
      const color = hexOf(isPath ? [EARTH, 3.5] : [GRASS, hash(x, y) < 0.5 ? 3 : 3.5]);
      scene.terrain.set(x, y, { height: LEVEL, color });
      const cell = [x + 0.5, y + 0.5, Math.floor(4 * hash(y, x))];
      if (isPath) place('paving', cell);
      else if (ring > 1 && hash(x + SIDE, y) < 0.4) place('flowers', cell);
    }
  }
  for (const [image, spots] of Object.entries(PLANTED))
    for (const spot of spots) place(image, spot);
  place('arch', [5.5, 8.5, 1], { id: 'arch' });
  place('pergola', [8.5, 5], { id: 'pergola' });
  place('fountain', [5.5, 5.2], { id: 'fountain' });
  place('oak', [2.4, 9.5], { id: 'oak' });
  place('cherry', [6.4, 1.5], { id: 'cherry' });

  const [near, far] = [LAST + 0.7, FIRST + 0.3];
  const outer = [
    [far, near],
    [near, near],
    [near, far],
    [far, far],
  ];
  // The inner lane goes the other way round.
  const inner = outer
    .map((corner) => corner.map((at) => (at === near ? at - 0.4 : at + 0.4)))
    .toReversed();
  place('gardener/walk', [5.6, near, 3], { id: 'gardener', data: { round: outer } });
  place('witch/walk', [far + 0.4, 7.6, 2], { id: 'witch', data: { round: inner } });
  place('piper/walk', [near - 0.4, 5.6, 0], { id: 'piper', data: { round: inner } });
  place('gardener/walk', [5.2, far, 1], { id: 'apprentice', data: { round: outer } });
  return serializeScene(scene);
}
