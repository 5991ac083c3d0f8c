import { readdir, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { type Atlas, type AtlasFrame, PACKER_NAME, pageKey } from '../../formats/atlas/atlas.js';
import { type Mapped, type Sprite, unpackFrame } from '../../formats/atlas/pack.js';
import { readAtlas } from '../../formats/atlas/read.js';
import { shapesIn } from '../../formats/atlas/read-shapes.js';
import { describe, Fields } from '../../formats/fields.js';
import { InputError } from '../../formats/input-error.js';
import { extensionOf } from '../../formats/paths.js';
import { decodeText, parseJson } from '../../formats/text.js';
import { readInputFile } from '../testing/files.js';
import {
  filesOf,
  findMaps,
  type MapFlags,
  type MappedFiles,
  possibleMaps,
  readMapped,
} from './pack-maps.js';
import type { AtlasContent } from './write-atlas.js';

const IMAGE_EXTENSIONS = new Set(['png', 'jpg', 'jpeg']);
const MAX_SOURCE_SIDE = 16384;

/** The files of an earlier run, which `pack *.png` would otherwise take in as inputs. */
export async function earlierOutputs(jsonFile: string): Promise<Set<string>> {
  try {
    const json = parseJson(decodeText(await readInputFile(jsonFile), jsonFile), jsonFile);
    if (new Fields(json, jsonFile).child('meta').get('app') !== PACKER_NAME) return new Set();
    const { pages } = await readAtlas(jsonFile, readInputFile);
    const files = pages.flatMap((page) => [
      ...filesOf(page),
      page.image.replace(/\.png$/i, '.json'),
    ]);
    return new Set(files.map((file) => resolve(file)));
  } catch (error) {
    if (error instanceof InputError) return new Set();
    throw error;
  }
}

/** An image is named by its path from the folder that holds them all. An atlas keeps its names. */
export async function readSprites(
  inputs: string[],
  skip: Set<string>,
  flags: MapFlags,
  onProgress?: (done: number, total: number) => void,
): Promise<AtlasContent> {
  const listed = (await Promise.all(inputs.map(expand))).flat();
  const unique = new Map(listed.map((file) => [resolve(file), file]));
  const files = [...unique].filter(([path]) => !skip.has(path)).map(([, file]) => file);
  const sprites: Sprite[] = [];
  const sources = new Set<string>();
  const resolutions = new Set<number>();
  const read = (mapped: MappedFiles, resolution: number): Promise<Mapped> => {
    for (const file of filesOf(mapped)) sources.add(resolve(file));
    resolutions.add(resolution);
    return readMapped(mapped);
  };

  const atlases: Atlas[] = [];
  const seenPages = new Set<string>();
  for (const file of files.filter((path) => ['json', 'xml', 'atlas'].includes(extensionOf(path)))) {
    const atlas = await readAtlas(file, readInputFile);
    sources.add(resolve(file));
    const pages = atlas.pages.filter((page) => !seenPages.has(pageKey(page)));
    if (pages.length > 0) atlases.push(atlas);
    for (const page of pages) {
      seenPages.add(pageKey(page));
      const sheet = await read(page, page.resolution);
      for (const frame of page.frames) sprites.push(cutOut(sheet, frame, file));
    }
  }
  const loose = files.filter((file) => !sources.has(resolve(file)));
  const maps = new Set(possibleMaps(loose, flags).map((file) => resolve(file)));
  const images = loose.filter((file) => !maps.has(resolve(file)));
  const base = commonFolder(images.map((file) => resolve(file)));
  for (const [index, file] of images.entries()) {
    const name = relative(base, resolve(file)).replaceAll(sep, '/').normalize('NFC');
    sprites.push({ name, ...(await read(findMaps(file, name, flags), 1)) });
    onProgress?.(index + 1, images.length);
  }

  if (sprites.length === 0) throw new InputError(`no images in ${inputs.join(', ')}`);
  if (resolutions.size > 1) {
    throw new InputError(`the inputs have different scales (${[...resolutions].join(', ')})`);
  }
  const animations = atlases.flatMap((atlas) => atlas.animations);
  const views = atlases.flatMap((atlas) => Object.entries(atlas.views));
  refuseTwins(sprites, 'frames');
  refuseTwins(animations, 'animations');
  refuseTwins(
    views.map(([name]) => ({ name })),
    'sets of views',
  );
  const [resolution] = resolutions;
  const { projection } = atlases.find((atlas) => atlas.projection) ?? {};
  return {
    sprites,
    animations,
    views: Object.fromEntries(views),
    shapes: Object.fromEntries(atlases.flatMap((atlas) => shapesIn(projection, atlas))),
    projection,
    antialias: atlases.find((atlas) => atlas.antialias !== undefined)?.antialias,
    resolution,
    sources,
  };
}

/** A quoted pattern reaches us as it is, and so does any pattern on Windows. */
async function expand(input: string): Promise<string[]> {
  const stats = await stat(input).catch(() => undefined);
  const pattern = input.replaceAll('\\', '/');
  if (!stats && isDynamicPattern(pattern)) {
    const matches = await glob(pattern, { caseSensitiveMatch: false });
    if (matches.length === 0) throw new InputError('no file matches this pattern', { file: input });
    return matches.sort();
  }
  // A path that cannot be examined goes on to the reader, which says why.
  if (!stats?.isDirectory()) return [input];
  return (await readdir(input, { recursive: true }))
    .filter((name) => !name.split(sep).some((part) => part.startsWith('.')))
    .filter((name) => IMAGE_EXTENSIONS.has(extensionOf(name)))
    .map((name) => join(input, name));
}

function commonFolder(paths: string[]): string {
  let folder = dirname(paths[0] ?? '');
  const holdsAll = (): boolean => paths.every((path) => path.startsWith(join(folder, sep)));
  while (!holdsAll() && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

function cutOut({ pixels: page, depth, normal }: Mapped, frame: AtlasFrame, file: string): Sprite {
  const { name, anchor, duration, width, height, trimX, trimY, sourceWidth, sourceHeight } = frame;
  const at = { file, place: `frame ${describe(name)}` };
  const [across, down] = frame.rotated ? [height, width] : [width, height];
  if (frame.x + across > page.width || frame.y + down > page.height) {
    throw new InputError(`lies outside the ${page.width}×${page.height} image`, at);
  }
  const isSize = (value: number): boolean =>
    Number.isInteger(value) && value >= 0 && value <= MAX_SOURCE_SIDE;
  const margins = [trimX, trimY, sourceWidth - trimX - width, sourceHeight - trimY - height];
  if (![...margins, sourceWidth - 1, sourceHeight - 1].every(isSize)) {
    throw new InputError('spriteSourceSize does not lie within sourceSize', at);
  }
  return {
    name,
    anchor,
    duration,
    pixels: unpackFrame(page, frame),
    depth: depth && { pixels: unpackFrame(depth.pixels, frame), range: depth.range },
    normal: normal && unpackFrame(normal, frame),
  };
}

function refuseTwins(items: { name: string }[], kind: string): void {
  const seen = new Set<string>();
  for (const { name } of items) {
    if (seen.has(name)) throw new InputError(`two ${kind} are named ${describe(name)}`);
    seen.add(name);
  }
}
