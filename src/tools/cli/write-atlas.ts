import { basename, dirname, extname, join, resolve } from 'node:path';
import type { Atlas } from '../../formats/atlas/atlas.js';
import { type PackOptions, packSprites, type Sprite } from '../../formats/atlas/pack.js';
import { atlasJson, mapFile } from '../../formats/atlas/write.js';
import { InputError } from '../../formats/input-error.js';
import { extensionOf } from '../../formats/paths.js';
import { writeFilesAtomically } from '../testing/files.js';
import { encodePng } from '../testing/png.js';

export interface AtlasContent extends Omit<Atlas, 'pages'> {
  sprites: Sprite[];
  resolution: number;
  /** Every file that was read, as an absolute path. None of them is overwritten. */
  sources: Set<string>;
  /** For `import`: see `Corrections`. */
  found?: Record<string, string>;
}

interface Extras {
  /** Further files, which are written with the atlas or not at all. */
  files?: Record<string, Uint8Array>;
  isQuiet?: boolean;
}

export const PACK_DEFAULTS: PackOptions = { maxSize: 2048, padding: 2, extrude: 1, trim: true };

/** The default options, with pages of at least `side` that hold the largest sprite. */
export function withRoomFor(sprites: Sprite[], side = PACK_DEFAULTS.maxSize): PackOptions {
  const needs = ({ pixels }: Sprite): number =>
    Math.max(pixels.width, pixels.height) + 2 * PACK_DEFAULTS.extrude;
  const maxSize = sprites.reduce((most, sprite) => Math.max(most, needs(sprite)), side);
  return { ...PACK_DEFAULTS, maxSize };
}

/**
 * Packs the sprites, writes all the pages with their maps and JSON or none, and prints a line for
 * each. `output` is the first page's PNG or JSON file.
 */
export async function writeAtlas(
  output: string,
  content: AtlasContent,
  options: PackOptions = PACK_DEFAULTS,
  extras: Extras = {},
): Promise<void> {
  const [folder, given] = [dirname(output), extname(output)];
  const stem = basename(output, given);
  const spelt = (kind: string): string => (extensionOf(output) === kind ? given : `.${kind}`);
  const pages = packSprites(content.sprites, options).map((page, index) => {
    const name = index === 0 ? stem : `${stem}-${index}`;
    return { ...page, imageFile: name + spelt('png'), jsonFile: name + spelt('json') };
  });
  const descriptions = atlasJson(pages, content, content.resolution, content.found);
  const files: Record<string, string | Uint8Array> = { ...extras.files };
  pages.forEach(({ imageFile, jsonFile, pixels, depth, normal }, index) => {
    const image = join(folder, imageFile);
    files[image] = encodePng(pixels);
    if (depth) files[mapFile(image, 'depth')] = encodePng(depth.pixels);
    if (normal) files[mapFile(image, 'normal')] = encodePng(normal);
    files[join(folder, jsonFile)] = `${JSON.stringify(descriptions[index], null, 2)}\n`;
  });
  const clash = Object.keys(files).find((file) => content.sources.has(resolve(file)));
  if (clash) throw new InputError('is an input, and would be overwritten', { file: clash });
  await writeFilesAtomically(files);

  if (extras.isQuiet) return;
  for (const { imageFile, jsonFile, pixels, frames, depth, normal } of pages) {
    const count = `${frames.length} frame${frames.length === 1 ? '' : 's'}`;
    const names = `${join(folder, imageFile)}, ${join(folder, jsonFile)}`;
    const maps = [depth && 'depth', normal && 'normals'].filter(Boolean).join(' and ');
    console.log(`${names}: ${count}, ${pixels.width}×${pixels.height}${maps && `, with ${maps}`}`);
  }
}
