import { addEmitter, renderReference, Scene, serializeScene, setLighting } from 'dimetric/core';
import type { EmitterOptions, Pixels } from 'dimetric/core';
import { render } from 'dimetric/testing';
import { expect, test } from 'vitest';

/** Where the particles should be, by their births, which no public call lists. */
const positionsIn = (scene: Scene) =>
  scene.swarms
    .flatMap((swarm) => swarm.listBirths())
    .flatMap(([x, y, z, perX, perY, perZ, gravity, born, life]) => {
      const age = scene.time - born / 4096;
      const rise = perZ * age - (gravity * age ** 2) / 2;
      return age < life / 4096 ? [[x + perX * age, y + perY * age, z + rise]] : [];
    });

function pass(scene: Scene, seconds: number, frames = Math.round(60 * seconds)): void {
  const start = scene.time;
  for (let frame = 1; frame <= frames; frame++) scene.time = start + (seconds * frame) / frames;
}

const colorAt = ({ data, width }: Pixels, x: number, y: number) =>
  data.slice(4 * (y * width + x), 4 * (y * width + x) + 4);

test('a particle flies its parabola, passes through its colours, and dies', () => {
  const scene = new Scene();
  const emitter = addEmitter(scene, {
    position: [1, 2, 3],
    velocity: [2, -2, 8],
    spread: [0, 0, 0],
    gravity: 16,
    life: 1,
    colors: ['#ff0000', '#0000ff'],
  }).burst(1);
  pass(scene, 0.5);
  expect(positionsIn(scene)).toEqual([[2, 1, 5]]);
  const picture = renderReference(scene, { view: { x: 30, y: -34, width: 4, height: 4 } });
  expect([0, 1, 2, 3].map((i) => colorAt(picture, i, i).join())).toEqual([
    '0,0,0,0',
    '128,0,128,255',
    '128,0,128,255',
    '0,0,0,0',
  ]);
  pass(scene, 0.5);
  expect([emitter.count, positionsIn(scene)]).toEqual([0, []]);
});

test('a stream holds rate × life particles, the same at any frame rate, up to its max', () => {
  const stream = (frames: number, options: EmitterOptions = {}) => {
    const scene = new Scene();
    addEmitter(scene, { rate: 100, life: 0.505, gravity: 3, ...options });
    pass(scene, 2, frames);
    return positionsIn(scene)
      .map((position) => position.map((value) => value.toFixed(6)).join())
      .sort();
  };
  expect(stream(120)).toHaveLength(51);
  expect(stream(7)).toEqual(stream(120));
  expect(stream(120, { seed: 2 })).not.toEqual(stream(120));
  expect(stream(120, { max: 10 })).toHaveLength(10);
});

test('an emitter goes with its parent, and its particles outlive that', () => {
  const scene = new Scene();
  const torch = scene.add({ position: [1, 1, 0] });
  const saved = serializeScene(scene);
  const emitter = addEmitter(scene, {
    parent: torch,
    position: [1, 1, 2],
    rate: 60,
    life: 1,
    spread: [0, 0, 0],
  });
  pass(scene, 0.1);
  expect([scene.entities, serializeScene(scene).entities, serializeScene(scene).images]).toEqual([
    [torch],
    saved.entities,
    undefined,
  ]);
  torch.moveTo(5, 1);
  pass(scene, 0.1);
  expect(new Set(positionsIn(scene).map(String))).toEqual(new Set(['1,1,2', '5,1,2']));
  torch.visible = false;
  pass(scene, 0.1);
  scene.remove(torch);
  pass(scene, 0.1);
  expect(emitter.count).toBe(12);
  pass(scene, 1);
  expect([scene.index.entities.filter(Boolean), scene.swarms]).toEqual([[], []]);
});

test('a wall hides exactly those of 10,000 sparks that are behind it', async () => {
  const scene = new Scene({ shade: false });
  const wall = { x0: -2, x1: 2, y0: -0.25, y1: 0.25, z0: 0, z1: 4 };
  scene.add({ size: [4, 0.5, 4], color: '#0000ff' });
  const options = {
    position: [0, 0, 3],
    spread: [3, 3, 3],
    life: 2,
    size: 1,
    max: 10_000,
  } as const;
  addEmitter(scene, { ...options, colors: ['#ff0000'] }).burst(10_000);
  pass(scene, 1, 2);

  const view = { x: -150, y: -150, width: 300, height: 200 };
  const expected = new Set<number>();
  const unsure = new Set<number>();
  let hidden = 0;
  for (const [x, y, z] of positionsIn(scene)) {
    const [screenX, screenY] = [32 * (x - y), 16 * (x + y - z)];
    const [u, v] = [(Math.floor(screenX) + 0.5) / 32, (Math.floor(screenY) + 0.5) / 16];
    const front = Math.min(2 * wall.x1 - u, 2 * wall.y1 + u, v + wall.z1);
    const back = Math.max(2 * wall.x0 - u, 2 * wall.y0 + u, v + wall.z0);
    // No part of a card lies under the level of its feet.
    const nearness = Math.max(x + y, v + z);
    const pixel = (Math.floor(screenY) - view.y) * view.width + Math.floor(screenX) - view.x;
    const isOnEdge = [screenX, screenY].some((at) => Math.abs(at - Math.round(at)) < 0.02);
    if (isOnEdge)
      for (const dy of [-1, 0, 1])
        for (const dx of [-1, 0, 1]) unsure.add(pixel + dy * view.width + dx);
    else if (Math.abs(nearness - front) < 0.02) unsure.add(pixel);
    else if (front >= back && front > nearness) hidden++;
    else expected.add(pixel);
  }
  const { data } = await render(scene, { view });
  const wrong = Array.from({ length: view.width * view.height }, (_, pixel) => pixel).filter(
    (pixel) => !unsure.has(pixel) && (data[4 * pixel] === 255) !== expected.has(pixel),
  );
  expect(wrong).toEqual([]);
  expect(Math.min(hidden, expected.size)).toBeGreaterThan(1500);
});

test('`count` is of those that live, when their lives differ and when time goes back', () => {
  const scene = new Scene();
  const emitter = addEmitter(scene, { rate: 300, life: [0.05, 0.9] });
  for (let frame = 0; frame < 400; frame++) {
    const lived = emitter.count;
    scene.time += frame % 97 === 96 ? -0.25 : 1 / 64;
    if (frame === 150) emitter.life = 0.25;
    if (frame === 250) emitter.set({ life: 20 }).burst(1).set({ life: 0.1 });
    expect(emitter.count, `frame ${frame}`).toBe(positionsIn(scene).length);
    if (frame % 97 === 96) expect(emitter.count).toBeLessThan(lived);
  }
});

test('one long life keeps no room for the short ones after it, and a burst gives its room back', () => {
  const scene = new Scene();
  const emitter = addEmitter(scene, { life: 100, max: 100_000 }).burst(1);
  emitter.set({ life: 0.1, rate: 1000 });
  pass(scene, 20);
  expect([emitter.count, scene.swarms[0].capacity]).toEqual([101, 256]);
  emitter.set({ rate: 0 }).burst(50_000);
  pass(scene, 100, 2);
  expect([emitter.count, scene.swarms[0].capacity]).toEqual([0, 0]);
});

test('a headless picture has them at the frame of their animation, and at any later `time`', async () => {
  const scene = new Scene();
  for (const [name, red] of [
    ['dim', 50],
    ['bright', 250],
  ] as const)
    scene.art.setImage(name, { width: 1, height: 1, data: Uint8Array.of(red, 0, 0, 255) });
  scene.art.setAnimation('glow', { frames: ['dim', 'bright'], duration: 0.25 });
  scene.time = 10.25;
  const flight = { position: [0, 0, -0.0625], velocity: [1, 0, 1], spread: [0, 0, 0] } as const;
  addEmitter(scene, { ...flight, images: ['glow'], life: 1 }).burst(1);
  scene.time = 10.5;
  const view = { x: 0, y: 0, width: 40, height: 1 };
  const redsAt = async (time?: number) => {
    const { data } = await render(scene, { view, time });
    return data
      .filter((_, i) => i % 4 === 0)
      .reduce((sum, red, x) => sum + (red && 1000 * x + red), 0);
  };
  // It goes 32 pixels a second, and its texel holds the middle of the pixel before.
  expect([await redsAt(), await redsAt(10.75), await redsAt(11.25)]).toEqual([7250, 15_050, 0]);
});

test('bad input names its field', () => {
  const scene = new Scene();
  expect(() => addEmitter(scene, { life: 0 })).toThrow('life: expected');
  expect(() => addEmitter(scene, { colours: ['red'] } as never)).toThrow('did you mean colors?');
  expect(() => addEmitter(scene).burst(1, [0, NaN])).toThrow('position[1]: expected');
  expect(() => addEmitter(scene, { parent: new Scene().add() })).toThrow('parent:');
});

test.each([
  [{}, [64, 64, 64]],
  [{ blend: 'add' }, [64 + 16, 64 + 32, 64 + 48]],
  [{ lit: true }, [64, 0, 32]],
] as const)('particles take their blend mode and their light: %o', async (options, wanted) => {
  const scene = new Scene({ background: '#102030' });
  setLighting(scene, { ambient: '#ff0080' });
  addEmitter(scene, { ...options, size: 8, colors: ['#404040'] }).burst(1);
  const view = { x: -4, y: -4, width: 8, height: 8 };
  for (const mode of ['reference', 'zbuffer'] as const) {
    expect([...colorAt(await render(scene, { mode, view }), 4, 4)], mode).toEqual([...wanted, 255]);
  }
});
