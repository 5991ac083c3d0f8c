import { pickBy, renderReference, type IsoView, type Turn } from 'dimetric';
import { expect, test } from 'vitest';
import { mountView, snapshot } from '../support/canvas.js';
import { judgeHit, judgePictures, sceneOf } from './judge.js';
import { Model } from './model/model.js';
import { planOf, SIDE, type Feature } from './plans.js';

const [WIDTH, HEIGHT] = [152, 108];
const still = { manual: true, clamp: false, pixelRatio: 1, detail: 'full', shared: true } as const;
// For a longer hunt: VITE_ROUNDS=10 npx vitest run test/rays
const ROUNDS = Number(import.meta.env.VITE_ROUNDS ?? 1);

const TILES = {
  usual: { tileWidth: 32, tileHeight: 16, unitZ: 8 },
  tall: { tileWidth: 32, tileHeight: 16, unitZ: 20 },
  steep: { tileWidth: 24, tileHeight: 18, unitZ: 9 },
  square: { tileWidth: 20, tileHeight: 20, unitZ: 10 },
  isometric: { tileWidth: 28, tileHeight: 28 / Math.sqrt(3), unitZ: 28 / Math.sqrt(3) },
};

interface Case {
  features: Feature[];
  tiles?: keyof typeof TILES;
  origin?: number;
  zoom?: number;
  turn?: Turn;
}

const CASES: Case[] = [
  { features: ['hills', 'boxes'], tiles: 'isometric' },
  { features: ['hills', 'boxes', 'glass'], origin: 4000, tiles: 'square' },
  { features: ['hills', 'art', 'riders'] },
  { features: ['hills', 'boxes', 'art', 'riders'], origin: -4000, tiles: 'tall', zoom: 2 },
  { features: ['boxes', 'parts'], origin: -3, tiles: 'steep' },
  { features: ['hills', 'layers'], zoom: 1.37 },
  { features: ['hills', 'layers', 'boxes', 'art', 'parts', 'glass'], origin: 4000 },
  { features: ['hills', 'cards', 'riders'] },
  { features: ['hills', 'maps', 'boxes'], origin: -4000, tiles: 'steep' },
  { features: ['hills', 'cards', 'boxes', 'art', 'maps', 'glass'] },
  { features: ['hills', 'cards', 'boxes', 'maps', 'glass', 'riders'], turn: 1, origin: 4000 },
  { features: ['hills', 'cards', 'art', 'maps', 'glass', 'directions'], turn: 2 },
  { features: ['boxes', 'cards', 'parts', 'maps', 'glass', 'directions'], turn: 3, tiles: 'tall' },
  { features: ['hills', 'layers', 'directions'], turn: 1, origin: -3 },
  { features: ['rolling', 'draped', 'decals', 'walkers'] },
  { features: ['rolling', 'draped', 'decals', 'boxes'], turn: 1, origin: 4000 },
  { features: ['rolling', 'draped', 'walkers', 'glass'], turn: 2, origin: -3, tiles: 'tall' },
  { features: ['rolling', 'draped', 'decals', 'walkers'], turn: 3 },
  { features: ['rolling', 'decals', 'walkers'], turn: 1, tiles: 'isometric', zoom: 1.37 },
  { features: ['walls'] },
  { features: ['walls', 'hills'], turn: 3, origin: -4000 },
  { features: ['walls', 'maps', 'cut'], turn: 1, tiles: 'tall' },
  { features: ['boxes', 'art', 'cards', 'cut'], turn: 2, origin: 4000 },
];

const cases = Array.from({ length: ROUNDS }, () => CASES).flat();

test.each(cases.map((one, seed) => ({ ...one, seed, title: one.features.join(', ') })))(
  'every pixel and pick is what the ray model says: $title ($seed)',
  async ({ features, tiles = 'usual', origin = 0, zoom = 1, turn = 0, seed }) => {
    const plan = planOf({ seed, tiles: TILES[tiles], origin }, features);
    const model = new Model(plan, turn);
    const center = { x: origin + SIDE / 2, y: origin + SIDE / 2, z: 2 };
    const view = mountView({ ...still, scene: sceneOf(plan), zoom }, WIDTH, HEIGHT);
    view.camera.turn = turn;
    view.camera.centerOn(center);
    await checkPictures(model, view);
    view.mode = seed % 2 ? 'exact' : 'zbuffer';
    // Turned ground is redrawn pixel by pixel, so its stepped edge is the model's only at their centres.
    checkPicks(model, view, plan.random, turn > 0 && features.includes('draped'));
  },
);

async function checkPictures(model: Model, view: IsoView): Promise<void> {
  const zbuffer = snapshot(view);
  view.mode = 'exact';
  await view.world.ready();
  const framing = { view: view.camera.getView(), zoom: view.camera.zoom, turn: view.camera.turn };
  const verdicts = judgePictures(model, framing.view, [
    { name: 'zbuffer', picture: zbuffer, sortsOneSheer: true },
    { name: 'exact', picture: snapshot(view) },
    { name: 'reference', picture: renderReference(view.scene, { ...framing, detail: 'full' }) },
  ]);
  for (const { name, wrong, onAnEdge } of verdicts) {
    expect.soft(wrong.slice(0, 3), `${name}: ${wrong.length} wrong pixels`).toEqual([]);
    expect.soft(onAnEdge, `${name}: pixels on an edge`).toBeLessThan((WIDTH * HEIGHT) / 1000);
  }
}

function checkPicks(model: Model, view: IsoView, random: () => number, atCentres: boolean): void {
  const wrong: string[] = [];
  for (let i = 0; i < 300; i++) {
    const within = (size: number) =>
      atCentres ? Math.floor(random() * size) + 0.5 : random() * size;
    const point = { x: within(WIDTH), y: within(HEIGHT) };
    // An ID buffer takes a hundred times as long.
    for (const method of ['analytic', 'raycast', ...(i < 15 ? ['id'] : [])] as ['id']) {
      const hit = pickBy(method, view, point);
      const fault = judgeHit(model, view.camera.viewportToScreen(point), hit);
      if (fault) wrong.push(`${method}: ${fault}`);
    }
  }
  expect(wrong.slice(0, 3), `${wrong.length} wrong picks`).toEqual([]);
}
