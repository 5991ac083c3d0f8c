import { readdir, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { AtlasAnimation, AtlasFrame } from '../formats/atlas/atlas.js';
import { type Sprite, unpackFrame } from '../formats/atlas/pack.js';
import { readAtlas } from '../formats/atlas/read.js';
import { PACKER_NAME } from '../formats/atlas/write.js';
import { describe, Fields } from '../formats/fields.js';
import { InputError } from '../formats/input-error.js';
import { extensionOf } from '../formats/paths.js';
import { decodeText, parseJson } from '../formats/text.js';
import type { Pixels } from '../art/stamp.js';
import { readInputFile } from '../testing/files.js';
import { readImage } from '../testing/images.js';

const IMAGE_EXTENSIONS = new Set(['png', 'jpg', 'jpeg']);
const MAX_SOURCE_SIDE = 16384;

export interface PackInputs {
  sprites: Sprite[];
  animations: AtlasAnimation[];
  resolution: number;
  /** Every file that was read, as an absolute path. */
  sources: Set<string>;
}

export interface AnchorRule {
  /** Without a name, the rule is for every frame that has no anchor. */
  name?: string;
  anchor: [number, number];
}

/** The files of an earlier run, which `pack *.png` would otherwise take in as inputs. */
export async function earlierOutputs(jsonFile: string): Promise<Set<string>> {
  try {
    const json = parseJson(decodeText(await readInputFile(jsonFile), jsonFile), jsonFile);
    if (new Fields(json, jsonFile).child('meta').get('app') !== PACKER_NAME) return new Set();
    const { pages } = await readAtlas(jsonFile, readInputFile);
    const files = pages.flatMap(({ image }) => [image, image.replace(/\.png$/i, '.json')]);
    return new Set(files.map((file) => resolve(file)));
  } catch (error) {
    if (error instanceof InputError) return new Set();
    throw error;
  }
}

/** An image is named by its path from the folder that holds them all. An atlas keeps its names. */
export async function readSprites(inputs: string[], skip: Set<string>): Promise<PackInputs> {
  const listed = (await Promise.all(inputs.map(expand))).flat();
  const unique = new Map(listed.map((file) => [resolve(file), file]));
  const files = [...unique].filter(([path]) => !skip.has(path)).map(([, file]) => file);
  const result: PackInputs = { sprites: [], animations: [], resolution: 1, sources: new Set() };
  const resolutions = new Set<number>();
  const isAtlas = (file: string): boolean => extensionOf(file) === 'json';

  for (const file of files.filter(isAtlas)) {
    const atlas = await readAtlas(file, readInputFile);
    result.sources.add(resolve(file));
    result.animations.push(...atlas.animations);
    for (const { image, frames, resolution } of atlas.pages) {
      const page = await readImage(image);
      result.sources.add(resolve(image));
      resolutions.add(resolution);
      for (const frame of frames) result.sprites.push(cutOut(page, frame, file));
    }
  }
  const images = files.filter((file) => !result.sources.has(resolve(file)));
  const base = commonFolder(images.map((file) => resolve(file)));
  for (const file of images) {
    const name = relative(base, resolve(file)).replaceAll(sep, '/').normalize('NFC');
    result.sprites.push({ name, pixels: await readImage(file) });
    result.sources.add(resolve(file));
    resolutions.add(1);
  }

  if (result.sprites.length === 0) throw new InputError(`no images in ${inputs.join(', ')}`);
  if (resolutions.size > 1) {
    throw new InputError(`the inputs have different scales (${[...resolutions].join(', ')})`);
  }
  refuseTwins(result.sprites, 'frames');
  refuseTwins(result.animations, 'animations');
  return { ...result, resolution: [...resolutions][0] };
}

export function applyAnchors(sprites: Sprite[], rules: AnchorRule[]): void {
  for (const { name, anchor } of rules.filter((rule) => rule.name !== undefined)) {
    const sprite = sprites.find((candidate) => candidate.name === name);
    if (!sprite) throw new InputError(`no frame is named ${describe(name)}`, { place: '--anchor' });
    sprite.anchor = anchor;
  }
  const general = rules.findLast(({ name }) => name === undefined);
  for (const sprite of sprites) sprite.anchor ??= general?.anchor;
}

async function expand(input: string): Promise<string[]> {
  // A path that cannot be examined goes on to the reader, which says why.
  if (!(await stat(input).catch(() => undefined))?.isDirectory()) return [input];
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

function cutOut(page: Pixels, frame: AtlasFrame, file: string): Sprite {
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
  return { name, anchor, duration, pixels: unpackFrame(page, frame) };
}

function refuseTwins(items: { name: string }[], kind: string): void {
  const seen = new Set<string>();
  for (const { name } of items) {
    if (seen.has(name)) throw new InputError(`two ${kind} are named ${describe(name)}`);
    seen.add(name);
  }
}
