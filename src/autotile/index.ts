export type { CellSide, TileJoins } from '../cells/tile-fields.js';
export { Autotiler } from './autotiler.js';
export type { AutotilerOptions } from './autotiler.js';
