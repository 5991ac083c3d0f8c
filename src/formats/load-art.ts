import type { Pixels } from '../scene/art/stamp.js';
import { show } from '../math/checks.js';
import type { Scene } from '../scene/scene.js';
import { visitUsedArt } from '../scene/used-art.js';
import { READS_AT_ONCE } from './files.js';
import type { Files } from './files.js';
import { InputError, locate } from './input-error.js';
import { resolvePath } from './paths.js';
import { fallbacks, origins } from './scene-file/origin.js';

/** An atlas or an image that a scene lacks. */
export interface Need {
  name: string;
  path: string;
  /** Reads it. An image is not in the scene until the function that this gives is called. */
  read(files: Files): Promise<(() => void) | void>;
}

/**
 * Reads the atlases and images that a scene names but does not hold yet. If one image fails, none
 * is added. Art that is not beside a save is looked for where the scene was first loaded from.
 */
export async function loadArt(scene: Scene, files: Files): Promise<void> {
  const { file } = scene;
  const savedFrom = fallbacks.get(scene);
  await readMissing(scene, files).catch(async (error: Error) => {
    if (savedFrom === undefined) throw error;
    scene.file = savedFrom;
    await readMissing(scene, files).catch((second: unknown) => {
      scene.file = file;
      const first = locate(error, {});
      const reason = `${first.reason}; and from ${locate(second, {}).message}`;
      throw new InputError(reason, first, { cause: error });
    });
    origins.set(scene, savedFrom);
  });
  fallbacks.delete(scene);
}

async function readMissing(scene: Scene, files: Files): Promise<void> {
  for (const atlas of missingAtlases(scene)) await atlas.read(files);
  const loaded: ((() => void) | void)[] = [];
  await inTurns(missingImages(scene), async (image) => void loaded.push(await image.read(files)));
  for (const adopt of loaded) adopt?.();
}

/** Works on a few items at once, and begins no more after a failure. */
export async function inTurns<T>(items: T[], work: (item: T) => Promise<void>): Promise<void> {
  let next = 0;
  const takeTurns = async (): Promise<void> => {
    try {
      while (next < items.length) await work(items[next++]);
    } finally {
      next = items.length;
    }
  };
  await Promise.all(Array.from({ length: READS_AT_ONCE }, takeTurns));
}

export function missingAtlases(scene: Scene): Need[] {
  const { atlases, loadedAtlases } = scene.art;
  return [...atlases]
    .filter((name) => !loadedAtlases.has(name))
    .map((name) => ({
      name,
      path: resolvePath(scene.file, name),
      read: async (files) => (await import('./load-atlas.js')).loadAtlas(scene, name, files),
    }));
}

/** The images that the scene uses or declares, and that have no pixels. */
export function missingImages(scene: Scene): Need[] {
  const { art } = scene;
  const needs = new Map<string, Need>();
  const coming = new Map<string, Pixels>();
  const need = (name: string, place: () => string): void => {
    if (!needs.has(name)) needs.set(name, imageNeed(scene, name, place, coming));
  };
  visitUsedArt(scene, (ref, place) => {
    const awaited = ref.steps.flatMap((step) => art.awaitedImage(step) ?? []);
    ref.isAwaited = awaited.length > 0;
    for (const { name } of awaited) need(name, place);
  });
  for (const { name, pixels } of art.images.values()) {
    if (pixels === null) need(name, () => `images[${show(name)}]`);
  }
  return [...needs.values()];
}

/** `place` is the first in the scene that uses the image. */
function imageNeed(
  scene: Scene,
  name: string,
  place: () => string,
  coming: Map<string, Pixels>,
): Need {
  const { art } = scene;
  const path = pathOfImage(scene, name);
  const read = async (files: Files): Promise<() => void> => {
    try {
      const pixels = await files.readImage(path);
      art.checkFits(name, pixels, coming);
      coming.set(name, pixels);
      return () => {
        // Meanwhile it may have been given pixels, or another file.
        const isAwaited = !art.images.get(name)?.pixels && pathOfImage(scene, name) === path;
        if (isAwaited) art.adopt(name, pixels);
      };
    } catch (cause) {
      const { reason } = locate(cause, {});
      const hint = art.atlases.size > 0 && !art.has(name) ? ' (no atlas has this frame)' : '';
      const image = path.startsWith('data:') ? 'embedded image' : `image "${path}"`;
      const at = { file: scene.file || undefined, place: place() };
      throw new InputError(`${image}${hint}: ${reason}`, at, { cause });
    }
  };
  return { name, path, read };
}

function pathOfImage({ art, file }: Scene, name: string): string {
  const image = art.images.get(name);
  const src = image?.options.src ?? name;
  return image && art.fromAtlas.has(image) ? src : resolvePath(file, src);
}
