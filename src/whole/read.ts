import { readScene as ownReadScene } from '../formats/read-scene.js';
import { parseScene as ownParseScene } from '../formats/scene-file/parse.js';
import { useAllCode } from './all-code.js';

useAllCode();

/** @function */
export const readScene = ownReadScene;
/** @function */
export const parseScene = ownParseScene;
