// `exact` draws a piece facet by facet, so a sample in no facet is lost, and one in two is doubled.
import { expect, test } from 'vitest';
import { EVERYWHERE } from '../../../src/math/shapes.js';
import { PieceSource } from '../../../src/geometry/pieces/piece-source.js';
import { ACTOR } from '../../../src/geometry/surface/bands.js';
import { listFacets, listWhole } from '../../../src/geometry/surface/facets.js';
import { LATTICE, Piece } from '../../../src/geometry/surface/piece.js';
import { Ray } from '../../../src/geometry/surface/ray.js';
import { FLOOR_LIFT, Sample, samplePiece } from '../../../src/geometry/surface/sample.js';
import { Volume, VolumeList } from '../../../src/geometry/surface/volume.js';
import { sceneOf } from '../../rays/judge.js';
import { FEATURES, planOf, type Feature } from '../../rays/plans.js';
import { busyScene } from '../busy-scene.js';

const tiles = { tileWidth: 32, tileHeight: 16, unitZ: 8 };
const everything = (seed: number) =>
  sceneOf(planOf({ seed, tiles, origin: -2 }, Object.keys(FEATURES) as Feature[]));

function busy(seed: number) {
  const { scene, change } = busyScene(seed);
  for (let i = 0; i < 300; i++) change();
  scene.add({ image: 'tree', size: [1, 1, 1 / 512], anchor: [25, 45] });
  scene.add({ image: 'tree', size: [0, 1, 1], anchor: [25, 45], opacity: 0.5 });
  return scene;
}

/** Rays (u, v) at, and a step or two from, each place where one rule of depth gives way to another. */
function* raysAtSeams({ x0, y0, x1, y1, z0, z1, feetSum }: Piece, rise: number) {
  const near = (value: number) => [-2, -1, 0, 1].map((steps) => value + steps / LATTICE);
  const levels = [z0 * rise, z0 * rise + FLOOR_LIFT, z1 * rise];
  for (const u of [x0 - y1, x1 - y0, x1 - y1, x0 - y0, x1 - y0 + 0.25].flatMap(near)) {
    const depths = [2 * x1 - u, 2 * y1 + u, 2 * x0 - u, 2 * y0 + u, x1 + y0, x0 + y1, feetSum];
    for (const depth of depths) {
      for (const v of levels.flatMap((level) => near(depth - level))) yield [u, v];
    }
  }
}

test.each([
  ['every feature', everything(1)],
  ['a busy scene', busy(1)],
])('in %s, each sample of a piece lies in exactly one of its facets', (_, scene) => {
  const { projection } = scene;
  const { halfWidth, halfHeight, rise } = projection;
  const [ray, sample, faults] = [new Ray(projection), new Sample(), [] as string[]];
  let samples = 0;
  let pieces = 0;
  new PieceSource(scene).visitBand(ACTOR, EVERYWHERE, (piece) => {
    // Tiles and terrain are much alike.
    if (pieces++ % 3 !== 0 && piece.entity === null) return;
    const lists = [false, true].map((soft) =>
      [listFacets, listWhole].map((list) => {
        const facets = new VolumeList();
        list(piece, soft, new Volume().behind(piece, projection), projection, facets);
        return facets.items.slice(0, facets.count);
      }),
    );
    const check = (x: number, y: number) => {
      if (!samplePiece(piece, ray.aim(x, y), sample)) return;
      samples++;
      for (const facets of lists[+(sample.alpha < 255)]) {
        const holders = facets.filter((facet) => facet.holds(ray.u, ray.v, sample.depth)).length;
        if (holders !== 1) faults.push(`${holders} hold (${x}, ${y}) of flags ${piece.flags}`);
      }
    };
    for (const [u, v] of raysAtSeams(piece, rise)) check(u * halfWidth, v * halfHeight);
    for (let y = piece.top + 0.5; y < piece.bottom; y += 2) {
      for (let x = piece.left + 0.5; x < piece.right; x += 2) check(x, y);
    }
  });
  expect(faults.slice(0, 5)).toEqual([]);
  expect(samples).toBeGreaterThan(10_000);
});
