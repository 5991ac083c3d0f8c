export type { ReferenceOptions } from './framing.js';
export type { ReferencePicture } from './render-reference.js';
export { renderReference } from './render-reference.js';
