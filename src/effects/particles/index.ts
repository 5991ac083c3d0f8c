export { addEmitter } from './emitter.js';
export type { Emitter } from './emitter.js';
export type { EmitterOptions, EmitterPatch, EmitterSettings } from './settings.js';
