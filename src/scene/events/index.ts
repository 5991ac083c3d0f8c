export type { Region } from './region.js';
export { SceneEvents } from './scene-events.js';
export type { CellEvent, SceneChange, SceneEventMap } from './scene-events.js';
export type { RegionListener } from './watches.js';
