import { Scene } from 'dimetric';

export const [GREEN, RED, BLUE] = [
  [0, 128, 0],
  [255, 0, 0],
  [0, 0, 255],
];

/** Ten by ten green cells on black, with a red crate on (2, 2). */
export function yard(): Scene {
  const scene = new Scene({ shade: false, background: '#000000' });
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 9, maxY: 9 }, { height: 0, color: '#008000' });
  scene.add({ id: 'crate', position: [2.5, 2.5, 0], size: [1, 1, 2], color: '#ff0000' });
  return scene;
}
