import { FieldError, show } from '../../math/checks.js';
import type { ImageOptions } from './art-fields.js';
import type { Pixels } from './stamp.js';

export interface SceneImage {
  readonly name: string;
  options: ImageOptions;
  pixels: Pixels | null;
  /** Its pixels were copied from a canvas. */
  fromCanvas?: boolean;
  /** The art's `revision` when it last changed. */
  revision: number;
  /** The images that are its maps. */
  depth?: SceneImage;
  normal?: SceneImage;
  /** The images that it is a map of. */
  mapOf?: Set<SceneImage>;
}

/** Makes images another's maps, in place of those that it had. */
export function linkMaps(image: SceneImage, depth?: SceneImage, normal?: SceneImage): void {
  for (const map of [image.depth, image.normal]) map?.mapOf?.delete(image);
  for (const map of [depth, normal]) if (map) (map.mapOf ??= new Set()).add(image);
  image.depth = depth;
  image.normal = normal;
}

/** The first of an image and its maps that has no pixels yet. */
export function firstAwaited(image: SceneImage): SceneImage | undefined {
  return [image, image.depth, image.normal].find((one) => one?.pixels === null);
}

export interface Sized extends Pick<SceneImage, 'name' | 'options'> {
  pixels?: Pixels;
}

export function checkMapFits(image: Sized, map: Sized): void {
  if (!image.pixels || !map.pixels || sizeOf(image) === sizeOf(map)) return;
  throw new FieldError(
    `map ${fileOf(map)}`,
    `is ${sizeOf(map)}, but its image ${fileOf(image)} is ${sizeOf(image)}`,
  );
}

function sizeOf({ pixels }: Sized): string {
  return `${pixels?.width}×${pixels?.height}`;
}

function fileOf({ name, options: { src } }: Sized): string {
  return src === undefined || src.startsWith('data:') ? show(name) : JSON.stringify(src);
}
