export type { WallPlace } from './edges.js';
export { addFloor, removeFloor } from './floors.js';
export type { FloorOptions } from './floors.js';
export { addDoor, addWindow } from './openings.js';
export type { DoorOptions, WindowOptions } from './openings.js';
export { addWalls, removeWalls, wallAt } from './walls.js';
export type { StoreyOptions, WallOptions } from './walls.js';
