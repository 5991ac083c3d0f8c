import { addEmitter, Motion, playOnce } from 'dimetric/core';
import { removeUnusedImages, renderReference, Scene, serializeScene } from 'dimetric/core';
import { expect, test } from 'vitest';

const white = { width: 2, height: 2, data: new Uint8Array(16).fill(255) };

test('unused images are freed with their maps, and all that is named stays', () => {
  const scene = new Scene();
  const { art } = scene;
  const kept = ['worn', 'worn.n', 'tile', 'sheet', 'step', 'view'];
  for (const name of ['old.n', 'old', 'spare', ...kept]) art.setImage(name, white);
  art.setImage('old', white, { normal: 'old.n' });
  art.setImage('worn', white, { normal: 'worn.n' });
  art.setFrame('corner', { image: 'sheet', rect: [0, 0, 1, 1] });
  art.setAnimation('walk', { frames: ['step'] });
  art.setViews('house', ['view']);
  scene.tiles.add({ image: 'tile' });
  scene.add({ image: 'old' }).image = 'worn';
  expect(removeUnusedImages(scene).sort()).toEqual(['old', 'old.n', 'spare']);
  expect(Object.keys(serializeScene(scene).images!).sort()).toEqual(kept.sort());
  expect(() => art.removeImage('worn.n')).toThrow('is a map of "worn"');
});

test('an image that is removed takes its frames, and can be given again', () => {
  const scene = new Scene();
  scene.art.setImage('sheet', white);
  scene.art.setFrame('corner', { image: 'sheet', rect: [0, 0, 1, 1] });
  scene.add({ image: 'sheet' });
  const view = { x: -1, y: -2, width: 2, height: 2 };
  const inked = () => renderReference(scene, { view }).data.filter(Boolean).length;
  expect(inked()).toBe(16);
  expect([scene.art.removeImage('sheet'), scene.art.removeImage('sheet')]).toEqual([true, false]);
  expect(scene.art.has('corner')).toBe(false);
  expect(inked).toThrow('"sheet" is not loaded');
  scene.art.setImage('sheet', white);
  expect(inked()).toBe(16);
});

test('what an emitter, a mover or a clip that plays once may yet show is kept until it goes', () => {
  const scene = new Scene();
  const images = ['idle-se', 'idle-n', 'run-sw', 'spark', 'ash', 'rest'];
  for (const name of [...images, 'swing-0', 'spare']) scene.art.setImage(name, white);
  scene.art.setAnimation('swing', { frames: ['swing-0'] });
  const sparks = addEmitter(scene, { images: ['spark', 'ash'] });
  const dust = addEmitter(scene);
  const motion = new Motion(scene);
  const hero = scene.add();
  motion.addMover(hero, { images: { idle: 'idle-{facing}', walk: 'run-{facing}' } });
  const smith = scene.add({ image: 'rest' });
  void playOnce(smith, 'swing');
  expect(removeUnusedImages(scene)).toEqual(['spare']);

  for (const emitter of [sparks, dust]) emitter.remove();
  for (const entity of [hero, smith]) scene.remove(entity);
  motion.update(0);
  scene.time += 0.01;
  expect(removeUnusedImages(scene).sort()).toEqual([...images, 'dimetric:dot'].sort());
});
