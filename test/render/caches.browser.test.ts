// What is still is drawn from a cached picture. A world's first frame never is, so it is the judge.
import { addLight, IsoCamera, IsoWorld, Scene, setFog, setLighting, type DrawMode } from 'dimetric';
import { groundHeight, shapeTerrain } from 'dimetric/core';
import * as THREE from 'three';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { clearToBackground } from '../../src/render/background.js';
import { image } from '../reference/compare/scenes.js';
import { seededRandom } from '../geometry/order/ray-test.js';
import { countDifferent, loseAndRestoreContext, mountView } from '../support/canvas.js';
import { readCanvas, snapshot } from '../support/canvas.js';
import { busyScene } from './busy-scene.js';
import { forest } from './forest.js';

const [WIDTH, HEIGHT] = [200, 140];
// For a longer hunt: VITE_ROUNDS=10 npx vitest run test/render/caches.browser.test.ts
const ROUNDS = Number(import.meta.env.VITE_ROUNDS ?? 1);

const renderer = new THREE.WebGLRenderer({ alpha: true });
renderer.setSize(WIDTH, HEIGHT);
const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT);
afterAll(() => renderer.forceContextLoss());

/** A forest at night, with a lamp that moves, fog that lifts, and glows that are added. */
function litForest(seed: number) {
  const { scene, random, change } = forest(seed, 100);
  const spot = (): [number, number, number] => [3 + 4 * random(), 3 + 4 * random(), 0];
  setLighting(scene, { ambient: '#506080' });
  const lamp = addLight(scene, { position: [5, 5, 1], radius: 1 });
  const fog = setFog(scene, { outside: '#00000060' });
  const changes = [
    change,
    () => lamp.set({ position: spot() }),
    () => fog.set(Math.floor(spot()[0]), Math.floor(spot()[1]), '#ff000040'),
    () =>
      scene.add({ image: 'unit', position: spot(), blend: random() < 0.5 ? 'add' : 'multiply' }),
  ];
  let next = 0;
  return { scene, random, change: () => String(changes[next++ % changes.length]()) };
}

/** The same under a sun, so that walkers cast shadows, with a lamp that is carried low and high. */
function shadedForest(seed: number) {
  const { scene, random } = forest(seed, 0);
  setLighting(scene, { ambient: '#303040', sun: { toward: [1, 0.3, 1], shadows: true } });
  scene.add({ image: 'tree', position: [5.5, 4.5, 0], size: [1, 1, 1] });
  const lamp = addLight(scene, { position: [5, 5, 1], radius: 2, intensity: 30, shadows: true });
  const change = () => String(lamp.moveTo(3 + 4 * random(), 3 + 4 * random(), 6 * random()));
  return { scene, random, change };
}

/** The same among panes that cross, so that `exact` draws cuts. */
function glassForest(seed: number) {
  const made = forest(seed, 100);
  const upTo = (limit: number) => Math.floor(4 * limit * made.random()) / 4;
  for (let i = 0; i < 14; i++) {
    const size = [0.25 + upTo(2), 0.25 + upTo(2), upTo(3)] as const;
    const color = ['#ff000080', '#00ff0080', '#0000ff80', '#ffff00'][i % 4];
    made.scene.add({ position: [2 + upTo(6), 2 + upTo(6), 0], size, color, zBias: (i % 3) - 1 });
  }
  return made;
}

/** The same on rolling land, with its puddles draped. */
function hillyForest(seed: number) {
  const made = forest(seed, 100);
  const { scene, random } = made;
  shapeTerrain(scene, { minX: 0, minY: 0, maxX: 12, maxY: 12 }, () => Math.floor(3 * random()) / 2);
  for (const tree of scene.entities) tree.z = groundHeight(scene, [tree.x, tree.y])!;
  return made;
}

const SCENES = {
  hilly: hillyForest,
  glass: glassForest,
  lit: litForest,
  shaded: shadedForest,
  busy: busyScene,
  hard: (seed: number) => forest(seed, 0),
  soft: (seed: number) => forest(seed, 100),
};
type Setting = 'alone' | 'hosted' | 'target';

function draw(world: IsoWorld, camera: IsoCamera, setting: Setting, meshes: THREE.Mesh[] = []) {
  clearToBackground(renderer, world.scene.background);
  renderer.setRenderTarget(setting === 'target' ? target : null);
  if (setting === 'alone') world.renderAlone(renderer, camera);
  else renderer.render(new THREE.Scene().add(world, ...meshes), camera);
  if (setting !== 'target') return readCanvas(renderer.domElement);
  const data = new Uint8Array(4 * WIDTH * HEIGHT);
  renderer.readRenderTargetPixels(target, 0, 0, WIDTH, HEIGHT, data);
  return { width: WIDTH, height: HEIGHT, data };
}

/** Alone it keeps the finished picture. Among a host's meshes it keeps the G-buffer. */
const showsPicture = ({ drawer }: IsoWorld, setting: Setting = 'alone') =>
  setting === 'alone' ? drawer!.isCached : drawer!.settings.isDeferred;

async function worldOf(scene: Scene, mode: DrawMode = 'zbuffer') {
  const world = new IsoWorld(scene, { mode });
  onTestFinished(() => world.dispose());
  await world.ready();
  const camera = new IsoCamera(scene.projection);
  camera.setSize(WIDTH, HEIGHT);
  camera.setCenter(0, 150);
  return { world, camera };
}

const runs: [keyof typeof SCENES, DrawMode, Setting, number][] = [
  ['busy', 'zbuffer', 'alone', 1],
  ['busy', 'zbuffer', 'alone', 0.5],
  ['busy', 'zbuffer', 'hosted', 1],
  ['busy', 'zbuffer', 'target', 0.5],
  ['busy', 'tuple', 'alone', 0.75],
  ['busy', 'frontmost', 'alone', 1],
  ['busy', 'exact', 'alone', 1],
  ['lit', 'zbuffer', 'alone', 0.5],
  ['hard', 'zbuffer', 'alone', 0.5],
  ['soft', 'zbuffer', 'alone', 1],
  ['soft', 'zbuffer', 'hosted', 1.5],
  ['glass', 'exact', 'alone', 1],
  ['hilly', 'zbuffer', 'alone', 1],
  // test/lighting has this by depth.
  ['shaded', 'tuple', 'alone', 0.5],
];
const cases = Array.from({ length: ROUNDS }, () => runs).flat();

test.each(cases.map(([kind, mode, setting, zoom], seed) => ({ kind, mode, setting, zoom, seed })))(
  'as figures walk and the camera pans, no pixel shows the cache: $kind, $mode, $setting ($seed)',
  async ({ kind, mode, setting, zoom, seed }) => {
    const { scene, random, change } = SCENES[kind](300 + seed);
    // Steps of an eighth of a cell bring many ties.
    const step = () => Math.round(2 * random() - 1) / 8;
    const walkers = Array.from({ length: 6 }, (_, i) => {
      const shape = kind === 'busy' && i % 2 ? { size: [0.5, 0.5, 1] as const, zBias: i - 3 } : {};
      return scene.add({ image: 'unit', position: [2.5 + i, 7 - (i % 3) - i / 2, 0], ...shape });
    });
    const { world, camera } = await worldOf(scene, mode);
    camera.setZoom(zoom);
    const meshes = [1, 0.5].map((opacity, i) => {
      const material = new THREE.MeshBasicMaterial({ color: 'blue', opacity, transparent: i > 0 });
      const mesh = new THREE.Mesh(new THREE.SphereGeometry(0.7), material);
      camera.gridToWorld({ x: 5 + i, y: 6 - i, z: 1 }, mesh.position);
      return mesh;
    });
    let fresh: IsoWorld | undefined;
    let cached = 0;
    for (let frame = 0; frame < 48; frame++) {
      const story = `frame ${frame}, after ${frame % 4 === 3 ? change() : 'a step'}`;
      // One stops early, and so comes to count as still.
      for (const walker of walkers.slice(frame > 3 ? 1 : 0)) {
        if (scene.entities.includes(walker))
          walker.moveTo(walker.x + step(), walker.y + step(), walker.z);
        if (kind === 'hilly') walker.z = groundHeight(scene, [walker.x, walker.y]) ?? 0;
      }
      camera.setCenter(
        camera.center.x + (56 * step()) / zoom,
        camera.center.y + (40 * step()) / zoom,
      );
      const picture = draw(world, camera, setting, meshes);
      if (!showsPicture(world, setting) || cached++ % 2 > 0) continue;
      // The last one goes only now, or its shaders would be compiled again.
      const last = fresh;
      fresh = new IsoWorld(scene, { mode });
      expect(countDifferent(picture, draw(fresh, camera, setting, meshes)), story).toBe(0);
      expect(showsPicture(fresh, setting)).toBe(false);
      last?.dispose();
    }
    onTestFinished(() => fresh?.dispose());
    expect(cached).toBeGreaterThan(10);
  },
);

test.each([
  ['exact diamonds', 1],
  ['tiles that spill', 1.2],
] as const)('many edits a frame leave the ground as a new world draws it: %s', async (_, reach) => {
  const random = seededRandom(7);
  const scene = new Scene({ background: '#203040' });
  const tiles = [255, 255, 255, 120].map((alpha, i) => {
    const limit = i === 2 ? reach : 1;
    const isInside = (x, y) => Math.abs(x - 31.5) / 32 + Math.abs(y - 15.5) / 16 < limit;
    scene.art.setImage(
      `t${i}`,
      image(64, 32, (x, y) => [80 * i, 4 * x, 8 * y, isInside(x, y) ? alpha : 0]),
    );
    return `t${i}`;
  });
  scene.art.setAnimation('water', { frames: ['t0', 't1'], duration: 2 });
  const [ground, stains] = [scene.addTileLayer(), scene.addTileLayer()];
  ground.fill({ minX: -10, minY: -10, maxX: 20, maxY: 20 }, 't0');
  for (let i = 0; i < 30; i++)
    scene.add({ image: 't1', position: [10 * random(), 10 * random(), 0] });
  const { world, camera } = await worldOf(scene);
  camera.setZoom(0.25);
  const spot = () => Math.floor(30 * random()) - 10;
  let fresh: IsoWorld | undefined;
  for (let frame = 0; frame < 12; frame++) {
    for (let i = 0; i < 40; i++) ground.setTile(spot(), spot(), tiles[i % 3], { flipX: i % 2 > 0 });
    ground.setTile(spot(), spot(), [null, 't3', 'water'][frame % 3]);
    stains.setTile(spot(), spot(), 't3');
    scene.time++;
    camera.setCenter(frame % 4 < 2 ? 0 : 136, 150 + 4 * frame);
    const picture = draw(world, camera, 'alone');
    const last = fresh;
    fresh = new IsoWorld(scene);
    expect(countDifferent(picture, draw(fresh, camera, 'alone')), `frame ${frame}`).toBe(0);
    last?.dispose();
  }
  fresh?.dispose();
});

test.each([1, 2])(
  'a crowd of cards on one level is painted at zoom %d, and looks as it does by depth',
  async (zoom) => {
    const { scene, random } = forest(3, 100);
    const figures = Array.from({ length: 600 }, (_, i) => {
      const look = { image: i % 5 ? 'unit' : 'tree', flipX: i % 3 === 0, opacity: i % 7 ? 1 : 0.5 };
      return scene.add({ ...look, position: [0, 0, 0], scale: i % 50 ? 1 : 1.5 });
    });
    const { world, camera } = await worldOf(scene);
    const judge = (await worldOf(scene)).world;
    camera.setZoom(zoom);
    for (let frame = 0; frame < 6; frame++) {
      for (const figure of figures) figure.moveTo(3 + 4 * random(), 3 + 4 * random(), 0);
      camera.setCenter(frame < 2 ? random() : frame / 2, 150);
      // A host's world goes by depth.
      expect(countDifferent(draw(world, camera, 'alone'), draw(judge, camera, 'hosted'))).toBe(0);
    }
    expect([world, judge].map(({ drawer }) => drawer!.actors.lists.solid.length > 0)).toEqual([
      false,
      true,
    ]);
  },
);

test('the picture comes back after a lost context, and after a change of size', async () => {
  const { scene } = forest(4, 100);
  scene.add({ size: [1, 1, 2], position: [5, 5, 0] });
  const options = { scene, manual: true, pixelRatio: 1, zoom: 1, center: { x: 5, y: 5 } };
  const view = mountView({ ...options, clamp: false }, WIDTH, HEIGHT);
  await view.world.ready();
  const widen = async () => {
    view.canvas.style.width = `${WIDTH + 90}px`;
    await expect.poll(() => (view.render(), view.canvas.width)).toBe(WIDTH + 90);
  };
  for (const upset of [() => {}, () => loseAndRestoreContext(view), widen]) {
    await Promise.resolve(upset());
    for (let i = 0; i < 3; i++) view.render();
    const cached = snapshot(view);
    expect(showsPicture(view.world)).toBe(true);
    const fresh = mountView({ ...options, clamp: false }, view.canvas.width, HEIGHT);
    expect(countDifferent(cached, snapshot(fresh))).toBe(0);
    expect(showsPicture(fresh.world)).toBe(false);
  }
});

test.each(['alone', 'hosted'] as const)('a frame draws what changed in it: %s', async (setting) => {
  const { scene } = forest(2, 0);
  scene.art.setAnimation('flag', { frames: ['unit', 'tree'], duration: 1 });
  scene.terrain.fill({ minX: -30, minY: -30, maxX: 40, maxY: 40 }, { height: 1 });
  const doors = scene.addTileLayer({ band: 'actor' });
  doors.setTile(3, 8, 'flag');
  const { world, camera } = await worldOf(scene);
  camera.setZoom(0.125);
  const cost = () => {
    renderer.info.autoReset = false;
    renderer.info.reset();
    draw(world, camera, setting);
    renderer.info.autoReset = true;
    return { triangles: renderer.info.render.triangles, visited: world.tilesVisited };
  };
  const first = cost();
  for (let i = 0; i < 3; i++) cost();
  expect(cost()).toEqual({ triangles: expect.toBeOneOf([2, 4]), visited: 0 });
  for (const change of [() => doors.setTile(9, 9, 'unit'), () => (scene.time += 1)]) {
    change();
    const { triangles, visited } = cost();
    expect(triangles).toBeGreaterThan(4);
    expect(triangles).toBeLessThan(first.triangles / 4);
    expect(visited).toBeLessThan(first.visited / 4);
  }
});
