export { setFog } from './fog.js';
export type { Fog, FogOptions, FogSettings } from './fog.js';
export { addLight } from './light.js';
export type { Light, LightOptions, LightPatch, LightSettings } from './light.js';
export { setLighting } from './lighting.js';
export type { Glow, Lighting, LightingOptions, Sun, SunOptions } from './lighting.js';
