export type { Face, Hit } from './hit.js';
export type { PickMethod, PickOptions } from './options.js';
export type { PickRectOptions } from './pick-rect.js';
