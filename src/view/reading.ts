// All that reads files, which a view imports on demand: a scene made in code needs none of it.
export { ArtLoader } from './art-loader.js';
export { loadScene } from './load-scene.js';
