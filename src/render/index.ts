export { IsoCamera } from './iso-camera.js';
export type { IsoCameraOptions } from './iso-camera.js';
export { IsoWorld } from './iso-world.js';
export type { IsoWorldOptions } from './iso-world.js';
export { MeshFog } from './mesh-fog.js';
export { MeshLights } from './mesh-lights.js';
export { pickById } from './picking/id-buffer.js';
export type { IsoIntersection } from './picking/raycast.js';
export { RENDER_ORDER } from './render-order.js';
