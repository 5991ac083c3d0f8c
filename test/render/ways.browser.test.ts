// Each way to draw a frame that the architecture page lists gives the reference's picture.
import { addLight, IsoCamera, IsoWorld, renderReference, setLighting } from 'dimetric';
import { Scene as Stage, WebGLRenderer } from 'three';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import page from '../../docs/architecture.md?raw';
import { readCanvas } from '../support/canvas.js';
import { forest } from './forest.js';

const [WIDTH, HEIGHT] = [200, 140];
const renderer = new WebGLRenderer({ alpha: true });
renderer.setSize(WIDTH, HEIGHT);
afterAll(() => renderer.forceContextLoss());

const CASES = [
  { way: 'direct', isAlone: true, isLit: false, isCalm: false },
  { way: 'direct', isAlone: false, isLit: false, isCalm: false },
  { way: 'cached', isAlone: true, isLit: false, isCalm: true },
  { way: 'deferred', isAlone: true, isLit: true, isCalm: false },
  { way: 'deferred', isAlone: false, isLit: true, isCalm: true },
  { way: 'deferred', isAlone: false, isLit: false, isCalm: true },
  { way: 'deferred, cached', isAlone: true, isLit: true, isCalm: true },
];

function wayOf({ drawer }: IsoWorld): string {
  const words = [drawer!.settings.isDeferred && 'deferred', drawer!.isCached && 'cached'];
  return words.filter(Boolean).join(', ') || 'direct';
}

test('the page lists these ways, and no other', () => {
  const rows = /^\| Way .*\n.*\n((?:\|.*\n)+)/m.exec(page)![1].trim().split('\n');
  const listed = rows.map((row) => row.split('|')[1].trim());
  expect(listed).toEqual([...new Set(CASES.map(({ way }) => way))]);
});

test.each(CASES)(
  '$way: alone $isAlone, lit $isLit, calm $isCalm',
  ({ way, isAlone, isLit, isCalm }) => {
    const { scene } = forest(1, 0);
    const walker = scene.add({ image: 'unit', position: [5, 5, 0] });
    scene.add({ position: [4, 6, 0], size: [2, 0.25, 2], color: 'tan' });
    if (isLit) setLighting(scene, { ambient: '#405060', sun: { toward: [1, 0.3, 1] } });
    if (isLit) addLight(scene, { position: [5, 5, 1], radius: 2 });
    const [world, camera] = [new IsoWorld(scene), new IsoCamera(scene.projection)];
    onTestFinished(() => world.dispose());
    camera.setSize(WIDTH, HEIGHT);
    for (let frame = 0; frame < 4; frame++) {
      walker.x += 0.1;
      camera.setCenter(isCalm ? frame : frame / 4, 150);
      renderer.setClearColor(scene.background!);
      if (isAlone) world.renderAlone(renderer, camera);
      else renderer.render(new Stage().add(world), camera);
    }
    expect(wayOf(world)).toBe(way);
    const wanted = renderReference(scene, { view: camera.getView(), zoom: 1 }).data;
    // The puddles are blended, and then lit.
    const wrong = readCanvas(renderer.domElement).data.filter(
      (value, i) => Math.abs(value - wanted[i]) > 2,
    );
    expect(wrong.length).toBe(0);
  },
);

test('a world that is hidden leaves its background', () => {
  const { scene } = forest(1, 0);
  scene.background = '#204060';
  const [world, camera] = [new IsoWorld(scene), new IsoCamera(scene.projection)];
  onTestFinished(() => world.dispose());
  camera.setSize(WIDTH, HEIGHT);
  world.renderAlone(renderer, camera);
  world.visible = false;
  world.renderAlone(renderer, camera);
  const { data } = readCanvas(renderer.domElement);
  expect(data.every((value, i) => value === [0x20, 0x40, 0x60, 255][i % 4])).toBe(true);
});
