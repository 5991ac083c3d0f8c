import { checkName, LIMITS } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { ColorLike } from '../../math/color.js';
import { checkKeys } from '../../math/keys.js';
import { positiveUpTo, recordOf } from '../../math/rules.js';
import type { Checks } from '../../math/rules.js';
import { checkScene } from '../../scene/checks.js';
import type { Entity } from '../../scene/entities/entity.js';
import { checkLevel } from '../../scene/fields/kinds.js';
import type { Scene } from '../../scene/scene.js';
import { joinCorners } from './corners.js';
import { edgeOf, edgesAlong, groundAt } from './edges.js';
import type { Corners, Edge, WallPlace } from './edges.js';
import { addPiece, buildOf, pieceOn } from './pieces.js';

export interface StoreyOptions {
  /** The level of the storey's floor. Default the ground's. */
  z?: number;
}

export interface WallOptions extends StoreyOptions {
  /** In levels. Default 4. */
  height?: number;
  /** In cells, up to 0.5. Default 0.125. */
  thickness?: number;
  color?: ColorLike;
  /** One cell's length of wall. If it has a shape, that gives the height and the thickness. */
  image?: string;
}

export const PLAIN_WALL = { height: 4, thickness: 0.125, color: '#d9d2c3' };

export const WALL_CHECKS = {
  z: checkLevel,
  height: positiveUpTo(LIMITS.height),
  thickness: positiveUpTo(0.5),
  color: checkColor,
  image: checkName,
} satisfies Checks<WallOptions>;

/** A checked copy, without the options that are absent. */
export function readOptions<T extends object>(
  options: unknown,
  checks: { [Key in keyof T]: (field: string, value: unknown) => T[Key] },
): Partial<T> {
  checkKeys(options, Object.keys(checks));
  return recordOf<T>(checks as Checks<T>)('', options);
}

/**
 * Builds walls along the lines of the grid, from each point to the next, and returns an entity for each
 * edge. They take the place of walls that are there, but leave doors and windows.
 */
export function addWalls(scene: Scene, points: Corners, options: WallOptions = {}): Entity[] {
  const { z, image, ...given } = readOptions(options, WALL_CHECKS);
  const { height, thickness, color } = { ...PLAIN_WALL, ...given };
  const places = placesAlong(checkScene(scene), points, z);
  const build = buildOf(scene, image, thickness, height);
  const walls = new Set<Entity>();
  for (const [edge, level] of places) {
    const old = pieceOn(scene, edge, level);
    if (old && (old.structure !== 'wall' || walls.has(old))) continue;
    const look = image === undefined ? { color } : {};
    walls.add(addPiece(scene, edge, level, build, { structure: 'wall', ...look }));
    if (old) scene.remove(old);
  }
  joinCorners(scene, places);
  return [...walls];
}

/** Takes away the walls, doors and windows along a line, and returns them. */
export function removeWalls(scene: Scene, points: Corners, options: StoreyOptions = {}): Entity[] {
  const { z } = readOptions(options, { z: checkLevel });
  const changed: [Edge, number][] = [];
  const removed: Entity[] = [];
  for (const [edge, level] of placesAlong(checkScene(scene), points, z)) {
    const piece = pieceOn(scene, edge, level);
    if (!piece) continue;
    scene.remove(piece);
    removed.push(piece);
    changed.push([edge, level]);
  }
  joinCorners(scene, changed);
  return removed;
}

/** The wall, door or window on one side of a cell. */
export function wallAt(scene: Scene, place: WallPlace): Entity | null {
  return pieceOn(scene, ...placeOf(scene, place)) ?? null;
}

export function placeOf(scene: Scene, place: WallPlace, z = place?.z): [Edge, number] {
  const edge = edgeOf(checkScene(scene), place);
  return [edge, z === undefined ? groundAt(scene, edge) : checkLevel('z', z)];
}

function placesAlong(scene: Scene, points: Corners, z?: number): [Edge, number][] {
  return edgesAlong(points).map((edge) => [edge, z ?? groundAt(scene, edge)]);
}
