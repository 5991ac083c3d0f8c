export type { Region } from './region.js';
export { SceneEvents } from './scene-events.js';
export type { CellEvent, RegionListener, SceneChange, SceneEventMap } from './scene-events.js';
