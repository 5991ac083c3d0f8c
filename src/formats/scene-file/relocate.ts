import { checkName, FieldError } from '../../math/checks.js';
import type { Scene } from '../../scene/scene.js';
import { missingAtlases, missingImages } from '../load-art.js';
import { isAbsolute, isUrl, resolvePath } from '../paths.js';
import { origins } from './origin.js';
import type { Json, SerializeOptions } from './saved-form.js';

/** The keys of a save that say where its art is: paths from its new file, or else its origin. */
export function locateArt(scene: Scene, json: Json, { file }: SerializeOptions): Json {
  const images = (json.images ?? {}) as Record<string, Json | undefined>;
  const entryOf = (name: string): Json => (Object.hasOwn(images, name) ? images[name]! : {});
  const atlases = (json.atlases ?? []) as string[];
  const names = [...scene.art.images.values()]
    .filter((image) => !scene.art.fromAtlas.has(image) && !entryOf(image.name).pixels)
    .map(({ name }) => name);
  const origin = origins.get(scene);
  if (file === undefined) {
    const needsFiles = atlases.length + names.length > 0 || missingImages(scene).length > 0;
    return origin && needsFiles ? { savedFrom: origin } : {};
  }

  if (missingAtlases(scene).length > 0) {
    throw new FieldError('file', "load the scene's atlases first, to tell frames from image files");
  }
  const from = isAbsolute(checkName('file', file)) ? (origin ?? scene.file) : scene.file;
  const moved = (path: string): string => pathFrom(file, resolvePath(from, path));
  const unread = missingImages(scene).filter(({ name }) => !scene.art.images.has(name));
  const entries = [...names, ...unread.map(({ name }) => name)].map((name) => [
    name,
    { ...entryOf(name), src: moved((entryOf(name).src as string | undefined) ?? name) },
  ]);
  return {
    ...(atlases.length > 0 && { atlases: atlases.map(moved) }),
    ...(entries.length > 0 && { images: { ...images, ...Object.fromEntries(entries) } }),
  };
}

/** The reference that leads from `file` to `target`: a relative one if they share a root. */
function pathFrom(file: string, target: string): string {
  const [folder, steps] = [resolvePath(file, '_').split('/').slice(0, -1), target.split('/')];
  let shared = 0;
  while (shared < folder.length && folder[shared] === steps[shared]) shared++;
  const rootSteps = isUrl(target) ? 3 : Number(isAbsolute(target));
  if (shared < rootSteps || (isUrl(target) && /[?#]/.test(target))) return target;
  const up = folder.slice(shared);
  if (up.includes('..') || (shared === 0 && isAbsolute(file))) {
    throw new FieldError('file', `no path leads from it to "${target}"; give both in full`);
  }
  const path = [...up.map(() => '..'), ...steps.slice(shared)].join('/');
  return isUrl(target) ? decodeURIComponent(path) : path;
}
