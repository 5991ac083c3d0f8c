// Scenes in which light meets another feature.
import { addLight, Scene, setLighting } from 'dimetric/core';
import { image } from '../reference/compare/scenes.js';

const WHITE = [255, 255, 255, 255];

function whiteFloor(ambient: string): Scene {
  const scene = new Scene({ shade: false });
  scene.terrain.fill({ minX: -3, minY: -3, maxX: 3, maxY: 3 }, { height: 0, color: '#ffffff' });
  setLighting(scene, { ambient });
  return scene;
}

/** Level tiles under a sun overhead. Cell (x, 0) has the flips of the three bits of x. */
export function flippedFloor(): Scene {
  const scene = new Scene();
  setLighting(scene, { ambient: '#000000', sun: { toward: [0, 0, 1] } });
  scene.art.setImage(
    'up',
    image(32, 32, () => [128, 238, 191, 255]),
  );
  scene.art.setImage(
    'floor',
    image(32, 32, () => WHITE),
    { normal: 'up' },
  );
  const tile = scene.tiles.add({ image: 'floor' });
  const layer = scene.addTileLayer();
  for (let x = 0; x < 8; x++) layer.setValue(x, 0, tile + x * 2 ** 29);
  return scene;
}

/** Two figures with maps, whose fronts face the viewer. The one at (0.5, 0.5) carries a light. */
export function torchBearer(): Scene {
  const scene = whiteFloor('#000000');
  scene.art.setImage(
    'front',
    image(16, 16, () => [128, 128, 255, 255]),
  );
  const depth = { src: 'front', range: [0.4, 0.41] } as const;
  scene.art.setImage(
    'figure',
    image(16, 16, () => WHITE),
    { normal: 'front', depth },
  );
  const parent = scene.add({ image: 'figure', position: [0.5, 0.5, 0] });
  scene.add({ image: 'figure', position: [1.5, 0.5, 0] });
  addLight(scene, { parent, position: [0.5, 0.5, 0.5], radius: 100, shadows: true });
  return scene;
}

/** A lamp over a slab, with both cut away. */
export function upperStorey(): Scene {
  const scene = whiteFloor('#202020');
  scene.add({ position: [0.5, 0.5, 2], size: [7, 7, 0.2] });
  addLight(scene, { id: 'lamp', position: [0.5, 0.5, 3], shadows: true });
  scene.cutaway = { z: 1.9 };
  return scene;
}

/** Three walls along x, with a lamp in front. Their art starts 1 pixel within the left of their boxes. */
export function jointedWall(): Scene {
  const scene = new Scene({ projection: { tileWidth: 256, tileHeight: 128, unitZ: 64 } });
  setLighting(scene, { ambient: '#000000' });
  scene.art.setImage(
    'wall',
    image(160, 160, (x) => (x < 1 ? [0, 0, 0, 0] : WHITE)),
  );
  for (const x of [-0.5, 0.5, 1.5]) {
    scene.add({ image: 'wall', position: [x, -0.125, 0], size: [1, 0.25, 1], anchor: [80, 120] });
  }
  addLight(scene, { position: [0, 2, 0.5], radius: 100, shadows: true });
  return scene;
}
