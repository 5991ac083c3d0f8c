export { shapeTerrain, terrainFromImage } from './height-field.js';
export type { HeightImageOptions } from './height-field.js';
export { levelCells, raiseCells, raiseCorner } from './tools.js';
export type { ReshapeOptions } from './tools.js';
