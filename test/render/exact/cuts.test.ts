// A picture hides a wrong order deep in a stack of glass. Here the order itself is checked.
import { expect, test } from 'vitest';
import { EVERYWHERE } from '../../../src/math/shapes.js';
import { PieceSource } from '../../../src/geometry/pieces/piece-source.js';
import { Actor } from '../../../src/render/exact/actor.js';
import { CUT_RECORD, CUT_WORDS } from '../../../src/render/gpu/draw-list.js';
import { Patch, PatchSolver } from '../../../src/render/exact/patch-solver.js';
import { Origin } from '../../../src/render/gpu/origin.js';
import { ACTOR } from '../../../src/geometry/surface/bands.js';
import { Ray } from '../../../src/geometry/surface/ray.js';
import { Sample, samplePiece } from '../../../src/geometry/surface/sample.js';
import { compareCards } from '../../../src/geometry/surface/ties.js';
import { boxEntity, sceneOf } from '../../reference/compare/scenes.js';
import { allGlass } from './scenes.js';

const SIDE = 64;
const grid = { left: -32, top: 0, scaleX: 1, scaleY: 1, sampling: null };

function solve(scene) {
  const origin = new Origin(scene.projection);
  const byRecord: Actor[] = [];
  new PieceSource(scene).visitBand(ACTOR, EVERYWHERE, (piece) => {
    const actor = new Actor(byRecord.length, origin);
    actor.piece.copy(piece);
    Object.assign(actor.edges, EVERYWHERE);
    actor.soft.measure();
    actor.solid.measure();
    byRecord.push(actor);
  });
  const actors = byRecord.toSorted((a, b) => compareCards(a.piece, b.piece));
  actors.forEach((actor, rank) => (actor.rank = rank));
  const patch = Object.assign(new Patch(), { column: 0, row: 0 });
  Object.assign(patch.actors, { items: actors, count: actors.length });
  const byFeet = (a, b) => byRecord[a].piece.feetSum - byRecord[b].piece.feetSum || a - b;
  new PatchSolver(grid, byFeet).solve(patch, SIDE);
  return { actors, patch };
}

test.each([
  ['boxes', allGlass(1, [], 120)],
  ['art, ramps and cards', allGlass(2, ['hills', 'boxes', 'art', 'riders', 'cards', 'parts'], 10)],
  ['depth maps', allGlass(3, ['maps', 'maps', 'maps', 'cards'], 10)],
])('each translucent texel of %s is drawn once, and in order', (_, scene) => {
  const { actors, patch } = solve(scene);
  const { floats, words, count } = patch.soft;
  const cuts = Array.from({ length: count }, (__, i) => {
    const [left, top, right, bottom] = floats.subarray(i * CUT_WORDS);
    const [lows, highs] = [8, 12].map((at) => floats.subarray(i * CUT_WORDS + at));
    return { record: words[i * CUT_WORDS + CUT_RECORD], left, top, right, bottom, lows, highs };
  });
  const [ray, sample] = [new Ray(scene.projection), new Sample()];
  let deepest = 0;
  for (let y = grid.top + 0.5; y < grid.top + SIDE; y++) {
    const onRow = cuts.filter((cut) => cut.top <= y && y < cut.bottom);
    for (let x = grid.left + 0.5; x < grid.left + SIDE; x++) {
      const { u, v } = ray.aim(x, y);
      const depths = new Map<number, number>();
      for (const { record, piece } of actors) {
        if (samplePiece(piece, ray, sample) && sample.alpha < 255) depths.set(record, sample.depth);
      }
      const drawn = onRow.filter((cut) => {
        const d = depths.get(cut.record)!;
        const isWithin = (measure: number, i: number) =>
          cut.lows[i] <= measure && measure <= cut.highs[i];
        return cut.left <= x && x < cut.right && [d + u, d - u, d - v, d].every(isWithin);
      });
      const wanted = [...depths].toSorted((a, b) => a[1] - b[1]).map(([record]) => record);
      const found = drawn.map((cut) => cut.record);
      if (found.join() !== wanted.join()) expect(found, `at ${x}, ${y}`).toEqual(wanted);
      deepest = Math.max(deepest, wanted.length);
    }
  }
  expect(deepest).toBeGreaterThan(8);
  expect(patch.isUsual).toBe(false);
});

test('panes that only touch are drawn whole, and are left to the z-buffer if its order is right', () => {
  const row = [0, 1].map((x) => boxEntity(`${x}`, [x, x + 1, 0, 1, 0, 1], '#ff000080'));
  const { patch } = solve(sceneOf(row));
  expect([patch.soft.count, patch.tied.count, patch.isUsual]).toEqual([2, 0, true]);
  const stacked = solve(sceneOf([...row, boxEntity('on top', [0, 0.5, 0, 1, 1, 2], '#0000ff80')]));
  expect([stacked.patch.soft.count, stacked.patch.isUsual]).toEqual([3, false]);
});
