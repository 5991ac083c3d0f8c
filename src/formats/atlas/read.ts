import { describe, Fields } from '../fields.js';
import { InputError, locate } from '../input-error.js';
import { extensionOf, isUrl, resolvePath } from '../paths.js';
import { decodeText, isXml, parseJson } from '../text.js';
import { applySlicePivots, readTags } from './aseprite.js';
import type { Atlas, AtlasAnimation, AtlasFrame, AtlasPage } from './atlas.js';
import { DEFAULT_FRAME_SECONDS, PACKER_NAME, pageKey } from './atlas.js';
import { namesake, readPage } from './read-page.js';
import { readSceneKeys, readShapes } from './read-shapes.js';

type Read = (path: string) => Promise<Uint8Array>;

/** Reads a sheet's description, and the further pages that it names. It decodes no image. */
export async function readAtlas(file: string, read: Read): Promise<Atlas> {
  const open = async (path: string): Promise<Fields> => {
    try {
      const text = decodeText(await read(path), path);
      const parse = await parserOf(text, path);
      return new Fields(parse(text, path), path);
    } catch (error) {
      throw locate(error, { file: path });
    }
  };
  const first = await open(file);
  const roots = [first, ...(await Promise.all(relatedFiles(first).map(open)))];
  const listed = await Promise.all(roots.map((root) => readPages(root, read)));
  const pages = [...new Map(listed.flat().map((page) => [pageKey(page), page])).values()];
  const frames = indexFrames(pages, file);
  if (first.child('meta').get('app') !== PACKER_NAME) dropDefaultPivots([...frames.values()]);
  applySlicePivots(first.child('meta'), pages[0]?.frames ?? []);
  const animations = readAnimations(roots, pages, frames);
  const metas = roots.map((root) => root.child('meta'));
  const shapes = readShapes(metas);
  return {
    pages,
    animations,
    views: readViews(roots, frames, animations),
    ...(Object.keys(shapes).length > 0 && { shapes }),
    ...Object.assign({}, ...metas.toReversed().map(readSceneKeys)),
  };
}

async function parserOf(text: string, path: string): Promise<typeof parseJson> {
  if (isXml(text)) return (await import('./starling.js')).parseStarling;
  const isLibgdx = extensionOf(path) === 'atlas' || /^[ \t]*(xy|bounds)[ \t]*:/m.test(text);
  return isLibgdx && !/^\s*\{/.test(text) ? (await import('./libgdx.js')).parseLibgdx : parseJson;
}

/** Phaser lists all pages in one file; PixiJS has a file a page, and each names the others. */
function relatedFiles(root: Fields): string[] {
  if (root.has('textures')) return [];
  const meta = root.child('meta');
  const paths = names(meta, 'related_multi_packs').map((name) => resolvePath(root.file, name));
  const self = resolvePath('', root.file);
  return [...new Set(paths)].filter((path) => path !== self);
}

function names(owner: Fields, key: string): string[] {
  return owner.list(key).map((name) => {
    if (typeof name !== 'string') throw owner.error(`expected a name, got ${describe(name)}`, key);
    return name;
  });
}

function readPages(root: Fields, read: Read): Promise<AtlasPage[]> {
  const readOne = async (owner: Fields, meta: Fields): Promise<AtlasPage> => {
    const page = readPage(owner, meta);
    return { ...page, image: (await findMoved(meta, read)) ?? page.image };
  };
  return Promise.all(
    root.has('textures')
      ? root.children('textures').map((page) => readOne(page, page))
      : [readOne(root, root.child('meta'))],
  );
}

/**
 * Aseprite writes the image's path as it was on the artist's machine, and Kenney's XML names an
 * image that was renamed since. The file is then beside the description.
 */
async function findMoved(meta: Fields, read: Read): Promise<string | undefined> {
  const written = meta.string('image', '');
  if (written === '' || isUrl(written)) return undefined;
  const places = new Set(
    [written, written.replace(/^.*[/\\]/, '')].map((path) => resolvePath(meta.file, path)),
  );
  if (extensionOf(meta.file) === 'xml') places.add(namesake(meta.file));
  for (const place of places.size > 1 ? places : []) {
    if (await read(place).then(Boolean, () => false)) return place;
  }
  return undefined;
}

/** Packers put the pivot in the middle unless told otherwise, which would sink art to its waist. */
function dropDefaultPivots(frames: AtlasFrame[]): void {
  const isDefault = ({ anchor, sourceWidth, sourceHeight }: AtlasFrame): boolean =>
    anchor?.[0] === sourceWidth / 2 && anchor[1] === sourceHeight / 2;
  if (frames.every(isDefault)) for (const frame of frames) delete frame.anchor;
}

function readViews(
  roots: Fields[],
  frames: Map<string, AtlasFrame>,
  animations: AtlasAnimation[],
): Atlas['views'] {
  const clips = new Set(animations.map(({ name }) => name));
  const sets = roots.map((root) => root.child('meta').child('views'));
  return Object.fromEntries(
    sets.flatMap((views) =>
      Object.keys(views.values).map((name) => {
        const list = names(views, name);
        const unknown = list.find((view) => !frames.has(view.normalize()) && !clips.has(view));
        if (unknown === undefined) return [name, list];
        throw views.error(`no frame or animation is named ${describe(unknown)}`, name);
      }),
    ),
  );
}

/** By their names, with each accent as one character. */
function indexFrames(pages: AtlasPage[], file: string): Map<string, AtlasFrame> {
  const frames = new Map<string, AtlasFrame>();
  for (const frame of pages.flatMap((page) => page.frames)) {
    if (frames.has(frame.name.normalize())) {
      throw new InputError(`two frames are named ${describe(frame.name)}`, { file });
    }
    frames.set(frame.name.normalize(), frame);
  }
  return frames;
}

function readAnimations(
  roots: Fields[],
  pages: AtlasPage[],
  frames: Map<string, AtlasFrame>,
): AtlasAnimation[] {
  const tags = readTags(roots[0].child('meta'), pages[0]?.frames ?? []);
  const animations = new Map(tags.map((animation) => [animation.name, animation]));
  for (const root of roots) {
    const lists = root.child('animations');
    const playOnce = new Set(names(root.child('meta'), 'playOnce'));
    for (const name of Object.keys(lists.values)) {
      const steps = names(lists, name).map((frame) => {
        const found = frames.get(frame.normalize());
        if (!found) throw lists.error(`no frame is named ${describe(frame)}`, name);
        return { frame: found.name, duration: found.duration ?? DEFAULT_FRAME_SECONDS };
      });
      if (steps.length === 0) throw lists.error('an animation needs at least one frame', name);
      if (animations.has(name)) continue;
      animations.set(name, { name, frames: steps, loop: !playOnce.has(name) });
    }
  }
  return [...animations.values()];
}
