import { describe, Fields } from '../fields.js';
import { InputError, locate } from '../input-error.js';
import { resolvePath } from '../paths.js';
import { decodeText, parseJson } from '../text.js';
import { applySlicePivots, readTags } from './aseprite.js';
import {
  type Atlas,
  type AtlasAnimation,
  type AtlasFrame,
  type AtlasPage,
  DEFAULT_FRAME_SECONDS,
} from './atlas.js';

/** Reads a TexturePacker or Aseprite JSON file, and the further pages that it names, but no image. */
export async function readAtlas(
  file: string,
  read: (path: string) => Promise<Uint8Array>,
): Promise<Atlas> {
  const open = async (path: string): Promise<Fields> => {
    try {
      return new Fields(parseJson(decodeText(await read(path), path), path), path);
    } catch (error) {
      throw locate(error, { file: path });
    }
  };
  const first = await open(file);
  const roots = [first, ...(await Promise.all(relatedFiles(first).map(open)))];
  const pages = roots.flatMap(readPages);
  const frames = indexFrames(pages, file);
  return { pages, animations: readAnimations(roots, pages, frames) };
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

function readPages(root: Fields): AtlasPage[] {
  if (root.has('textures')) return root.children('textures').map((page) => readPage(page, page));
  const page = readPage(root, root.child('meta'));
  applySlicePivots(root.child('meta'), page.frames);
  return [page];
}

function readPage(owner: Fields, meta: Fields): AtlasPage {
  if (!owner.has('frames')) throw owner.error('not a TexturePacker or Aseprite atlas', 'frames');
  const entries: [string, unknown][] = Array.isArray(owner.get('frames'))
    ? owner.children('frames').map((entry) => [entry.string('filename'), entry.values])
    : Object.entries(owner.child('frames').values);
  // A sheet that does not name its image lies beside it under the same name.
  const image = meta.has('image')
    ? resolvePath(owner.file, meta.string('image'))
    : owner.file.replace(/(\.json)?$/i, '.png');
  return {
    image,
    resolution: meta.number('scale', { fallback: 1, min: 1 / 64, max: 64 }),
    frames: entries.map(([name, value]) =>
      readFrame(name, owner.within(value, `frame ${describe(name)}`)),
    ),
  };
}

function readFrame(name: string, fields: Fields): AtlasFrame {
  const area = fields.child('frame');
  const trim = fields.child('spriteSourceSize');
  const source = fields.child('sourceSize');
  const width = area.integer('w', { min: 0 });
  const height = area.integer('h', { min: 0 });
  const frame: AtlasFrame = {
    name,
    x: area.integer('x', { min: 0 }),
    y: area.integer('y', { min: 0 }),
    width,
    height,
    rotated: fields.flag('rotated', false),
    trimX: trim.number('x', { fallback: 0 }),
    trimY: trim.number('y', { fallback: 0 }),
    sourceWidth: source.number('w', { fallback: width, min: 0 }),
    sourceHeight: source.number('h', { fallback: height, min: 0 }),
  };
  const anchorKey = ['anchor', 'pivot'].find((key) => fields.has(key));
  if (anchorKey) {
    const anchor = fields.child(anchorKey);
    frame.anchor = [
      toPixels(anchor.number('x'), frame.sourceWidth),
      toPixels(anchor.number('y'), frame.sourceHeight),
    ];
  }
  if (fields.has('duration')) frame.duration = fields.number('duration', { min: 1 }) / 1000;
  return frame;
}

/** Packers round the fraction to a few digits, which must not move a whole-pixel anchor. */
function toPixels(fraction: number, size: number): number {
  return Math.round(fraction * size * 64) / 64;
}

function indexFrames(pages: AtlasPage[], file: string): Map<string, AtlasFrame> {
  const frames = new Map<string, AtlasFrame>();
  for (const frame of pages.flatMap((page) => page.frames)) {
    if (frames.has(frame.name)) {
      throw new InputError(`two frames are named ${describe(frame.name)}`, { file });
    }
    frames.set(frame.name, frame);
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
        if (!frames.has(frame)) throw lists.error(`no frame is named ${describe(frame)}`, name);
        return { frame, duration: frames.get(frame)!.duration ?? DEFAULT_FRAME_SECONDS };
      });
      if (steps.length === 0) throw lists.error('an animation needs at least one frame', name);
      if (animations.has(name)) continue;
      animations.set(name, { name, frames: steps, loop: !playOnce.has(name) });
    }
  }
  return [...animations.values()];
}
