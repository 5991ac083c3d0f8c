// The ways in which a level comes to be open.
import { fetchFiles, readScene, Scene, setLighting } from 'dimetric';
import type { ProjectionOptions, TiledOptions } from 'dimetric';
import { kitFor, layKitGround } from '../art/kit.js';
import type { Pack } from '../art/pack.js';
import { DAYLIGHT } from '../daylight.js';
import type { Messages } from '../messages.js';
import { Draft, type Base, type Restored } from './drafts.js';
import { folderOf, nameOf, readerOf, stemOf, type Folder } from './dropped.js';
import { formatLevel } from './format.js';
import { LevelFiles, type Reader } from './level-files.js';
import { Level } from './level.js';
import type { LevelStore } from './store.js';

/** What a page's levels have in common. */
export interface Home {
  store: LevelStore | null;
  /** Names their drafts. */
  key: string;
}

export interface NewLevelOptions {
  /** Cells along each side. Default 24. */
  size?: number;
  /** Art to start with in place of ours, and what it is drawn for. */
  pack?: Pack & { projection: ProjectionOptions };
}

/** High enough to dig a river. */
const GROUND_LEVEL = 2;

/** The level that a page starts with: its unsaved draft, or else its file, or else a new one. */
export async function firstLevel(home: Home, src: string | null, say: Messages): Promise<Level> {
  const { store } = home;
  // A storage that does not work is reported when the first draft is written.
  const found = await Draft.find(home.key).catch(() => null);
  if (found && !(found.restored.isSaved && (store ?? src))) {
    try {
      const level = await restoredLevel(home, found.draft, found.restored);
      if (level.hasEdits) say.tell('Your unsaved work is back.');
      return level;
    } catch (error) {
      say.warn(`Your unsaved work is kept, but cannot be opened: ${(error as Error).message}`);
    }
  } else await found?.draft.erase();
  await found?.draft.close();
  if (store) return storedLevel(home, store);
  return src ? fetchedLevel(home, src) : newLevel(home);
}

/** A stretch of land. With a store, it takes the place of `stored`. */
export async function newLevel(
  home: Home,
  { size = 24, pack }: NewLevelOptions = {},
  stored?: Pick<Base, 'name' | 'version'>,
): Promise<Level> {
  const scene = new Scene({
    projection: pack?.projection,
    background: DAYLIGHT.Day.background,
    shade: false,
  });
  const land = { minX: 0, minY: 0, maxX: size - 1, maxY: size - 1 };
  const art = pack ?? (await kitFor(scene.projection));
  for (const atlas of art.atlases) scene.art.addAtlas(atlas);
  scene.terrain.fill(land, { height: GROUND_LEVEL, ...(pack && { color: '#7d9a5c' }) });
  if (!pack) layKitGround(scene, land);
  setLighting(scene, DAYLIGHT.Day.lighting);
  const text = formatLevel(scene);
  const store = stored ? home.store : null;
  const { name = 'level.json', version } = stored ?? {};
  const base = { name, version, text, folder: '', isSaved: false };
  return start(home, base, filesOver(store, art.files), store);
}

/** The store's level as it now is. */
export async function storedLevel(home: Home, store: LevelStore): Promise<Level> {
  const { name, source, version, tiled } = await store.open();
  if (source === null) return newLevel(home, {}, { name, version });
  const files = filesOver(store);
  const { text, notes } = await textOf(source, source === name, files, tiled);
  const base = { name, version, text, folder: '', isSaved: source === name };
  return Object.assign(await start(home, base, files, store), { notes });
}

/** A level among dropped files. */
export function droppedLevel(home: Home, folder: Folder, path: string): Promise<Level> {
  return foreignLevel(home, path, readerOf(folder, folderOf(path)));
}

/** Whether some JSON is a scene file, a Tiled map or world, an atlas, or none of those. */
export function kindOfJson(bytes: Uint8Array): 'scene' | 'tiled' | 'atlas' | null {
  let json: Record<string, unknown>;
  try {
    json = Object(JSON.parse(new TextDecoder().decode(bytes))) as typeof json;
  } catch {
    return null;
  }
  if ('tilesets' in json || json.type === 'world') return 'tiled';
  if ('version' in json)
    return typeof json.version === 'number' && !json.tilewidth ? 'scene' : null;
  return 'frames' in json || 'textures' in json ? 'atlas' : null;
}

function filesOver(store: LevelStore | null, held?: Map<string, Uint8Array>): LevelFiles {
  const reader: Reader | undefined = store
    ? { read: (path) => store.read(path), list: async () => (await store.list?.()) ?? [] }
    : undefined;
  return new LevelFiles(new Map(held), reader);
}

function start({ key }: Home, base: Base, files: LevelFiles, store: Home['store']): Promise<Level> {
  const draft = new Draft(key);
  draft.rebase(base);
  return Level.open({ base, files, store, draft });
}

function fetchedLevel(home: Home, src: string): Promise<Level> {
  const url = new URL(src, document.baseURI);
  const browser = fetchFiles();
  const read = (path: string): Promise<Uint8Array> => {
    const reference = /^\w{2,}:/.test(path) ? path : path.replace(/[%#?]/g, encodeURIComponent);
    return browser.read(new URL(reference, url).href);
  };
  return foreignLevel(home, decodeURIComponent(url.pathname.slice(1)), { read });
}

function restoredLevel(home: Home, draft: Draft, restored: Restored): Promise<Level> {
  const { base, files, patches, isSaved } = restored;
  const store = base.version === undefined ? null : home.store;
  return Level.open({ base, files: filesOver(store, files), store, draft }, patches, isSaved);
}

/** The page keeps all that it needs, since a draft could not ask for it again. */
async function foreignLevel(home: Home, path: string, reader: Reader): Promise<Level> {
  const source = nameOf(path);
  const reading = new LevelFiles(new Map(), reader);
  const isScene = kindOfJson(await reading.read(source)) === 'scene';
  const { text, notes } = await textOf(source, isScene, reading);
  const name = isScene ? source : `${stemOf(source)}.scene.json`;
  const base = { name, text, folder: folderOf(path), isSaved: isScene };
  const files = new LevelFiles(new Map(), reading);
  const level = await start(home, base, files, null);
  for (const [needed, bytes] of files.seen) files.held.set(needed, bytes);
  return Object.assign(level, { notes });
}

/** What is no scene file is made one first, so that what is edited is just what will be saved. */
async function textOf(
  source: string,
  isScene: boolean,
  files: LevelFiles,
  tiled?: TiledOptions,
): Promise<{ text: string; notes: string[] }> {
  const bytes = await files.read(source);
  if (isScene && kindOfJson(bytes)) return { text: new TextDecoder().decode(bytes), notes: [] };
  const scene = await readScene(source, files, { tiled });
  return { text: formatLevel(scene), notes: scene.warnings };
}
