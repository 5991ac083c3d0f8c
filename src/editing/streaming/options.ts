import { checkBoolean, checkInteger, checkList, checkNumber } from '../../math/checks.js';
import { FieldError, unexpected } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import type { Chunk, ChunkContent, ChunkSource } from './chunk.js';
import type { StreamCenter } from './surroundings.js';

export interface StreamOptions {
  /** Views, cameras, entities and grid points. The list is read in each frame, so it may be changed. */
  around: StreamCenter[];
  /** Gives a chunk's content. `signal` is aborted if the chunk is no longer wanted. */
  load: (chunk: Chunk, signal: AbortSignal) => ChunkSource | Promise<ChunkSource>;
  /** Told of each chunk that has left, with all that was in it, as `load` may give it. */
  unload?: (chunk: Chunk, saved: ChunkContent, isChanged: boolean) => unknown;
  /** Told of each chunk once it is in the scene, also when it returns. */
  onReady?: (chunk: Chunk) => void;
  /** Told when `load` or `unload` fails. By default the console is. */
  onError?: (error: unknown, chunk: Chunk) => void;
  /** Cells along a chunk's side. Default 32. */
  size?: number;
  /** How many cells beyond each point, and beyond what each view shows, are loaded. Default 16. */
  radius?: number;
  /** Milliseconds of work in a frame. Default 1. */
  budget?: number;
  /** Holds changed chunks in memory. With false, only until `unload` has stored them. Default true. */
  keep?: boolean;
}

/** @internal */
export type StreamSettings = Required<Omit<StreamOptions, 'unload' | 'onReady'>> & StreamOptions;

const CALLBACKS = ['load', 'unload', 'onReady', 'onError'] as const;

/** @internal */
export function checkStreamOptions(options: StreamOptions): StreamSettings {
  checkKeys(options, ['around', 'size', 'radius', 'budget', 'keep', ...CALLBACKS]);
  const { size = 32, radius = 16, budget = 1, keep = true, onError = logError } = options;
  checkList('around', options.around, 0, Infinity);
  for (const key of CALLBACKS) {
    const isLeftOut = key !== 'load' && options[key] === undefined;
    if (!isLeftOut && typeof options[key] !== 'function') {
      throw unexpected(key, 'a function', options[key]);
    }
  }
  if (!checkBoolean('keep', keep) && !options.unload) {
    throw new FieldError('keep', 'without it, changes need an `unload` that stores them');
  }
  return {
    ...options,
    size: checkInteger('size', size, 4, 256),
    radius: checkNumber('radius', radius, 0, 4096),
    budget: budget === Infinity ? budget : checkNumber('budget', budget, 0),
    keep,
    onError,
  };
}

function logError(error: unknown, { key }: Chunk): void {
  console.error(`dimetric: chunk ${key}:`, error);
}
