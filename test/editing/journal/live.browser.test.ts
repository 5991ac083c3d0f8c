import { easeFade, EntityBatch, Journal, playOnce, type IsoView } from 'dimetric';
import { expect, test } from 'vitest';
import { busyScene } from '../../render/busy-scene.js';
import { countDifferent, mountView, snapshot } from '../../support/canvas.js';

const open = (scene): IsoView =>
  mountView(
    { scene, manual: true, clamp: false, zoom: 0.5, center: [5, 5], shared: true },
    200,
    140,
  );

test('undo and redo bring back the very picture, in a view that has kept its caches', async () => {
  const { scene, change } = busyScene(1);
  const view = open(scene);
  const picture = async () => (await view.world.ready(), snapshot(view));
  const journal = new Journal(scene);
  const pictures = [await picture()];
  while (pictures.length < 25) {
    for (let i = 0; i < 3; i++) change();
    if (journal.commit()) pictures.push(await picture());
  }
  for (let at = pictures.length - 2; journal.undo(); at--) {
    expect(countDifferent(await picture(), pictures[at]), `undo to ${at}`).toBe(0);
  }
  for (let at = 1; journal.redo(); at++) {
    expect(countDifferent(await picture(), pictures[at]), `redo to ${at}`).toBe(0);
  }
});

test('a view follows a batch, a clip and an eased fade as a new view of the scene does', () => {
  const { scene, random } = busyScene(2);
  const view = open(scene);
  const [hero, ...others] = scene.entities;
  const batch = new EntityBatch(others.slice(0, 8));
  const numbers = (most: number) =>
    Float64Array.from(batch.entities, () => Math.floor(random() * most));
  easeFade(scene, 0.5);
  scene.fade = { entity: hero };
  void playOnce(hero, 'walk', { speed: 0.7 });
  const changes = [
    () => batch.move(numbers(12), numbers(12), numbers(3)),
    () => batch.recolor(numbers(2 ** 32)),
    () => batch.reframe(['grass', 'sand', 'tree'], numbers(3)),
    () => hero.moveTo(random() * 6, random() * 6),
  ];
  let last: IsoView | undefined;
  for (let step = 0; step < 16; step++) {
    changes[step % changes.length]();
    view.step(0.1);
    const fresh = open(scene);
    expect(countDifferent(snapshot(view), snapshot(fresh)), `step ${step}`).toBe(0);
    last?.dispose();
    last = fresh;
  }
});
