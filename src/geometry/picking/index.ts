export type { Face, Hit } from './hit.js';
export type { PickMethod, PickOptions } from './options.js';
export type { PickRectOptions } from './pick-rect.js';
export { tileBoxes } from './boxes.js';
export { pickRect } from './pick-rect.js';
export { pick, pickAll } from './pick.js';
