import { fitArt } from 'dimetric/core';
import { CORNER, CRATE, DOORWAY, drawPack, SLAB, STAIRS } from '../formats/found-art/draw-pack.js';
import { studioOf, TREE, WALL, WINDOW } from '../formats/found-art/draw-pack.js';

export function measureFitting(): number {
  const things = { SLAB, WALL, CORNER, DOORWAY, WINDOW, STAIRS, CRATE, TREE };
  const pictures = drawPack(studioOf(128, 64, 8), things, ['_N', '_E', '_S', '_W']);
  const start = performance.now();
  fitArt(pictures);
  return performance.now() - start;
}
