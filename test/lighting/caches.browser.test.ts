// Only the blocks in which light has changed are lit again, from the G-buffer.
// A world's first frame is the judge.
import { addLight, IsoCamera, IsoWorld, setFog, setLighting } from 'dimetric';
import type { DrawMode, Scene } from 'dimetric';
import * as THREE from 'three';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { image } from '../reference/compare/scenes.js';
import { busyScene } from '../render/busy-scene.js';
import { forest } from '../render/forest.js';
import { countDifferent, loseAndRestoreContext, mountView } from '../support/canvas.js';
import { readCanvas, snapshot } from '../support/canvas.js';
import { ripples } from './plans.js';

const [WIDTH, HEIGHT] = [200, 140];
// For a longer hunt: VITE_ROUNDS=10 npx vitest run test/lighting/caches.browser.test.ts
const ROUNDS = Number(import.meta.env.VITE_ROUNDS ?? 1);

const renderer = new THREE.WebGLRenderer({ alpha: true });
renderer.setSize(WIDTH, HEIGHT);
afterAll(() => renderer.forceContextLoss());

type Made = ReturnType<typeof forest>;

const spotIn = ({ random }: Made): [number, number, number] => [
  3 + 4 * random(),
  3 + 4 * random(),
  3 * random(),
];

function addSun({ scene, random }: Made, softness = 0) {
  const toward = [2 * random() - 1, 2 * random() - 1, 0.3 + random()] as const;
  setLighting(scene, { ambient: '#303040', sun: { toward, softness, shadows: true } });
}

function addSwarm(made: Made, count: number) {
  const lamps = Array.from({ length: count }, (_, i) =>
    addLight(made.scene, { position: spotIn(made), radius: 1.5, color: (i * 0x35a1c7) & 0xffffff }),
  );
  // They crowd to one side, so that some tiles have none and some too many.
  return () => lamps.forEach((lamp) => lamp.moveTo(4 + 4 * made.random() ** 2, spotIn(made)[1]));
}

/** Each gives a scene its light, and may return what is to happen in every frame. */
const STORIES: Record<string, { make: (seed: number) => Made; light }> = {
  'figures walk among trees, and their shadows fall on those behind': {
    make: (seed) => forest(seed, 0),
    light({ scene }: Made) {
      setLighting(scene, { ambient: '#303040', sun: { toward: [1, 0.6, 1.5], shadows: true } });
      return () => {};
    },
  },
  'figures walk under a sun, in fog': {
    make: (seed) => forest(seed, 0),
    light(made: Made) {
      addSun(made);
      made.scene.background = '#20304080';
      const fog = setFog(made.scene, { outside: '#00000060' });
      return () => fog.set(Math.floor(spotIn(made)[0]), Math.floor(spotIn(made)[1]), '#ff000040');
    },
  },
  'a swarm of lamps flies': {
    make: (seed) => forest(seed, 0),
    light(made: Made) {
      setLighting(made.scene, { ambient: '#303040' });
      return addSwarm(made, 20);
    },
  },
  'a torch is carried among things of every kind': {
    make: busyScene,
    light(made: Made) {
      const { scene, random } = made;
      addSun(made);
      setFog(scene, { smooth: true, outside: '#40006040' }).set(5, 5, 'transparent');
      const rock = image(40, 40, (x, y) => [200, 5 * x, 5 * y, x + y > 10 ? 255 : 0]);
      scene.art.setImage('normals', ripples(rock));
      scene.art.setImage('rock', rock, { normal: 'normals' });
      scene.addTileLayer({ lit: false }).setTile(5, 6, 'sand');
      scene.addTileLayer().setTile(6, 5, 'rock');
      const looks = [{ lit: false }, { flash: '#ffffff80' }, { tint: '#80c0ff', flipX: true }];
      for (const look of looks) scene.add({ image: 'rock', position: spotIn(made), ...look });
      scene.add({ size: [0.5, 0.5, 2], position: [5, 6, 0], id: 'crate' });
      const torch = addLight(scene, { radius: 2.5, intensity: 4, shadows: true });
      let frame = 0;
      return () => {
        torch.moveTo(...spotIn(made));
        scene.get('crate')?.moveTo(5 + random(), 6, 0);
        if (frame++ % 4 === 2) addSun(made);
      };
    },
  },
  'the sun is soft, and a lamp is carried low and high': {
    make: (seed) => forest(seed, 0),
    light(made: Made) {
      addSun(made, 0.05);
      const lamp = addLight(made.scene, { radius: 1, intensity: 30 });
      return () => lamp.moveTo(spotIn(made)[0], 5, 6 * made.random());
    },
  },
};

function draw(world: IsoWorld, camera: IsoCamera) {
  world.renderAlone(renderer, camera);
  return readCanvas(renderer.domElement);
}

function addWalkers({ scene, random }: Made) {
  const step = () => Math.round(2 * random() - 1) / 8;
  const walkers = Array.from({ length: 12 }, (_, i) =>
    scene.add({
      image: 'unit',
      position: [4 + 3 * random(), 4 + 3 * random(), 0],
      flipX: i % 2 > 0,
    }),
  );
  return (skipped: number) => {
    for (const walker of walkers.slice(skipped)) {
      if (scene.entities.includes(walker)) walker.moveTo(walker.x + step(), walker.y + step());
    }
  };
}

const [sunlit, fogged, swarm, torch, soft] = Object.keys(STORIES);
const runs: [story: string, mode: DrawMode, zoom: number, frames: number][] = [
  // Long enough for some walkers' shadows to come to rest.
  [sunlit, 'zbuffer', 1, 72],
  [fogged, 'zbuffer', 0.5, 22],
  [swarm, 'zbuffer', 1, 22],
  [torch, 'exact', 1, 24],
  [soft, 'zbuffer', 0.75, 18],
];
const cases = Array.from({ length: ROUNDS }, () => runs).flat();

test.each(cases.map(([story, mode, zoom, frames], seed) => ({ story, mode, zoom, frames, seed })))(
  'no pixel shows what was kept as $story: $mode, at $zoom ($seed)',
  async ({ story, mode, zoom, frames, seed }) => {
    const { make, light } = STORIES[story];
    const made = make(500 + seed);
    const { scene, random, change } = made;
    const [walk, relight] = [addWalkers(made), light(made)];
    const world = new IsoWorld(scene, { mode });
    let fresh: IsoWorld | undefined;
    onTestFinished(() => [world, fresh].forEach((one) => one?.dispose()));
    await world.ready();
    const camera = new IsoCamera(scene.projection);
    camera.setSize(WIDTH, HEIGHT);
    camera.setZoom(zoom);
    // So that the records' origin moves on the way, and that of light does so later or never.
    for (const y of [-9000, 160 - 2048]) {
      camera.setCenter(700, y);
      draw(world, camera);
    }
    for (let frame = 0; frame < frames; frame++) {
      const told = `frame ${frame}, after ${frame % 4 === 3 ? change() : 'a step'}`;
      walk(frame > 3 ? 4 : 0);
      relight();
      camera.setCenter(Math.round(16 * random()) / zoom, (150 * zoom + (frame % 24)) / zoom);
      const picture = draw(world, camera);
      if (frame > 24 && frame < 62 && frame % 6 > 0) continue;
      // The last one goes only now, or its shaders would be compiled again.
      const last = fresh;
      fresh = new IsoWorld(scene, { mode });
      expect(countDifferent(picture, draw(fresh, camera)), told).toBe(0);
      last?.dispose();
    }
  },
);

test('what is kept outlives its ground, a lost context, another mode and the light itself', async () => {
  const made = forest(4, 0);
  const scene: Scene = made.scene;
  setLighting(scene, { ambient: '#303040', sun: { toward: [1, 0.3, 1], shadows: true } });
  scene.add({ image: 'unit', position: [6.5, 6.5, 0], opacity: 0.5 });
  const lamp = addLight(scene, { position: [5, 5, 1], radius: 1 });
  const fly = () => lamp.moveTo(...spotIn(made));
  const options = { scene, manual: true, pixelRatio: 1, zoom: 1, center: { x: 5, y: 5 } };
  const [view, judge] = [0, 1].map(() => mountView({ ...options, clamp: false }, WIDTH, HEIGHT));
  await view.world.ready();
  const expectAfter = (frames: number, each: () => void) => {
    for (let i = 0; i < frames; i++) {
      each();
      view.render();
    }
    // The frame after the depth view is never cached.
    judge.world.show = 'depth';
    judge.render();
    judge.world.show = 'color';
    each();
    expect(countDifferent(snapshot(view), snapshot(judge))).toBe(0);
    expect(view.world.drawer!.isCached).toBe(frames > 0);
  };
  expectAfter(12, fly);
  scene.layers[0].visible = false;
  expectAfter(3, fly);
  await loseAndRestoreContext(view);
  expectAfter(12, fly);
  expectAfter(70, () => {});
  expectAfter(12, fly);
  view.world.mode = judge.world.mode = 'tuple';
  expectAfter(6, fly);
  view.world.mode = judge.world.mode = 'zbuffer';
  expectAfter(14, fly);
  setLighting(scene, null);
  lamp.remove();
  expectAfter(0, () => {});
  addLight(scene, { position: [5, 5, 1], radius: 1 });
  expectAfter(0, () => {});
});
