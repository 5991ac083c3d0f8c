import { checkPlacement, groundHeight, levelCells, raiseCells, snapFootprint } from 'dimetric/core';
import type { EntityOptions, Hit, Point2, Scene, Size } from 'dimetric/core';
import { roadsOf } from './roads.js';
import { copyLand, hasRoad, isBuiltOn, isWet, layRoad, routeRoad, WATER } from './town.js';

/** What a tool would do. The preview and the click read the same plan, so they always agree. */
export interface Plan {
  cells: Point2[];
  /** The building that it would add. */
  ghost?: EntityOptions;
  /** Why it cannot be done, or `null`. */
  fault: string | null;
  carryOut(): void;
}

type Building = EntityOptions & { size: Size };
/** Moves the ground of a scene, and gives the cells that changed. */
type Earthwork = (land: Scene) => Point2[] | null;

const BUILDINGS: Record<string, Building | undefined> = {
  cottage: { image: 'thatched-cottage', size: [3, 2, 5.5] },
  lighthouse: { image: 'lighthouse', size: [2, 2, 8.75] },
};

/** The plan of a click. The tool `look` has none. */
export function planTool(scene: Scene, tool: string, hit: Hit): Plan | null {
  const building = BUILDINGS[tool];
  if (building) return planBuilding(scene, building, hit.point);
  if (tool === 'road') return planRoad(scene, hit.cell, hit.cell);
  if (tool === 'raise') return planReshaping(scene, hit.cell, 0.5);
  if (tool === 'lower') return planReshaping(scene, hit.cell, -0.5);
  return tool === 'clear' ? planClearing(scene, hit) : null;
}

export function planRoad(scene: Scene, from: Point2, to: Point2): Plan {
  const refused = (fault: string): Plan => ({ cells: [from, to], fault, carryOut() {} });
  if ([from, to].some((end) => isBuiltOn(scene, end))) return refused('a building stands there');
  if ([from, to].some((end) => isWet(scene, end))) return refused('it would be under water');
  const cells = routeRoad(scene, from, to);
  if (cells.length === 0) return refused('no way leads there');
  if (cells.every((cell) => hasRoad(scene, cell))) return refused('a road is there already');
  return { cells, fault: null, carryOut: () => layRoad(scene, cells) };
}

/** Its middle goes near a grid point. Uneven ground is no fault, since the site is levelled. */
function planBuilding(scene: Scene, building: Building, point: Point2): Plan {
  const { size } = building;
  const [x, y] = snapFootprint(point, size);
  const z = Math.round(2 * (groundHeight(scene, { x, y }) ?? 0)) / 2;
  const cells = Array.from({ length: size[0] * size[1] }, (_, i) => ({
    x: x - size[0] / 2 + (i % size[0]),
    y: y - size[1] / 2 + Math.floor(i / size[0]),
  }));
  const level: Earthwork = (land) => levelCells(land, cells, z);
  const findFault = (): string | null => {
    const { reason } = checkPlacement(scene, [x, y], size);
    if (reason === 'off-map') return 'it would be off the map';
    // Roads and water are this game's own rules.
    if (cells.some((cell) => isBuiltOn(scene, cell))) return 'a building stands there';
    if (cells.some((cell) => hasRoad(scene, cell))) return 'a road runs there';
    return z < WATER ? 'it would be under water' : faultOfEarthwork(scene, level);
  };
  const ghost = { ...building, position: [x, y, z] as const };
  const carryOut = (): void => {
    level(scene);
    scene.add({ ...ghost, solid: true });
  };
  return { cells, ghost, fault: findFault(), carryOut };
}

function planReshaping(scene: Scene, cell: Point2, levels: number): Plan {
  const reshape: Earthwork = (land) => raiseCells(land, cell, levels);
  const movesNothing = !reshape(copyLand(scene))?.length;
  const fault = movesNothing ? 'the ground goes no further' : faultOfEarthwork(scene, reshape);
  return { cells: [cell], fault, carryOut: () => void reshape(scene) };
}

function planClearing(scene: Scene, { entity, cell }: Hit): Plan {
  if (entity) return { cells: [cell], fault: null, carryOut: () => void scene.remove(entity) };
  const fault = hasRoad(scene, cell) ? null : 'there is nothing to clear';
  return { cells: [cell], fault, carryOut: () => void roadsOf(scene).paint(cell.x, cell.y, null) };
}

/** The ground around an earthwork follows it, so it is tried on a copy. */
function faultOfEarthwork(scene: Scene, earthwork: Earthwork): string | null {
  const land = copyLand(scene);
  const moved = earthwork(land) ?? [];
  if (moved.some((cell) => isBuiltOn(scene, cell))) return 'a building stands too close';
  const floods = moved.some((cell) => isWet(land, cell) && hasRoad(scene, cell));
  return floods ? 'it would flood a road' : null;
}
