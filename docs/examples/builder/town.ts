import { checkPlacement, Pathfinder, Scene, snapFootprint } from 'dimetric/core';
import type { EntityOptions, Placement, Point2, Point3, Size } from 'dimetric/core';

export type Building = EntityOptions & { size: Size };

export const BUILDINGS: Record<string, Building | undefined> = {
  cottage: { image: 'thatched-cottage', size: [3, 2, 5.5] },
  lighthouse: { image: 'lighthouse', size: [2, 2, 8.75] },
};

const GRASS = { tile: 'grass', data: undefined };
const ROAD = { tile: 'stone', data: 'road' };
const MAX_HEIGHT = 5;

export function newTown(): Scene {
  const scene = new Scene({ background: '#1d2533' });
  scene.art.addAtlas('/assets/ground.json');
  scene.art.addAtlas('/assets/props.json');
  const land = { minX: 0, minY: 0, maxX: 13, maxY: 13 };
  scene.terrain.fill(land, { ...GRASS, height: 1, cliff: 'cliff', color: '#5c9e52' });
  return scene;
}

/** Whether a building fits with its middle near a grid point, and where it would stand. */
export function survey(scene: Scene, { size }: Building, point: Point2): Placement {
  const placement = checkPlacement(scene, snapFootprint(point, size), size);
  const [x, y] = placement.position;
  // Roads are this game's own rule.
  const cells: Point2[] = [];
  for (let cellY = y - size[1] / 2; cellY < y + size[1] / 2; cellY++) {
    for (let cellX = x - size[0] / 2; cellX < x + size[0] / 2; cellX++) {
      if (scene.terrain.get(cellX, cellY).data === ROAD.data) cells.push({ x: cellX, y: cellY });
    }
  }
  if (!placement.ok || cells.length === 0) return placement;
  return { ...placement, ok: false, reason: 'occupied', cells };
}

/** The cells of a road between two, round buildings and cliffs. */
export function planRoad(scene: Scene, from: Point2, to: Point2): Point3[] {
  if (scene.at(from.x, from.y).entities.some((entity) => entity.solid)) return [];
  return new Pathfinder(scene, { neighbors: 4 }).findPath(from, to)?.cells ?? [];
}

export function layRoad(scene: Scene, cells: Point2[]): void {
  for (const { x, y } of cells) scene.terrain.set(x, y, ROAD);
}

/** Raises or lowers a cell, unless something is built on it. */
export function reshape(scene: Scene, { x, y }: Point2, levels: number): void {
  const { terrain, entities } = scene.at(x, y);
  if (terrain.height === null || entities.some((entity) => entity.solid)) return;
  scene.terrain.set(x, y, { height: Math.min(MAX_HEIGHT, Math.max(0, terrain.height + levels)) });
}

export function clear(scene: Scene, { x, y }: Point2): void {
  for (const entity of scene.at(x, y).entities) scene.remove(entity);
  scene.terrain.set(x, y, GRASS);
}
