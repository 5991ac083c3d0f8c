export type { Chunk, ChunkContent, ChunkEntity, ChunkSource } from './chunk.js';
export type { StreamOptions } from './options.js';
export { streamChunks } from './stream.js';
export type { ChunkStream } from './stream.js';
export type { StreamCenter } from './surroundings.js';
export { readWorld } from './read-world.js';
export type { TiledWorld } from './read-world.js';
