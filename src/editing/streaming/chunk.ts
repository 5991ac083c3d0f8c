import type { CellRange } from '../../math/shapes.js';
import type { TerrainArrays } from '../../scene/cells/terrain.js';
import type { TileOptions, TileRef } from '../../scene/cells/tiles.js';
import type { EntityOptions } from '../../scene/entities/entity.js';
import type { LightOptions } from '../../scene/light/light.js';

/** A square of cells that comes and goes as one. */
export interface Chunk extends Readonly<CellRange> {
  /** Its place among the chunks. */
  readonly x: number;
  readonly y: number;
  /** `"x,y"`, to store it by. */
  readonly key: string;
}

/** An entity as a scene file has it, but that its layer goes by name. */
export interface ChunkEntity extends Omit<EntityOptions, 'parent' | 'objectLayer'> {
  parent?: string | null;
  objectLayer?: string;
}

/** What is in a chunk. Each array has an item for each of its cells, row by row. */
export interface ChunkContent {
  terrain?: TerrainArrays;
  /** By the name of a tile layer, which is added if the scene has none. */
  layers?: Record<string, ArrayLike<TileRef | null>>;
  /** What its numbers of tiles stand for. Without this, they are the scene's ids. */
  tiles?: Record<number, TileOptions>;
  entities?: readonly ChunkEntity[];
  lights?: readonly (Omit<LightOptions, 'parent'> & { parent?: string | null })[];
  /** Runs of cells, row by row. `null` is no colour. */
  fog?: readonly (readonly [length: number, color: string | null])[];
}

/** A chunk's content, or a function that gives it or writes it into the scene. */
export type ChunkSource = ChunkContent | null | void | (() => ChunkContent | null | void);

/** @internal */
export function chunkAt(x: number, y: number, size: number): Chunk {
  const [minX, minY] = [x * size, y * size];
  const range = { minX, minY, maxX: minX + size - 1, maxY: minY + size - 1 };
  return Object.freeze({ x, y, key: `${x},${y}`, ...range });
}

/** @internal One number for a chunk's place. */
export function placeKey(x: number, y: number): number {
  return y * 2 ** 20 + x;
}
