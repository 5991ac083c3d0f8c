import {
  addLight,
  MeshFog,
  MeshLights,
  renderReference,
  Scene,
  setFog,
  setLighting,
} from 'dimetric';
import { IsoCamera, IsoWorld, type DrawMode, type IsoView, type Pixels } from 'dimetric';
import {
  BoxGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { expect, test } from 'vitest';
import { BLENDS } from '../../src/scene/fields/kinds.js';
import { image } from '../reference/compare/scenes.js';
import { sceneOf } from '../rays/judge.js';
import { SIDE, type Feature } from '../rays/plans.js';
import { mountView, readCanvas, rgbAt, snapshot } from '../support/canvas.js';
import { litPlanOf, ripples, TILES, type LightFeature } from './plans.js';
import { flippedFloor, jointedWall, torchBearer, upperStorey } from './scenes.js';

const [WIDTH, HEIGHT] = [176, 128];
const still = { manual: true, clamp: false, pixelRatio: 1, shared: true } as const;

async function show(scene: Scene, options: object = {}): Promise<IsoView> {
  const view = mountView({ ...still, scene, zoom: 1, ...options }, WIDTH, HEIGHT);
  await view.world.ready();
  return view;
}

/** The share of pixels in which no channel differs by more than `limit`. */
function shareWithin(limit: number, one: Pixels, other: Pixels): number {
  let count = 0;
  for (let at = 0; at < one.data.length; at += 4) {
    if ([0, 1, 2, 3].every((c) => Math.abs(one.data[at + c] - other.data[at + c]) <= limit))
      count++;
  }
  return count / (one.width * one.height);
}

function referenceOf({ scene, camera, antialias }: IsoView): Pixels {
  return renderReference(scene, {
    view: camera.getView(),
    zoom: camera.zoom,
    turn: camera.turn,
    antialias,
  });
}

interface Case {
  features: Feature[];
  light: LightFeature[];
  origin?: number;
  turn?: 0 | 1 | 2 | 3;
  mode?: DrawMode;
  normals?: boolean;
}

const CASES: Case[] = [
  { features: ['hills', 'boxes'], light: ['torches'] },
  { features: ['rolling', 'draped', 'boxes'], light: ['torches'], origin: 4000 },
  { features: ['hills', 'boxes'], light: ['torches'], origin: -300, turn: 1 },
  { features: ['hills', 'boxes'], light: ['torches', 'soft', 'fog', 'smooth'], turn: 2 },
  { features: ['hills', 'boxes'], light: ['swarm'] },
  {
    features: ['hills', 'cards', 'maps', 'art'],
    light: ['torches', 'fog'],
    normals: true,
  },
  {
    features: ['hills', 'layers'],
    light: ['torches', 'fog', 'optOuts'],
    normals: true,
    origin: 900,
  },
  { features: ['hills', 'layers', 'boxes'], light: ['effects', 'fog'] },
  { features: ['hills', 'glass', 'cards'], light: ['torches', 'effects'], mode: 'exact' },
];

// Pixels at the edges count too, which makes it the stricter.
test.each(CASES.map((one, seed) => ({ ...one, seed })))(
  '99.5% of the pixels are within 4/255 of the reference: $features with $light',
  async ({ features, light, origin = 0, turn = 0, mode, normals, seed }) => {
    const plan = litPlanOf({ seed, tiles: TILES, origin }, features, light);
    const scene = sceneOf(plan);
    for (const [name, pixels] of Object.entries(normals ? plan.images : {})) {
      scene.art.setImage(`${name} normals`, ripples(pixels));
      scene.art.setImage(name, pixels, { normal: `${name} normals` });
    }
    const center = { x: origin + SIDE / 2, y: origin + SIDE / 2, z: 2 };
    const view = await show(scene, { center, mode });
    view.camera.turnTo(turn);
    expect(shareWithin(4, snapshot(view), referenceOf(view))).toBeGreaterThanOrEqual(0.995);
  },
);

test.each([
  [{ axis: 'y', index: 'even' }, 0],
  [{ axis: 'x', index: 'odd' }, 1],
] as const)('fog keeps to the cells of a staggered map: %j', async (stagger, turn) => {
  const scene = new Scene({ projection: { ...TILES, stagger } });
  const cells = { minX: -3, minY: -3, maxX: 3, maxY: 3 };
  scene.terrain.fill(cells, { height: 0 });
  setFog(scene).setCells(
    cells,
    Array.from({ length: 49 }, (_, i) => (i * 0x35a1c700 + 200) >>> 0),
  );
  const view = await show(scene, { turn });
  expect(shareWithin(1, snapshot(view), referenceOf(view))).toBe(1);
});

test('a flipped floor, a carried light, a cutaway and a joint are as in the reference', async () => {
  for (const scene of [flippedFloor(), torchBearer(), upperStorey(), jointedWall()]) {
    const view = await show(scene, { center: { x: 0, y: 0, z: 0.5 } });
    expect(shareWithin(4, snapshot(view), referenceOf(view))).toBe(1);
  }
});

test.each(BLENDS.slice(1))('%s is as on a 2D canvas', async (blend) => {
  const under = image(64, 32, (x, y) => [4 * x, 200 - 6 * y, 90, y < 8 ? 0 : y < 16 ? 140 : 255]);
  const over = image(64, 32, (x, y) => [180, 8 * y, 255 - 4 * x, x < 32 ? 255 : 120]);
  const context = new OffscreenCanvas(64, 32).getContext('2d')!;
  for (const { data } of [under, over]) {
    context.drawImage(
      await createImageBitmap(new ImageData(new Uint8ClampedArray(data), 64)),
      0,
      0,
    );
    context.globalCompositeOperation = blend === 'add' ? 'lighter' : (blend as 'screen');
  }
  const wanted = context.getImageData(0, 0, 64, 32);

  for (const band of ['ground', 'actor', 'cover'] as const) {
    const scene = new Scene();
    scene.art.setImage('under', under);
    scene.art.setImage('over', over);
    scene.addImageLayer({ image: 'under' });
    if (band !== 'actor') scene.addImageLayer({ image: 'over', band, blend });
    else scene.add({ image: 'over', position: [0, 0, 0], anchor: [0, 0], blend });
    const view = mountView({ ...still, scene, zoom: 1 }, 64, 32);
    await view.world.ready();
    view.camera.setCenter(32, 16);
    expect(shareWithin(3, snapshot(view), wanted), band).toBe(1);
    expect(shareWithin(3, referenceOf(view), wanted), `reference, ${band}`).toBe(1);
  }
});

test.each([false, true])(
  'quads that read their backdrop overlap, pan and repaint; antialias %s',
  async (antialias) => {
    const scene = new Scene({ background: '#406080' });
    scene.art.setImage(
      'tile',
      image(64, 48, (x, y) => [4 * x, 5 * y, 200, x % 16 ? 255 : 120]),
    );
    const cells = { minX: -3, minY: -3, maxX: 3, maxY: 3 };
    scene.terrain.fill(cells, { height: 0, color: '#c08040' });
    scene.addImageLayer({ image: 'tile', blend: 'difference' });
    scene.addImageLayer({ image: 'tile', blend: 'soft-light', band: 'cover', offset: [-40, -9] });
    const [moved] = [0, 0.3, 0.6].map((x) =>
      scene.add({ image: 'tile', position: [x, 0, 0], blend: 'exclusion' }),
    );
    const view = await show(scene, { shared: false, antialias });
    for (let step = 0; step < 6; step++) {
      view.camera.setCenter(23 * step - 60, 11 * step - 30);
      moved.y += 0.25;
      expect(shareWithin(4, snapshot(view), referenceOf(view)), `step ${step}`).toBe(1);
    }
  },
);

test.each([0, 4])(
  "a blend mode reads its backdrop from a part of a host's target, with %i samples",
  (samples) => {
    const scene = new Scene({ shade: false });
    scene.terrain.fill({ minX: -2, minY: -2, maxX: 2, maxY: 2 }, { height: 0, color: '#ff00ff' });
    scene.add({ position: [0, 0, 0], size: [1, 1, 1], color: '#ffff00', blend: 'difference' });
    const world = new IsoWorld(scene);
    const camera = new IsoCamera(scene.projection, { width: 32, height: 32 });
    camera.setCenter(0, 0);
    const renderer = new WebGLRenderer();
    const target = new WebGLRenderTarget(80, 80, { samples });
    target.viewport.set(40, 24, 32, 32);
    renderer.setRenderTarget(target);
    // Beside something else, so that it is drawn to that target and not to a cache.
    renderer.render(new Group().add(world, new Mesh()), camera);
    const pixel = new Uint8Array(4);
    renderer.readRenderTargetPixels(target, 56, 40, 1, 1, pixel);
    expect([...pixel]).toEqual([0, 255, 255, 255]);
    world.dispose();
    renderer.dispose();
  },
);

test('a live view that is changed and panned stays as the reference has it', async () => {
  const plan = litPlanOf(
    { seed: 9, tiles: TILES, origin: 0 },
    ['hills', 'boxes'],
    ['torches', 'fog'],
  );
  const scene = sceneOf(plan);
  const { oneOf, place, upTo, hex } = plan;
  scene.terrain.fill(
    { minX: -12, minY: SIDE, maxX: 18, maxY: 18 },
    { height: 0, color: '#a0a0a0' },
  );
  scene.art.setImage(
    'post',
    image(6, 24, () => [90, 200, 90, 255]),
  );
  const card = scene.add({ image: 'post', position: [3, 8, 0] });
  const view = await show(scene, { center: { x: 3, y: 5, z: 0 } });
  const light = () => oneOf(...scene.lights.values());
  const entity = () => oneOf(...scene.entities);
  const changes = [
    () => light().moveTo(upTo(9, 0.1), upTo(12, 0.1), 1 + upTo(4, 0.1)),
    () => light().set({ color: hex(), visible: oneOf(true, true, false) }),
    () => light().remove() && addLight(scene, { parent: entity(), shadows: true }),
    () => entity().set({ position: place() as [number, number, number] }),
    () => entity().set({ castShadow: oneOf(true, false), flash: oneOf(null, '#ffffff80') }),
    () => card.moveTo(upTo(8, 0.1), 7 + upTo(3, 0.1)),
    () => scene.terrain.set(upTo(8), 4 + upTo(6), { height: upTo(4) }),
    () => scene.fog!.set(upTo(8), upTo(10), `${hex()}90`),
    () => view.camera.setCenter(upTo(300) - 200, upTo(160)),
  ];
  const rarely = [
    () => setLighting(scene, { sun: { toward: [-1, 0.2, 0.3], shadows: true } }),
    () => setFog(scene, { outside: 'transparent', hides: true }),
    () => view.camera.turnTo(3),
    () => view.camera.turnTo(0),
    () => setLighting(scene, null),
  ];
  for (let step = 0; step < 5 * changes.length; step++) {
    const change = changes[step % changes.length];
    if (change === changes[0]) rarely[step / changes.length]();
    change();
    expect(
      shareWithin(4, snapshot(view), referenceOf(view)),
      `${step}: ${String(change)}`,
    ).toBeGreaterThan(0.998);
  }
});

test('a pan moves no shadow, and a still light draws no tile again', async () => {
  const scene = sceneOf(
    litPlanOf({ seed: 4, tiles: TILES, origin: 0 }, ['hills', 'boxes'], ['torches']),
  );
  const [one, other] = [await show(scene), await show(scene)];
  one.camera.setCenter(0, 40);
  other.camera.setCenter(37, 40 + 11);
  const [before, after] = [snapshot(one), snapshot(other)];
  let different = 0;
  for (let y = 11; y < HEIGHT; y++) {
    for (let x = 37; x < WIDTH; x++) {
      const moved = rgbAt(after, x - 37, y - 11);
      if (rgbAt(before, x, y).some((value, c) => Math.abs(value - moved[c]) > 1)) different++;
    }
  }
  expect(different).toBe(0);
  [...scene.lights.values()][0].moveTo(3, 3, 3);
  one.render();
  expect(one.world.tilesVisited).toBe(0);
});

test("a host's mesh under `MeshLights` is as bright as the art beside it", async () => {
  const scene = new Scene({ shade: false });
  scene.terrain.fill({ minX: -4, minY: -4, maxX: 4, maxY: 4 }, { height: 0, color: '#c0b0a0' });
  setLighting(scene, { ambient: '#405060' });
  const world = new IsoWorld(scene);
  await world.ready();
  const slab = new Mesh(new BoxGeometry(8, 0.01, 8), new MeshLambertMaterial({ color: '#c0b0a0' }));
  // At this pitch, world space is true space.
  const camera = new IsoCamera(scene.projection, { width: 32, height: 32, pitch: Math.PI / 6 });
  const host = new Group().add(world, slab, new MeshLights(scene, camera));
  const renderer = new WebGLRenderer();
  renderer.setSize(32, 32);
  const gap = () => {
    const [art, mesh] = [false, true].map((visible) => {
      slab.visible = visible;
      renderer.render(host, camera);
      return rgbAt(readCanvas(renderer.domElement), 16, 16);
    });
    return Math.max(...art.map((value, c) => Math.abs(value - mesh[c])));
  };
  expect(gap()).toBeLessThanOrEqual(6);
  const torch = addLight(scene, { position: [0, 0, 5], color: '#ffb060', intensity: 1.5 });
  expect(gap()).toBeLessThanOrEqual(6);
  torch.remove();
  setLighting(scene, { sun: { toward: [0, 0, 1], color: '#908060' } });
  expect(gap()).toBeLessThanOrEqual(6);
  world.dispose();
  renderer.dispose();
});

test("a host's mesh takes the fog of its cell, as that changes", () => {
  const scene = new Scene();
  const material = new MeshFog(scene).add(new MeshBasicMaterial({ color: '#c86400' }));
  const cube = new Mesh(new BoxGeometry(), material);
  cube.position.set(2.5, 0, -1.5);
  const camera = new IsoCamera(scene.projection, { width: 64, height: 64 });
  camera.setCenter(128, 16);
  const renderer = new WebGLRenderer();
  renderer.setSize(64, 64);
  const faces = () => {
    renderer.render(cube, camera);
    const picture = readCanvas(renderer.domElement);
    return [
      ...new Set(
        [
          [32, 16],
          [16, 40],
          [48, 40],
        ].map(([x, y]) => rgbAt(picture, x, y).join()),
      ),
    ];
  };
  expect(faces()).toEqual(['200,100,0']);
  const fog = setFog(scene, { outside: '#000000' });
  expect(faces()).toEqual(['0,0,0']);
  fog.set(2, -2, '#0000ff33');
  expect(faces()).toEqual(['160,80,51']);
  fog.set(2, -2, 'transparent');
  expect(faces()).toEqual(['200,100,0']);
  renderer.dispose();
});
