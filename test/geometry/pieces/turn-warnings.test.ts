import { Scene, turnWarnings } from 'dimetric/core';
import { expect, test } from 'vitest';

function sceneWithArt(): Scene {
  const scene = new Scene();
  for (const [name, height] of Object.entries({ road: 32, rug: 32, wall: 96, house: 96 })) {
    scene.art.setImage(name, { width: 64, height, data: new Uint8Array(256 * height).fill(255) });
  }
  return scene;
}

test('it names upright art that has one view, and not what lies flat or has views', () => {
  const scene = sceneWithArt();
  scene.terrain.set(0, 0, { height: 0, tile: 'road' });
  scene.addTileLayer().setTile(0, 0, 'road');
  scene.add({ image: 'rug', size: [1, 1, 0] });
  scene.add({ color: 'red' });
  expect(turnWarnings(scene, 1)).toEqual([]);

  const houses = [scene.add({ image: 'house' }), scene.add({ image: 'house', size: [2, 1, 3] })];
  scene.addTileLayer({ band: 'actor' }).setTile(1, 1, 'wall');
  expect(turnWarnings(scene, 0)).toEqual([]);
  expect(turnWarnings(scene, 2)).toEqual([expect.stringContaining('turn 2 of "house", "wall". ')]);

  scene.art.setViews('round house', ['house', 'house']);
  for (const house of houses) house.image = 'round house';
  expect(turnWarnings(scene, 2)).toEqual([expect.stringContaining('turn 2 of "wall". ')]);
});

test('it finds the cliffs without art that only a turn shows', () => {
  const scene = sceneWithArt();
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 1, maxY: 1 }, { height: 2 });
  expect(turnWarnings(scene, 2)).toEqual([]);

  // Of a block of four, turn 0 shows no side of the back cell, and each other turn shows one.
  scene.terrain.set(1, 1, { cliff: 'wall' });
  for (const turn of [1, 2, 3] as const) {
    expect(turnWarnings(scene, turn)).toEqual([
      `Turn ${turn} shows cliffs with no art at cell (0, 0).`,
    ]);
  }
  scene.terrain.set(0, 0, { cliff: 'wall' });
  expect(turnWarnings(scene, 2)).toEqual([]);
});
