export type { Files } from './files.js';
export { InputError } from './input-error.js';
export { loadArt } from './load-art.js';
export type { ParseOptions } from './scene-file/parse.js';
export { serializeScene } from './scene-file/serialize.js';
export type { SceneJson, SerializeOptions } from './scene-file/serialize.js';
export type { ReadOptions } from './read-scene.js';
export type * from './tiled/index.js';
