import { Motion, onAnimationEnd, onAnimationFrame, parseScene, playOnce } from 'dimetric/core';
import { easeFade, renderReference, Scene, serializeScene } from 'dimetric/core';
import { expect, test } from 'vitest';
import { image } from '../../reference/compare/scenes.js';

/** Frame `f3` is all red 3. `swing` shows f0 to f3 for a second each. */
function stage() {
  const scene = new Scene();
  scene.terrain.fill({ minX: -9, minY: -9, maxX: 9, maxY: 9 }, { height: 0 });
  for (let i = 0; i < 8; i++)
    scene.art.setImage(
      `f${i}`,
      image(4, 4, () => [i, 0, 0, 255]),
    );
  scene.art.setAnimation('swing', { frames: ['f0', 'f1', 'f2', 'f3'], duration: 1 });
  scene.art.setAnimation('other', { frames: ['f4', 'f5', 'f6', 'f7'], duration: 1 });
  const hero = scene.add({ id: 'hero', image: 'swing' });
  return { scene, hero };
}

const shown = (scene: Scene) =>
  renderReference(scene, { view: { x: 0, y: -2, width: 1, height: 1 } }).data[0];

test('speed, pause and seek keep the place in an animation, in a save too', () => {
  const { scene, hero } = stage();
  const frames = [
    () => (scene.time = 1.25),
    () => (hero.animationSpeed = 2),
    () => (scene.time += 0.5),
    () => (hero.animationPaused = true),
    () => (scene.time += 7),
    () => (hero.animationTime = 0.5),
    () => (hero.animationPaused = false),
    () => (scene.time += 1.5),
    () => hero.set({ image: 'other', animationTime: hero.animationTime }),
    () => (scene.time += 0.5),
    () => (hero.animationOnce = true),
    () => (hero.image = 'swing'),
    () => (scene.time += 2.5),
  ].map((change) => {
    change();
    expect(shown(parseScene(serializeScene(scene)))).toBe(shown(scene));
    return shown(scene);
  });
  expect(frames).toEqual([1, 1, 2, 2, 2, 0, 0, 3, 7, 4, 7, 0, 1]);
});

test.each([1 / 60, 0.7, 3])('frames and ends are heard once each, at steps of %f s', (step) => {
  const { scene, hero } = stage();
  const heard: string[] = [];
  onAnimationFrame(hero, 0, () => heard.push('first'));
  onAnimationFrame(hero, 'f2', () => heard.push('f2'));
  onAnimationEnd(hero, (name) => heard.push(name));
  for (let i = 1; scene.time < 8.99; i++) {
    scene.time = i * step;
    // It carries on from where it is, and so nothing is heard again.
    hero.animationPaused = true;
    hero.animationPaused = false;
  }
  expect(heard.toSorted().join()).toBe('f2,f2,first,first,first,swing,swing');
});

test('a seek passes frames unheard, and a listener can be stopped', () => {
  const { scene, hero } = stage();
  let count = 0;
  const stop = onAnimationFrame(hero, 2, () => count++);
  scene.time = 0.5;
  hero.animationTime = 3.5;
  scene.time += 0.1;
  expect(count).toBe(0);
  scene.time += 3;
  expect(count).toBe(1);
  stop();
  scene.time += 4;
  expect([count, scene.clock.listeners.size]).toEqual([1, 0]);
});

test('a clip plays once, is awaited, and gives way to the image before it', async () => {
  const { scene, hero } = stage();
  const played = playOnce(hero, 'other', { speed: 4 });
  const heard: unknown[] = [];
  onAnimationFrame(hero, 3, () => heard.push(hero.image));
  onAnimationEnd(hero, (name) => heard.push(`end of ${name}`));
  scene.time = 0.6;
  expect([shown(scene), scene.clock.due]).toEqual([6, expect.closeTo(0.75)]);
  scene.time = 1.2;
  expect(await played).toBe(true);
  expect(heard).toEqual(['other', 'end of other']);
  expect([hero.image, hero.animationSpeed, hero.animationOnce]).toEqual(['swing', 1, false]);

  const held = playOnce(hero, 'other', { hold: true });
  scene.time += 9;
  expect([await held, shown(scene)]).toEqual([true, 7]);
});

test('a clip that is cut short resolves to false', async () => {
  const { scene, hero } = stage();
  const results = [playOnce(hero, 'other'), playOnce(hero, 'other', { speed: 2 })];
  hero.image = 'f1';
  scene.time += 0.1;
  expect([hero.image, hero.animationSpeed]).toEqual(['f1', 1]);
  results.push(playOnce(hero, 'swing'));
  scene.remove(hero);
  scene.time += 0.1;
  expect(await Promise.all(results)).toEqual([false, false, false]);
  expect(() => playOnce(hero, 'swign')).toThrow('name: the scene has no animation "swign"');
});

test('a mover keeps its stride through a turn, and waits for a clip to end', async () => {
  const { scene, hero } = stage();
  const motion = new Motion(scene);
  const mover = motion.addMover(hero, { images: { idle: 'f0', walk: 'walk-{facing}' } });
  const step = (seconds: number) => {
    scene.time += seconds;
    motion.update(seconds);
  };
  mover.steer(1, 0);
  for (const seconds of [0.1, 0.1]) step(seconds);
  const { image: east } = hero;
  mover.steer(0, 1);
  step(0.1);
  expect([hero.image === east, hero.animationTime]).toEqual([false, expect.closeTo(0.2)]);
  const played = playOnce(hero, 'swing', { speed: 8 });
  mover.steer(0, 0);
  step(0.2);
  expect(hero.image).toBe('swing');
  step(0.4);
  expect([await played, hero.image]).toEqual([true, 'f0']);
});

test('an eased fade comes and goes smoothly, for each thing by itself', () => {
  const scene = new Scene({ shade: false });
  const hero = scene.add({ position: [0, 0], size: [0.5, 0.5, 1], visible: false });
  for (const x of [0, 10]) scene.add({ position: [x + 1, 1], size: [1, 1, 4] });
  easeFade(scene, 1);
  const alphasAfter = (seconds: number, shown = scene) => {
    scene.time += seconds;
    return [0, 10].map((x) => {
      const view = { x: 32 * x + 4, y: 16 * x, width: 1, height: 1 };
      return renderReference(shown, { view }).data[3];
    });
  };
  // Smoothstep is 5/32 at a quarter, and 27/32 at three quarters.
  const faded = (share: number) => expect.closeTo(255 * (1 - 0.8 * share), -0.3);
  scene.fade = { entity: hero, opacity: 0.2 };
  expect(alphasAfter(0)).toEqual([255, 255]);
  expect(alphasAfter(0.25)).toEqual([faded(5 / 32), 255]);
  expect(alphasAfter(0, parseScene(serializeScene(scene)))).toEqual([51, 255]);
  expect(alphasAfter(0.25)).toEqual([faded(1 / 2), 255]);
  expect(alphasAfter(0.5)).toEqual([51, 255]);
  hero.x = 10;
  expect(alphasAfter(0.25)).toEqual([faded(27 / 32), faded(5 / 32)]);
  expect(alphasAfter(2)).toEqual([255, 51]);
  scene.remove(hero);
  expect(alphasAfter(0.5)).toEqual([255, faded(1 / 2)]);
  expect([...alphasAfter(0.5), scene.clock.due]).toEqual([255, 255, Infinity]);
});

test.each([
  ['plays another once', (hero) => playOnce(hero, 'other')],
  ['sets an image', (hero) => (hero.image = 'f7')],
  ['removes the entity', (hero) => hero.scene.remove(hero)],
])('a clip has been played to its end, though an end listener %s', async (_, then) => {
  const { scene, hero } = stage();
  onAnimationEnd(hero, (name) => name === 'swing' && void then(hero));
  const result = playOnce(hero, 'swing');
  for (let i = 0; i < 9; i++) scene.time += 0.5;
  expect(await result).toBe(true);
});

test.each([
  [{ speed: 2 }, ['f7', 1]],
  [{ speed: 2, hold: true }, ['swing', 1]],
])('a save during playOnce with %j reopens, and ends as it would have', (options, end) => {
  const first = stage();
  first.hero.image = 'f7';
  void playOnce(first.hero, 'swing', options);
  first.scene.time += 0.75;
  const scene = parseScene(JSON.parse(JSON.stringify(serializeScene(first.scene))));
  const hero = scene.get('hero')!;
  scene.time += 0.5;
  expect([shown(scene), scene.warnings]).toEqual([2, []]);
  scene.time += 1;
  expect([hero.image, hero.animationSpeed]).toEqual(end);
});
