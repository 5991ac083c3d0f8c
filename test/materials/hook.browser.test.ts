// Materials have no twin on the CPU, so each is held to `reference` for other art that must look the same.
import { addLight, addLine, defineMaterial, renderReference, Scene } from 'dimetric';
import { setFog, setLighting, type DrawMode, type IsoView } from 'dimetric';
import { expect, onTestFinished, test, vi } from 'vitest';
import manual from '../../docs/materials.md?raw';
import { image } from '../reference/compare/scenes.js';
import { busyScene } from '../render/busy-scene.js';
import { countColor, countDifferent, mountView, rgbAt, snapshot } from '../support/canvas.js';

const MODES: DrawMode[] = ['zbuffer', 'exact', 'tuple', 'frontmost', 'topological'];
const TURNS = [0, 1, 2, 3] as const;
const ALL = { minX: 0, minY: 0, maxX: 3, maxY: 3 };
const show = (scene: Scene, options = {}) =>
  mountView(
    { scene, manual: true, clamp: false, pixelRatio: 1, zoom: 1, center: [2, 2, 1], ...options },
    160,
    128,
  );
const diamond = (color: (x: number, y: number) => number[]) =>
  image(64, 32, (x, y) => [
    ...color(x, y),
    Math.abs(x - 31.5) / 32 + Math.abs(y - 15.5) / 16 <= 1 ? 255 : 0,
  ]);

/** How far a view's picture is from `reference` for another scene, in the worst channel. */
function errorOf(view: IsoView, other: Scene): number {
  const { data } = snapshot(view);
  const { antialias, turn, camera } = view;
  const wanted = renderReference(other, { view: camera.getView(), turn, antialias }).data;
  return data.reduce((most, value, i) => Math.max(most, Math.abs(value - wanted[i])), 0);
}

defineMaterial('moved', { uniforms: { by: [0, 0] }, shift: 'return by;', reach: 1 });
defineMaterial('swapped', { color: 'return texel.bgra;', cutout: true });
defineMaterial('faint', { uniforms: { alpha: 1 }, color: 'return vec4(texel.rgb, alpha);' });

test('art that is shifted lies where it would with another anchor, in every mode and turn', () => {
  const make = (settings: object) => {
    const scene = new Scene({ background: '#203040' });
    scene.art.setImage(
      'post',
      image(12, 40, (x, y) => [20 * x, 6 * y, 90, (x + y) % 7 ? 255 : 0]),
    );
    scene.terrain.fill(ALL, { height: 0, color: '#608040' });
    scene.add({ image: 'post', position: [2, 2, 0], outline: 'white', ...settings });
    return scene;
  };
  const view = show(make({ material: { name: 'moved', by: [24, -5] } }));
  const anchored = make({ anchor: [6 - 24, 40 + 5] });
  for (const [i, mode] of MODES.entries()) {
    Object.assign(view, { mode, turn: i % 4 });
    expect(errorOf(view, anchored), mode).toBe(0);
  }
  Object.assign(view, { mode: 'zbuffer', antialias: true });
  expect(errorOf(view, anchored)).toBeLessThanOrEqual(2);
});

test('colours are lit and fogged as those of other art are, on entities, tiles and layers', () => {
  const make = (isSwapped: boolean) => {
    const material = isSwapped ? null : { name: 'swapped' };
    const rgb = (...color: number[]) => (isSwapped ? color.toReversed() : color);
    const scene = new Scene({ background: '#203040' });
    scene.art.setImage(
      'floor',
      diamond((x, y) => rgb(3 * x, 7 * y, 40)),
    );
    scene.art.setImage(
      'post',
      image(12, 30, (x, y) => [...rgb(250, 8 * y, 10 * x), 255]),
    );
    const floor = scene.tiles.add({ image: 'floor', material });
    scene.terrain.fill(ALL, { height: 0, tile: floor });
    scene.terrain.set(0, 0, { height: 1 });
    scene.addTileLayer({ band: 'actor', material }).setTile(3, 1, 'post');
    scene.addTileLayer({ band: 'cover', material }).setTile(1, 3, 'post');
    const objectLayer = scene.addObjectLayer({ band: 'actor', material });
    scene.add({ image: 'post', position: [2.5, 2.5, 0], objectLayer });
    scene.add({ color: `rgb(${rgb(240, 100, 20).join()})`, position: [1.5, 1.5, 0], material });
    setLighting(scene, { ambient: '#404060', sun: { toward: [1, 0.3, 1], shadows: true } });
    addLight(scene, { position: [3, 3, 1], radius: 3, color: '#ffa040' });
    setFog(scene).set(2, 3, '#00008060');
    return scene;
  };
  const [view, plain] = [show(make(false)), show(make(true))];
  for (const turn of TURNS) {
    view.turn = plain.turn = turn;
    expect(countDifferent(snapshot(view), snapshot(plain))).toBe(0);
    expect(errorOf(view, plain.scene)).toBeLessThanOrEqual(2);
  }
});

test('a texel that a material makes translucent is blended', () => {
  const make = (settings: object) => {
    const scene = new Scene({ background: '#203040' });
    scene.add({ position: [1.5, 1.5, 0], size: [2, 2, 2], color: 'red' });
    scene.add({ position: [3, 3, 0], size: [1, 1, 3], color: 'blue', ...settings });
    return scene;
  };
  const view = show(make({ material: { name: 'faint', alpha: 0.4 } }));
  for (const mode of MODES) {
    view.mode = mode;
    expect(errorOf(view, make({ opacity: 0.4 })), mode).toBeLessThanOrEqual(1);
  }
});

test("`point`, `normal` and `feet` are in the scene's grid, at every turn and far from its origin", () => {
  defineMaterial('probe', {
    uniforms: { part: 0, corner: [0, 0, 0] },
    color: `vec3 value = part == 0.0 ? point - corner : part == 1.0 ? normal + 1.0 : feet - corner;
      return vec4(value / 2.0, 1.0);`,
  });
  const scene = new Scene({ shade: false });
  const corner = [5000, -3000, 1];
  const box = scene.add({ position: [5001, -2999, 1], size: [2, 2, 2] });
  const view = show(scene, { center: [5001, -2999, 2] });
  for (const turn of TURNS) {
    view.turn = turn;
    view.camera.centerOn([5001, -2999, 2]);
    const pictures = [0, 1, 2].map((part) => {
      box.material = { name: 'probe', part, corner };
      return snapshot(view);
    });
    for (const [x, y] of [
      [50.5, 80.5],
      [110.5, 80.5],
      [70.5, 40.5],
    ]) {
      const { point } = view.pick([x, y])!;
      const within = [point.x - corner[0], point.y - corner[1], point.z - corner[2]];
      const normal = within.map((along) => 1 + +(along > 1.999) - +(along < 0.001));
      for (const [part, wanted] of [within, normal, [1, 1, 0]].entries()) {
        const got = rgbAt(pictures[part], x, y);
        for (const axis of [0, 1, 2]) expect(got[axis] / 127.5).toBeCloseTo(wanted[axis], 1.7);
      }
    }
  }
});

test("the manual's example frosts the foot of a thing", () => {
  const call = /^defineMaterial\([^]*?^\}\);/m.exec(manual)![0];
  // oxlint-disable-next-line typescript/no-implied-eval
  new Function('defineMaterial', call)(defineMaterial);
  const picture = snapshot(boxesOf('frozen'));
  expect(rgbAt(picture, 48, 94)[2]).toBeGreaterThan(160);
  expect(rgbAt(picture, 48, 60)[2]).toBeLessThan(100);
});

test('`time` goes by steps, also late on the clock', () => {
  defineMaterial('clock', { color: 'return vec4(fract(time), 0.0, 0.0, 1.0);', fps: 4 });
  const view = boxesOf('clock');
  const reds = [0.1, 0.3, 0.45, 0.8, 1_800_000_000.3].map((time) => {
    view.scene.time = time;
    return rgbAt(snapshot(view), 48, 70)[0];
  });
  expect(reds).toEqual([0, 64, 64, 191, 64]);
});

// With all of this, a piece's shader has the most samplers and varyings that it can.
test.each([
  ['zbuffer', true],
  ['exact', false],
  ['topological', false],
] as const)('a material that changes nothing changes no pixel: %s', (mode, antialias) => {
  defineMaterial('idle', {
    shift: 'return vec2(min(time, 0.0));',
    color: 'return texel;',
    reach: 0.2,
    cutout: true,
  });
  const { scene } = busyScene(3);
  for (const thing of [...scene.entities, ...scene.layers]) thing.material = { name: 'idle' };
  scene.add({ position: [5, 5, 1], size: [3, 3, 2], color: '#ff8000', blend: 'overlay' }).material =
    { name: 'idle' };
  addLine(scene, { points: [scene.entities[0], [6, 6]], dash: [0.3, 0.2] });
  setLighting(scene, { ambient: '#606080', sun: { toward: [1, 0.3, 1], shadows: true } });
  addLight(scene, { position: [5, 5, 2], radius: 3, shadows: true });
  setFog(scene).set(5, 5, '#00000060');
  const [view, plain] = [true, false].map((materials) =>
    show(scene, { mode, antialias, materials, center: [5, 5] }),
  );
  expect(countDifferent(snapshot(view), snapshot(plain))).toBe(0);
});

test('`ripple` moves the colours of tiles, and opens no seam between them', () => {
  const scene = new Scene({ background: '#ff00ff' });
  scene.art.setImage(
    'water',
    diamond((x, y) => [0, 4 * x, 8 * y]),
  );
  const layer = scene.addTileLayer();
  layer.fill(ALL, 'water');
  const view = show(scene);
  const plain = snapshot(view);
  layer.material = { name: 'ripple', amount: 0.1 };
  const first = snapshot(view);
  view.step(0.5);
  for (const [picture, before] of [
    [first, plain],
    [snapshot(view), first],
  ]) {
    expect(countDifferent(picture, before)).toBeGreaterThan(5000);
    expect(countColor(picture, [255, 0, 255])).toBe(countColor(plain, [255, 0, 255]));
  }
});

test('`sway` leans the top of art by up to its amount, and leaves the foot', () => {
  const scene = new Scene({ background: 'black' });
  scene.art.setImage(
    'reed',
    image(2, 60, () => [0, 255, 0, 255]),
  );
  scene.add({ image: 'reed', position: [2, 2, 0], material: { name: 'sway', amount: 0.2 } });
  const view = show(scene);
  // Its feet are at (80, 80).
  const leanAt = (y: number) => {
    const picture = snapshot(view);
    return Array.from({ length: 160 }, (_, x) => rgbAt(picture, x, y)[1]).indexOf(255) - 79;
  };
  const tops = Array.from({ length: 30 }, () => {
    view.step(0.25);
    expect(leanAt(79)).toBe(0);
    return leanAt(20);
  });
  for (const most of [Math.max(...tops), -Math.min(...tops)]) {
    expect(most).toBeGreaterThanOrEqual(6);
    expect(most).toBeLessThanOrEqual(12);
  }
});

test('`dissolve` goes from all of the art to none, and what is behind shows', () => {
  const scene = new Scene({ background: 'black', shade: false });
  scene.add({ position: [1, 1, 0], size: [2, 2, 3], color: 'blue' });
  const view = show(scene);
  const without = snapshot(view);
  const box = scene.add({ position: [2.5, 2.5, 0], size: [1, 1, 3], color: 'red' });
  const whole = countColor(snapshot(view), [255, 0, 0]);
  const shares = [0, 0.25, 0.5, 0.75, 1].map((amount) => {
    box.material = { name: 'dissolve', amount, edge: '#0000' };
    return countColor(snapshot(view), [255, 0, 0]) / whole;
  });
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  expect([shares[0], Math.round(shares[2] * 4) / 4]).toEqual([1, 0.5]);
  expect(countDifferent(snapshot(view), without)).toBe(0);
});

function boxesOf(...names: string[]) {
  const scene = new Scene({ background: 'black', shade: false });
  for (const [i, name] of names.entries())
    scene.add({ position: [1.5 + i, 2.5 - i, 0], color: 'red', material: { name } });
  return show(scene);
}

test('one that does not compile is told once, with its line, and its art is drawn plain', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  // `tint` is one of ours, which a material cannot see.
  defineMaterial('broken', { color: 'float a = time;\n  return a * tint;\n// the end' });
  const view = boxesOf('broken', 'swapped');
  const errors: string[] = [];
  view.on('error', ({ error }) => errors.push(error.message));
  const pictures = [snapshot(view), snapshot(view)];
  await Promise.resolve();
  expect(errors).toEqual([
    `the material "broken" does not compile: color, line 2: 'tint' : undeclared identifier\n  return a * tint;`,
  ]);
  expect([rgbAt(pictures[1], 48, 70), rgbAt(pictures[1], 112, 70)]).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
  expect(view.world.nextFrameTime).toBe(Infinity);

  defineMaterial('broken', { color: 'return texel.grba;' });
  expect(rgbAt(snapshot(view), 48, 70)).toEqual([0, 255, 0]);
});

test("their names clash neither with each other's nor with ours", () => {
  const functions = (value: string) => `
    #define lit 1.0
    const float DEPTH = 1e0, art = ${value}; // float fetch
    struct Ray { float g; };
    Ray fetch(float step) { return Ray(step * lit); }`;
  const color = 'float height = fetch(art).g; return vec4(0.0, step(0.5, DEPTH), height, 1.0);';
  defineMaterial('one', { functions: functions('0.0'), color });
  defineMaterial('two', { functions: functions('1.0'), color });
  const picture = snapshot(boxesOf('one', 'two'));
  expect([rgbAt(picture, 48, 70), rgbAt(picture, 112, 70)]).toEqual([
    [0, 255, 0],
    [0, 255, 255],
  ]);
});
