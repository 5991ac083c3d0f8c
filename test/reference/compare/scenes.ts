import { Scene, type SortBox } from 'dimetric/core';

/** An entity that fills a box given as x, y and z ranges. */
export const boxEntity = (
  id: string,
  [x0, x1, y0, y1, z0, z1]: number[],
  color: string,
  more = {},
) => ({
  id,
  position: [(x0 + x1) / 2, (y0 + y1) / 2, z0] as [number, number, number],
  size: [x1 - x0, y1 - y0, z1 - z0] as [number, number, number],
  color,
  ...more,
});

export const ranges = ({ x0, x1, y0, y1, z0, z1 }: SortBox) => [x0, x1, y0, y1, z0, z1];

export function sceneOf(entities, options = {}) {
  const scene = new Scene({ shade: false, ...options });
  for (const entity of entities) scene.add(entity);
  return scene;
}

export function image(width: number, height: number, texel: (x: number, y: number) => number[]) {
  const data = new Uint8Array(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set(texel(i % width, Math.floor(i / width)), 4 * i);
  return { width, height, data };
}

export const longWall = [
  boxEntity('wall', [0, 4, 1, 2, 0, 4], '#ff0000'),
  boxEntity('A', [0.25, 0.75, 2.25, 2.75, 0, 3], '#00ff00'),
  boxEntity('B', [3.25, 3.75, 0.25, 0.75, 0, 3], '#0000ff'),
];

export const threeBoxCycle = [
  boxEntity('R', [1, 2, 0, 1, 0, 6], '#ff0000'),
  boxEntity('G', [0, 3, 1, 2, 0, 2], '#00ff00'),
  boxEntity('B', [0, 1, 0, 3, 2, 4], '#0000ff'),
];

/** The vase's feet are the farther, and its two sides cover 1024 pixels of the pane's top. */
export const stackedGlass = [
  boxEntity('pane', [0, 3, 0, 3, 0, 1], '#ff000080'),
  boxEntity('vase', [0, 1, 0, 1, 1, 2], '#0000ff80'),
];

/** A green sprite, 64 pixels tall, in front of a red wall. With a `size` it is a box, and no card. */
export function spriteBeforeWall(width: number, size?: [number, number]) {
  const scene = sceneOf([
    { id: 'sprite', position: [2.5, 1.5, 0], image: 'sprite', size },
    boxEntity('wall', [0, 4, 0, 1, 0, 6], '#ff0000'),
  ]);
  scene.art.setImage(
    'sprite',
    image(width, 64, () => [0, 255, 0, 255]),
  );
  return scene;
}
