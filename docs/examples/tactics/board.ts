import { Scene } from 'dimetric/core';

const HEIGHTS = [
  [4, 4, 3, 2, 2, 1, 1, 1],
  [4, 3, 3, 2, 1, 1, 1, 0],
  [3, 3, 2, 1, 1, 0, 0, 0],
  [2, 2, 1, 1, 0, 0, 0, 0],
  [2, 1, 1, 0, 0, 0, 0, 0],
  [1, 1, 0, 0, 0, 0, 0, 0],
  [1, 1, 0, 0, 0, 0, 0, 0],
  [1, 0, 0, 0, 0, 0, 0, 0],
];
const COLORS = ['#5c9e52', '#79ad58', '#a5b663', '#bfae7c', '#ddd6c4'];

export function makeBoard(): Scene {
  const scene = new Scene({ background: '#1d2533' });
  HEIGHTS.forEach((row, y) => {
    row.forEach((height, x) => scene.terrain.set(x, y, { height, color: COLORS[height] }));
  });
  return scene;
}
