import { show } from '../math/checks.js';
import type { ArtRef } from '../art/art-ref.js';
import type { Art } from '../art/art.js';
import type { Scene } from '../scene/scene.js';
import type { Atlas } from './atlas/atlas.js';
import { READS_AT_ONCE } from './files.js';
import type { Files } from './files.js';
import { InputError, locate } from './input-error.js';
import { resolvePath } from './paths.js';

interface Need {
  path: string;
  /** The first place in the scene that uses the image. */
  place: string;
}

/**
 * Reads the atlases and images that a scene names but does not hold yet. If one image fails, none
 * is added.
 */
export async function loadArt(scene: Scene, files: Files): Promise<void> {
  const { art } = scene;
  const file = scene.file || undefined;
  for (const name of art.atlases) {
    if (art.loadedAtlases.has(name)) continue;
    const { readAtlas } = await import('./atlas/read.js');
    const path = resolvePath(scene.file, name);
    const atlas = await readAtlas(path, (page) => files.read(page));
    if (art.loadedAtlases.has(name)) continue;
    try {
      addAtlas(art, atlas);
    } catch (error) {
      throw locate(error, { file: path });
    }
    art.loadedAtlases.add(name);
  }

  const queue = [...missingImages(scene)].toReversed();
  const loaded: (() => void)[] = [];
  const readNext = async (): Promise<void> => {
    for (let next = queue.pop(); next; next = queue.pop()) {
      const [name, { path, place }] = next;
      try {
        const pixels = await files.readImage(path);
        art.checkFramesFit(name, pixels);
        loaded.push(() => art.images.get(name)?.pixels ?? art.adopt(name, pixels));
      } catch (cause) {
        queue.length = 0;
        const { reason } = locate(cause, {});
        const hint = art.atlases.size > 0 && !art.has(name) ? ' (no atlas has this frame)' : '';
        const image = path.startsWith('data:') ? 'embedded image' : `image "${path}"`;
        throw new InputError(`${image}${hint}: ${reason}`, { file, place }, { cause });
      }
    }
  };
  await Promise.all(Array.from({ length: READS_AT_ONCE }, readNext));
  for (const adopt of loaded) adopt();
}

/** The images that the scene uses or declares, and that have no pixels, by name. */
export function missingImages(scene: Scene): Map<string, Need> {
  const { art } = scene;
  const needs = new Map<string, Need>();
  const need = (name: string, src: string, place: () => string): void => {
    if (needs.has(name)) return;
    const image = art.images.get(name);
    const path = image && art.fromAtlas.has(image) ? src : resolvePath(scene.file, src);
    needs.set(name, { path, place: place() });
  };
  const use = (ref: ArtRef | null, place: () => string): void => {
    for (const step of ref?.steps ?? []) {
      const awaited = art.awaitedImage(step);
      if (awaited) need(awaited.name, awaited.src, place);
    }
  };
  scene.entities.forEach((entity, i) => use(entity.art, () => `entities[${i}].image`));
  scene.layers.forEach((layer, i) => use(layer.art, () => `layers[${i}].image`));
  scene.tiles.kinds.forEach((kind, i) => use(kind.art, () => `tiles[${i}].image`));
  for (const name of art.animations.keys()) use(art.ref(name), () => `animations[${show(name)}]`);
  for (const { name, options, pixels } of art.images.values()) {
    if (pixels === null) need(name, options.src ?? name, () => `images[${show(name)}]`);
  }
  return needs;
}

/** What the scene defines itself comes before an atlas. Two atlases must not share a name. */
function addAtlas(art: Art, { pages, animations }: Atlas): void {
  const isFree = (kind: string, name: string, holder: object | undefined): boolean => {
    if (holder && art.fromAtlas.has(holder)) {
      throw new InputError(`another atlas already has the ${kind} ${show(name)}`);
    }
    return holder === undefined;
  };
  const newPages = pages.map((page) => ({
    ...page,
    frames: page.frames.filter(({ name }) => isFree('frame', name, art.frames.get(name))),
  }));
  const newAnimations = animations.filter(({ name }) =>
    isFree('animation', name, art.animations.get(name)),
  );

  for (const page of newPages) {
    // A name of its own, since a frame or a loose image may be named like the sheet's file.
    const image = `atlas:${page.image}`;
    art.defineImage(image, { src: page.image, scale: page.resolution });
    art.fromAtlas.add(art.images.get(image) as object);
    for (const frame of page.frames) {
      art.setFrame(frame.name, {
        image,
        rect: [frame.x, frame.y, frame.width, frame.height],
        rotated: frame.rotated,
        size: [frame.sourceWidth, frame.sourceHeight],
        offset: [frame.trimX, frame.trimY],
        anchor: frame.anchor,
      });
      art.fromAtlas.add(art.frames.get(frame.name) as object);
    }
  }
  for (const { name, frames, loop } of newAnimations) {
    const duration = frames.map((step) => step.duration);
    art.setAnimation(name, { frames: frames.map((step) => step.frame), duration, loop });
    art.fromAtlas.add(art.animations.get(name) as object);
  }
}
