export { framesOfArt, listArt } from './art.js';
export type { ArtFrame, ArtList } from './art.js';
export { describeFields } from './fields.js';
export type { FieldDescription, FieldOwner, FieldType } from './fields.js';
