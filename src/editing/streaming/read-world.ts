import { checkSpelling } from '../../math/keys.js';
import type { Files } from '../../formats/files.js';
import { locate } from '../../formats/input-error.js';
import type { ReadOptions } from '../../formats/read-scene.js';
import { origins } from '../../formats/scene-file/origin.js';
import { decodeText, parseJson } from '../../formats/text.js';
import type { Scene } from '../../scene/scene.js';
import type { Chunk, ChunkContent, ChunkSource } from './chunk.js';

/** A Tiled world as a source of chunks. */
export interface TiledWorld {
  /** It is empty until chunks are streamed into it. */
  scene: Scene;
  /** For `streamChunks`. `saved` is what a stream has given for this chunk, if anything. */
  load: (chunk: Chunk, signal?: AbortSignal, saved?: ChunkContent | null) => Promise<ChunkSource>;
}

/** Reads a Tiled `.world` and its first map through `files`. The others are read as chunks ask for them. */
export async function readWorld(
  file: string,
  files: Files,
  options: ReadOptions = {},
): Promise<TiledWorld> {
  checkSpelling(options, ['tiled']);
  const { World } = await import('../../formats/tiled/world.js');
  try {
    const bytes = await files.read(file);
    file = files.foundAt?.(file) ?? file;
    const world = await World.open(
      parseJson(decodeText(bytes, file), file),
      file,
      files,
      options.tiled,
    );
    origins.set(world.scene, file);
    const load: TiledWorld['load'] = async (chunk, _signal, saved) => {
      const maps = await world.mapsAt(chunk);
      return () => {
        for (const map of maps) map.join(false);
        if (saved?.terrain) return saved;
        // Where maps overlap, the later is on top.
        for (const map of maps.toReversed()) map.copyCells(chunk);
        for (const map of maps) map.copyThings(chunk);
        return saved;
      };
    };
    return { scene: world.scene, load };
  } catch (error) {
    throw locate(error, { file });
  }
}
