export type { CellSide, TileJoins } from '../../scene/cells/tile-fields.js';
export { Autotiler } from './autotiler.js';
export type { AutotilerOptions } from './autotiler.js';
