export { FogOfWar } from './fog-of-war.js';
export type { FogOfWarOptions, Visibility } from './fog-of-war.js';
