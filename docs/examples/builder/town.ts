import { checkPlacement, groundHeight, levelCells, Pathfinder, raiseCells } from 'dimetric/core';
import { Scene, shapeTerrain, snapFootprint } from 'dimetric/core';
import type { EntityOptions, Hit, Point2, Point3, Size } from 'dimetric/core';
import { addRoads, roadsOf } from './roads.js';

export type Building = EntityOptions & { size: Size };

export const BUILDINGS: Record<string, Building | undefined> = {
  cottage: { image: 'thatched-cottage', size: [3, 2, 5.5] },
  lighthouse: { image: 'lighthouse', size: [2, 2, 8.75] },
};

const SIDE = 18;
const WATER = 0.6;

export function newTown(): Scene {
  const scene = new Scene({ background: '#1d2533' });
  scene.art.addAtlas('/assets/ground.json');
  scene.art.addAtlas('/assets/props.json');
  const land = { minX: 0, minY: 0, maxX: SIDE - 1, maxY: SIDE - 1 };
  const mound = (away: number, height: number): number => height * Math.exp(-(away ** 2) / 16);
  shapeTerrain(scene, land, (x, y) => {
    const hills = mound(Math.hypot(x - 4, y - 4), 4) + mound(Math.hypot(x - 14, y - 3), 2.5);
    return Math.round(2 * (1.5 + hills - mound(Math.hypot(x - 14, y - 15), 1.5))) / 2;
  });
  scene.terrain.fill(land, { tile: 'grass', cliff: 'cliff-5-0', color: '#5c9e52' });
  addRoads(scene);
  layRoad(scene, planRoad(scene, { x: 3, y: 15 }, { x: 3, y: 3 }));
  layRoad(scene, planRoad(scene, { x: 3, y: 5 }, { x: 14, y: 5 }));
  const size = [SIDE - 0.01, SIDE - 0.01, WATER] as const;
  scene.add({ position: [SIDE / 2, SIDE / 2, 0], size, color: '#3c78d0b0', pickable: false });
  return scene;
}

export interface Site {
  position: [number, number, number];
  cells: Point2[];
  /** Why nothing can be built there, or `null`. */
  fault: string | null;
}

/** Where a building would stand with its middle near a grid point. Uneven ground is no fault. */
export function survey(scene: Scene, { size }: Building, point: Point2): Site {
  const [x, y] = snapFootprint(point, size);
  const z = Math.round(2 * (groundHeight(scene, { x, y }) ?? 0)) / 2;
  const cells = Array.from({ length: size[0] * size[1] }, (_, i) => ({
    x: x - size[0] / 2 + (i % size[0]),
    y: y - size[1] / 2 + Math.floor(i / size[0]),
  }));
  const { reason } = checkPlacement(scene, [x, y], size);
  // Roads and water are this game's own rules.
  const hasRoad = cells.some((cell) => roadsOf(scene).get(cell.x, cell.y));
  const own = hasRoad ? 'occupied' : z < WATER ? 'under water' : null;
  return { position: [x, y, z], cells, fault: reason && reason !== 'uneven' ? reason : own };
}

/** The ground under a building stays as it is. */
const sparing = (scene: Scene) => ({ isFixed: (cell: Point2) => isBuiltOn(scene, cell) });

const isBuiltOn = (scene: Scene, { x, y }: Point2): boolean =>
  scene.at(x, y).entities.some((entity) => entity.solid);

/** Levels the site and builds on it. Returns false if that would move another building's ground. */
export function build(scene: Scene, building: Building, { cells, position }: Site): boolean {
  if (!levelCells(scene, cells, position[2], sparing(scene))) return false;
  scene.add({ ...building, position, solid: true });
  return true;
}

export function reshape(scene: Scene, cell: Point2, levels: number): boolean {
  return raiseCells(scene, cell, levels, sparing(scene)) !== null;
}

/** The cells of a road between two, round buildings. */
export function planRoad(scene: Scene, from: Point2, to: Point2): Point3[] {
  if (isBuiltOn(scene, from)) return [];
  return new Pathfinder(scene, { neighbors: 4, climbCost: 0 }).findPath(from, to)?.cells ?? [];
}

export function layRoad(scene: Scene, cells: Point2[]): void {
  roadsOf(scene).paintCells(cells, 'road');
}

export function clear(scene: Scene, { entity, cell }: Hit): void {
  if (entity) scene.remove(entity);
  else roadsOf(scene).paint(cell.x, cell.y, null);
}
