import { compareModes, IsoCamera, IsoWorld, renderReference, type IsoView } from 'dimetric';
import 'dimetric/element';
import * as THREE from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { boxEntity, sceneOf, stackedGlass } from '../../reference/compare/scenes.js';
import { litPlanOf, TILES } from '../../lighting/plans.js';
import { sceneOf as sceneOfPlan } from '../../rays/judge.js';
import { countDifferent, mountView, readCanvas, rgbAt, snapshot } from '../../support/canvas.js';
import { allGlass } from './scenes.js';

const still = { manual: true, clamp: false, pixelRatio: 1, shared: true } as const;

function wrongPixels(view: IsoView): number {
  const pictures = { mode: snapshot(view) };
  const framing = { view: view.camera.getView(), zoom: view.camera.zoom };
  const modes = { mode: view.mode, against: 'reference' } as const;
  return compareModes(view.scene, { ...modes, ...framing, pictures }).wrongPixels.mode;
}

/** Half of blue over half of red, over black. In tuple order the red would be on top. */
const BLUE_OVER_RED = [64, 0, 128];

test('it draws from the first frame', () => {
  const scene = sceneOf(stackedGlass, { background: '#000000' });
  const view = mountView({ scene, mode: 'exact', zoom: 1, center: { x: 0.5, y: 0.5, z: 1 } });
  const middle = () =>
    rgbAt(readCanvas(view.canvas), view.canvas.width / 2, view.canvas.height / 2);
  view.render();
  expect(middle()).toEqual(BLUE_OVER_RED);
});

test.each([
  { name: '120 boxes', scene: allGlass(1, [], 120), at: 0, zoom: 1 },
  {
    name: 'art',
    scene: allGlass(2, ['hills', 'art', 'riders', 'cards'], 9, 4000),
    at: 4000,
    zoom: 1.37,
  },
  {
    name: 'depth maps',
    scene: allGlass(3, ['hills', 'maps', 'maps', 'cards'], 9),
    at: 0,
    zoom: 0.75,
  },
])('$name, all translucent, stay as the reference has them while they move', async (given) => {
  const { scene, at, zoom } = given;
  const view = mountView(
    { ...still, scene, zoom, center: { x: at + 3, y: at + 3, z: 2 } },
    200,
    140,
  );
  expect(wrongPixels(view)).toBeGreaterThan(500);
  view.mode = 'exact';
  await view.world.ready();
  for (let step = 0; step < 2; step++) {
    expect(wrongPixels(view), `step ${step}`).toBe(0);
    scene.entities[step].x += 0.3;
    view.camera.setCenter(view.camera.center.x + 21, view.camera.center.y - 4);
  }
});

test('fog and blend modes keep their order too', async () => {
  const plan = litPlanOf(
    { seed: 4, tiles: TILES, origin: 0 },
    ['hills', 'glass', 'glass', 'cards'],
    ['fog', 'effects'],
  );
  const center = { x: 3, y: 3, z: 2 };
  const view = mountView({ ...still, scene: sceneOfPlan(plan), zoom: 1, center }, 200, 140);
  await view.world.ready();
  expect(wrongPixels(view)).toBeGreaterThan(500);
  view.mode = 'exact';
  await view.world.ready();
  expect(wrongPixels(view)).toBe(0);
});

test('glass far above the ground, where depths are coarse, has no holes', async () => {
  const high = stackedGlass.map((pane) => ({ ...pane, position: pane.position.with(2, 1000) }));
  const view = mountView({ ...still, scene: sceneOf(high), mode: 'exact', zoom: 1 }, 200, 140);
  await view.world.ready();
  view.camera.centerOn({ x: 1.5, y: 1.5, z: 1000 });
  expect(wrongPixels(view)).toBe(0);
});

test('where nothing conflicts it is the very picture of the z-buffer', async () => {
  const row = [0, 1, 2].map((x) => boxEntity(`${x}`, [x, x + 1, 0, 1, 0, 2], '#ff800080'));
  const view = mountView({ ...still, scene: sceneOf(row) });
  const usual = snapshot(view);
  view.mode = 'exact';
  await view.world.ready();
  expect(countDifferent(snapshot(view), usual)).toBe(0);
});

test("a host's mesh comes between two panes that cross", async () => {
  const panes = [
    boxEntity('along x', [0, 4, 1.5, 2, 0, 3], '#ff000080'),
    boxEntity('along y', [1.5, 2, 0, 4, 0, 3], '#0000ff80'),
  ];
  const post = boxEntity('post', [2.25, 3, 0.25, 2.5, 0.5, 2], '#00ff00');
  const view = { x: -100, y: -40, width: 200, height: 160 };
  const scene = sceneOf(panes);
  const renderer = new THREE.WebGLRenderer({ antialias: false });
  renderer.setSize(view.width, view.height);
  const camera = new IsoCamera(scene.projection);
  camera.setView(view);
  const world = new IsoWorld(scene, { mode: 'exact' });
  onTestFinished(() => (world.dispose(), renderer.dispose(), renderer.forceContextLoss()));
  const [x, y, z] = post.position;
  const high = camera.gridToWorld({ x: 0, y: 0, z: post.size[2] }).y;
  const geometry = new THREE.BoxGeometry(post.size[0], high, post.size[1]).translate(
    0,
    high / 2,
    0,
  );
  const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color: post.color }));
  camera.gridToWorld({ x, y, z }, mesh.position);
  await world.ready();
  renderer.render(new THREE.Scene().add(world, mesh), camera);

  const { data } = readCanvas(renderer.domElement);
  const wanted = renderReference(sceneOf([...panes, post]), { view, background: '#000000' });
  expect(wanted.data.filter((value, i) => Math.abs(value - data[i]) > 2)).toHaveLength(0);
});

test('the element takes it as its mode', async () => {
  const element = document.body.appendChild(document.createElement('iso-view'));
  onTestFinished(() => element.remove());
  element.style.cssText = 'position:fixed;left:0;top:0;width:200px;height:140px';
  element.setAttribute('mode', 'exact');
  const view = element.view!;
  view.scene = sceneOf(stackedGlass, { background: '#000000' });
  const picture = snapshot(view);
  const { x, y } = view.camera.gridToViewport({ x: 0.5, y: 0.5, z: 1 });
  expect(rgbAt(picture, x, y)).toEqual(BLUE_OVER_RED);
});
