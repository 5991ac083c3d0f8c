import { Pathfinder, Scene, shapeTerrain, type Point2, type Point3 } from 'dimetric/core';
import { addRoads, roadsOf } from './roads.js';

const SIDE = 18;
export const WATER = 0.6;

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
  layRoad(scene, routeRoad(scene, { x: 3, y: 15 }, { x: 3, y: 3 }));
  layRoad(scene, routeRoad(scene, { x: 3, y: 5 }, { x: 14, y: 5 }));
  const size = [SIDE - 0.01, SIDE - 0.01, WATER] as const;
  scene.add({ position: [SIDE / 2, SIDE / 2, 0], size, color: '#3c78d0b0', pickable: false });
  return scene;
}

export const isBuiltOn = (scene: Scene, { x, y }: Point2): boolean =>
  scene.at(x, y).entities.some((entity) => entity.solid);

export const hasRoad = (scene: Scene, { x, y }: Point2): boolean =>
  Boolean(roadsOf(scene).get(x, y));

/** Whether the water stands over any corner of a cell. */
export function isWet(scene: Scene, { x, y }: Point2): boolean {
  const { height, slope } = scene.terrain.get(x, y);
  return (height ?? 0) + Math.min(...(slope ?? [0])) < WATER;
}

/** The cells of a road between two, round buildings and water. There are none if there is no way. */
export function routeRoad(scene: Scene, from: Point2, to: Point2): Point3[] {
  const paths = new Pathfinder(scene, {
    neighbors: 4,
    climbCost: 0,
    stepCost: (_from, cell, usual) => (isWet(scene, cell) ? Infinity : usual),
    leastStepCost: 1,
  });
  return paths.findPath(from, to)?.cells ?? [];
}

export function layRoad(scene: Scene, cells: Point2[]): void {
  roadsOf(scene).paintCells(cells, 'road');
}

/** A copy of the land alone, on which to try an earthwork. */
export function copyLand({ terrain }: Scene): Scene {
  const copy = new Scene();
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const { height, slope } = terrain.get(x, y);
      copy.terrain.set(x, y, { height, slope });
    }
  }
  return copy;
}
