import { addBar, addEmitter, addLight, addText, applyPatch, Journal } from 'dimetric/core';
import { parseScene, renderReference, Scene, serializeScene, setFog } from 'dimetric/core';
import { expect, test } from 'vitest';

const picture = (scene: Scene) =>
  renderReference(scene, { view: { x: -20, y: -50, width: 40, height: 60 } }).data;

test('an entity comes back with its own light, captions, emitter and transient children', () => {
  const scene = new Scene();
  const hero = scene.add({ id: 'hero' });
  const torch = addLight(scene, { parent: hero });
  const halo = scene.add({ parent: hero, transient: true, size: [0.2, 0.2, 2] });
  const glow = addLight(scene, { parent: halo });
  const [bar, text] = [addBar(hero, { value: 0.5 }), addText(hero, 'Al')];
  const sparks = addEmitter(scene, { parent: hero });
  const before = picture(scene);
  const journal = new Journal(scene);
  scene.remove(hero);
  journal.commit();
  for (let round = 0; round < 2; round++) {
    scene.clock.moveTo(scene.time + 9);
    expect([bar.removed, text.removed, scene.lights.size]).toEqual([true, true, 0]);
    journal.undo();
    expect(scene.lights.get(torch.id)).toBe(torch);
    expect(scene.lights.get(glow.id)).toBe(glow);
    expect([bar.removed, text.removed, halo.shown]).toEqual([false, false, true]);
    expect(picture(scene)).toEqual(before);
    if (round === 0) journal.redo();
  }
  bar.value = 1;
  expect(picture(scene)).not.toEqual(before);
  hero.moveTo(2, 3);
  expect([torch.position, sparks.position]).toEqual([
    [2, 3, 1],
    [2, 3, 0],
  ]);
  sparks.rate = 10;
  scene.time += 0.25;
  expect(sparks.count).toBe(2);
});

test('a bar that was removed for itself stays away', () => {
  const scene = new Scene();
  const hero = scene.add();
  const bar = addBar(hero);
  const journal = new Journal(scene);
  scene.remove(hero);
  bar.remove();
  journal.undo();
  expect([hero.shown, bar.removed, hero.children]).toEqual([true, true, []]);
});

test('what is ignored is no edit: undo takes back the move, and redo survives', () => {
  const scene = new Scene();
  const crate = scene.add({ id: 'crate' });
  const roofs = scene.addTileLayer();
  const lamp = addLight(scene);
  const journal = new Journal(scene, {
    ignore: {
      entities: ['outline'],
      layers: ['visible'],
      lights: ['intensity'],
      scene: ['fade', 'fog'],
    },
  });
  const hover = (level: number) => {
    crate.outline = `#00000${level}`;
    roofs.visible = level % 2 === 0;
    lamp.intensity = level;
    scene.fade = { entity: crate };
    setFog(scene).set(level, 0, 'black');
  };
  const hovered = () => [crate.outline, roofs.visible, lamp.intensity, scene.fog!.get(3, 0)];
  crate.moveTo(4, 0);
  journal.commit();
  hover(3);
  expect(journal.undo()).toEqual({ version: 2, change: { crate: [[['position'], [0, 0, 0]]] } });
  expect([crate.x, ...hovered()]).toEqual([0, '#000003', false, 3, '#000000']);
  hover(5);
  journal.redo();
  expect([crate.x, journal.commit()]).toEqual([4, null]);

  scene.remove(crate);
  scene.removeLayer(roofs);
  lamp.remove();
  journal.undo();
  expect([crate.shown, ...hovered()]).toEqual([true, '#000005', false, 5, '#000000']);
  hover(7);
  journal.redo();
  expect([scene.entities, scene.fade]).toEqual([[], null]);
});

test('a setting that cannot be ignored is refused by name', () => {
  const ignore: any = { entities: ['outlne'] };
  expect(() => new Journal(new Scene(), { ignore })).toThrow('ignore.entities[0]: expected');
});

test('new art on a transient layer is no edit, and stays through undo and redo', () => {
  const scene = new Scene();
  const roads = scene.addTileLayer({ name: 'roads' });
  const preview = scene.addTileLayer({ transient: true });
  const copy = parseScene(serializeScene(scene));
  const journal = new Journal(scene);
  const imageAt = (layer, x: number) => scene.tiles.get(layer.getTile(x, 0)?.id)?.image;
  const shown = () => [imageAt(roads, 0), imageAt(preview, 1), imageAt(preview, 2)];
  roads.setTile(0, 0, 'road.png');
  applyPatch(copy, journal.commit());
  preview.setTile(1, 0, 'road.png');
  preview.setTile(2, 0, 'well.png', { flipX: true });
  applyPatch(copy, journal.undo());
  expect(shown()).toEqual([undefined, 'road.png', 'well.png']);
  preview.setTile(1, 0, 'inn.png');
  applyPatch(copy, journal.redo());
  expect(shown()).toEqual(['road.png', 'inn.png', 'well.png']);
  expect([preview.getTile(2, 0)!.flipX, journal.commit()]).toEqual([true, null]);
  expect(serializeScene(scene).tiles).toEqual([{ image: 'road.png' }]);
  expect(serializeScene(copy)).toEqual(serializeScene(scene));
});

test('an entity that comes back takes its id from a transient one', () => {
  const scene = new Scene();
  const well = scene.add({ id: 'well' });
  const journal = new Journal(scene);
  scene.remove(well);
  const ghost = scene.add({ id: 'well', transient: true });
  journal.undo();
  expect([well.shown, ghost.shown]).toEqual([true, false]);
});
