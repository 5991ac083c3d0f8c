import { Scene } from 'dimetric/core';
import { image } from '../reference/compare/scenes.js';
import { seededRandom } from '../geometry/order/ray-test.js';

/** Cards on one level, hard or with soft rims, on ground with holes and a translucent tile. */
export function forest(seed: number, rim: number) {
  const random = seededRandom(seed);
  const scene = new Scene({ background: '#203040' });
  const blob = (width: number, height: number, red: number) =>
    image(width, height, (x, y) => {
      const away = Math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1);
      return [red, 3 * y, 5 * x, away < 0.7 ? 255 : away < 1 ? rim : 0];
    });
  scene.art.setImage('tree', blob(40, 70, 20));
  scene.art.setImage('unit', blob(14, 24, 240));
  scene.art.setImage(
    'puddle',
    image(64, 32, (x, y) => [x, 200, 4 * y, x < 20 ? 255 : 90]),
  );
  const spot = () => Math.floor(12 * random());
  const ground = scene.addTileLayer();
  const trees = scene.addTileLayer({ band: 'actor' });
  const changes = [
    () => ground.setTile(spot(), spot(), random() < 0.7 ? 'puddle' : null),
    () => trees.setTile(spot(), spot(), random() < 0.7 ? 'tree' : null),
    () => scene.add({ image: 'tree', position: [spot() + 0.5, spot() + 0.25, 0] }),
  ];
  for (let i = 0; i < 120; i++) changes[i % 3]();
  return { scene, random, change: () => String(changes[Math.floor(3 * random())]()) };
}
