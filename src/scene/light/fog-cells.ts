import { ChunkGrid } from '../cells/chunk-grid.js';

/** A cell that has no colour of its own. Every other transparent colour is kept as 0. */
export const UNSET = 0xffffff00;
/** The most cells along one side of a block that is set at once, or that the GPU holds. */
export const MAX_FOG_SIDE = 4096;

/** Colours as 0xRRGGBBAA, by cell. */
export function emptyFogCells(): ChunkGrid {
  return new ChunkGrid(Uint32Array, UNSET);
}
