import { loadScene as ownLoadScene } from '../view/load-scene.js';
import { useAllCode } from './all-code.js';

useAllCode();

/** @function */
export const loadScene = ownLoadScene;
