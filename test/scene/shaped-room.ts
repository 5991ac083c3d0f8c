/** One room three times over: of entities that state their shapes, and of entities and tiles that leave them to their art. */
import { addLight, type ArtShape, Scene, setLighting, type Turn } from 'dimetric/core';
import {
  type Block,
  CORNER,
  DOORWAY,
  draw,
  figureOf,
  RAMP,
  studioOf,
  WALL,
} from '../formats/found-art/draw-pack.js';

export type Way = 'stated' | 'entities' | 'tiles';

const STUDIO = studioOf(32, 16, 6);
const THINGS = { wall: WALL, corner: CORNER, doorway: DOORWAY, ramp: RAMP, figure: figureOf(0.06) };
const VIEWS = Object.entries(THINGS).map(([name, thing]) => ({
  name,
  pictures: [0, 1, 2, 3].map((turn) => draw(STUDIO, thing, turn)),
}));

function partsOf(blocks: Block[]) {
  return blocks.map(([x0, y0, z0, x1, y1, z1]) => ({
    offset: [(x0 + x1) / 2, (y0 + y1) / 2, z0] as const,
    size: [x1 - x0, y1 - y0, z1 - z0] as const,
  }));
}

export const SHAPES: Record<string, ArtShape> = {
  wall: { size: [1, 0.25, 3], offset: [0, -0.375, 0], solid: true },
  corner: { parts: partsOf(CORNER.blocks!), solid: true },
  doorway: { parts: partsOf(DOORWAY.blocks!), solid: true },
  ramp: { size: [1, 1, 1.5], ramp: '-y' },
};
const STATED = { ...SHAPES, wall: { parts: partsOf(WALL.blocks!), solid: true } };

const PLAN: [image: string, x: number, y: number, direction: Turn][] = [
  ['corner', 0, 0, 0],
  ['doorway', 2, 0, 0],
  ['wall', 0, 2, 3],
  ['doorway', 4, 2, 1],
  ['ramp', 2, 4, 2],
  ['corner', 4, 4, 2],
];

export function sceneWithArt(): Scene {
  const scene = new Scene({ projection: { tileWidth: 32 }, background: '#000000' });
  for (const { name, pictures } of VIEWS) {
    const names = pictures.map((pixels, turn) => {
      scene.art.setImage(`${name}${turn}.png`, pixels);
      scene.art.setFrame(`${name}${turn}`, { image: `${name}${turn}.png`, anchor: STUDIO.feet });
      return `${name}${turn}`;
    });
    scene.art.setViews(name, names);
  }
  return scene;
}

export function giveShapes({ art }: Scene): void {
  for (const [name, shape] of Object.entries(SHAPES)) art.setShape(name, shape);
}

/** The art has no shapes yet. */
export function roomOf(way: Way): Scene {
  const scene = sceneWithArt();
  scene.terrain.fill({ minX: -1, minY: -1, maxX: 5, maxY: 5 }, { height: 0, color: '#80a080' });
  const layer = scene.addTileLayer({ band: 'actor' });
  for (const [image, x, y, direction] of PLAN) {
    const position = [x + 0.5, y + 0.5, 0] as const;
    if (way === 'tiles') layer.setTile(x, y, scene.tiles.add({ image, direction }));
    else scene.add({ image, position, direction, ...(way === 'stated' && STATED[image]) });
  }
  for (const position of [
    [2.5, 0.1],
    [0.55, 0.55],
    [0.5, 2.5],
  ] as const) {
    scene.add({ image: 'figure', position });
  }
  setLighting(scene, { ambient: '#404040' });
  addLight(scene, { position: [2.4, 2.3, 1.2], radius: 8, intensity: 2, shadows: true });
  return scene;
}
