import { Scene as OwnScene } from '../scene/scene.js';
import { useAllCode } from './all-code.js';

useAllCode();

/**
 * A world: terrain, layers and entities, with their art. Anything may change at any time.
 * @class
 */
export const Scene = OwnScene;
export type Scene = OwnScene;
