// Turns dropped files into packs of art.
import { loadArt, Scene, type Pixels } from 'dimetric';
import type { AtlasSource } from 'dimetric/art';
import { folderOf, nameOf, readerOf, stemOf, type Folder } from '../files/dropped.js';
import { decodeImage, LevelFiles } from '../files/level-files.js';
import { kindOfJson } from '../files/open.js';
import { Refusal } from '../refusal.js';
import { packOf, plainName, type Pack } from './pack.js';

/** Well above the largest packs, and within what a page's memory holds. */
const MAX_PICTURES = 4096;
const PICTURE = /\.(png|jpe?g|webp|gif|svg)$/i;
const MODEL = /\.(glb|gltf)$/i;

export type Sorted = Record<'levels' | 'atlases' | 'models' | 'pictures', string[]>;

export async function sortFiles(folder: Folder): Promise<Sorted> {
  const sorted: Sorted = { levels: [], atlases: [], models: [], pictures: [] };
  for (const path of [...folder.keys()].sort()) {
    if (/\.(tmx|tmj|world)$/i.test(path)) sorted.levels.push(path);
    else if (/\.atlas$/i.test(path)) sorted.atlases.push(path);
    else if (MODEL.test(path)) sorted.models.push(path);
    else if (PICTURE.test(path)) sorted.pictures.push(path);
    else if (/\.(json|xml)$/i.test(path)) {
      const bytes = await folder.get(path)!();
      const isStarling = new TextDecoder().decode(bytes.subarray(0, 512)).includes('<TextureAtlas');
      // A lone file is taken for a level, so that its reader says what is wrong with it.
      const kind = isStarling ? 'atlas' : (kindOfJson(bytes) ?? (folder.size === 1 && 'scene'));
      if (kind) sorted[kind === 'atlas' ? 'atlases' : 'levels'].push(path);
    }
  }
  return sorted;
}

/** What to call some files: their folder, or the first of them. No pack of the scene has that name yet. */
export function titleOf(paths: string[], taken: readonly string[] = []): string {
  const [first] = paths;
  const isLoose = paths.length === 1 || !first.includes('/');
  const title = plainName(isLoose ? stemOf(nameOf(first)) : first.split('/')[0]);
  for (let count = 1; ; count++) {
    const name = count === 1 ? title : `${title}-${count}`;
    if (!taken.some((other) => other.startsWith(`${name}/`))) return name;
  }
}

/** Ready atlases are copied as they are, with the images that they name. */
export async function copyAtlases(folder: Folder, atlases: string[]): Promise<Pack> {
  const files = new LevelFiles(new Map(), readerOf(folder, ''));
  const trial = new Scene();
  for (const path of atlases) trial.art.addAtlas(path);
  await loadArt(trial, files);
  const paths = [...files.seen.keys()].sort();
  const shared = folderOf(atlases[0]);
  const skip = paths.every((path) => path.startsWith(shared)) ? shared.length : 0;
  const copies = new Map(paths.map((path) => [path.slice(skip), files.seen.get(path)!]));
  const named = atlases.map((path) => path.slice(skip));
  return packOf(titleOf(atlases), copies, named);
}

/** Each name starts with the pack's, so that two packs can both have a `wall`. */
function namesOf(title: string, paths: string[]): Record<string, string> {
  const named = new Map<string, string>();
  for (const path of paths) {
    const name = `${title}/${stemOf(path.replace(/^[^/]*\//, ''))}`.normalize();
    if (named.has(name)) throw new Refusal(`${named.get(name)} and ${path} would have one name.`);
    named.set(name, path);
  }
  return Object.fromEntries(named);
}

export async function fitPictures(
  folder: Folder,
  paths: string[],
  title: string,
  scene: Scene,
): Promise<AtlasSource> {
  if (paths.length > MAX_PICTURES) {
    throw new Refusal(`These are ${paths.length} pictures. Add at most ${MAX_PICTURES} at once.`);
  }
  const pictures: Record<string, Pixels> = {};
  for (const [name, path] of Object.entries(namesOf(title, paths))) {
    pictures[name] = await decodeImage(await folder.get(path)!()).catch((cause: Error) => {
      throw new Error(`${path}: ${cause.message}`, { cause });
    });
  }
  const { importPictures } = await import('dimetric/art');
  return importPictures(pictures, { tileWidth: scene.projection.tileWidth });
}

export async function bake(
  folder: Folder,
  paths: string[],
  title: string,
  scene: Scene,
): Promise<AtlasSource> {
  const { bakeModels } = await import('dimetric/art');
  return bakeModels(namesOf(title, paths), readerOf(folder, ''), scene.projection);
}

export async function packSource(title: string, source: AtlasSource): Promise<Pack> {
  const { atlasFiles } = await import('dimetric/art');
  return packOf(title, atlasFiles(title, source), [`${title}.json`]);
}
