import type { Scene } from '../../scene/scene.js';

/**
 * The file whose folder a loaded scene's art is found from. A save records it as `savedFrom`, so
 * that it opens from storage or from another folder.
 */
export const origins = new WeakMap<Scene, string>();

/** The `savedFrom` of a save that was opened as a file, until its art has been found. */
export const fallbacks = new WeakMap<Scene, string>();
