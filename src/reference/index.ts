export type { ReferenceOptions } from './framing.js';
export { renderReference, type ReferencePicture } from './render-reference.js';
