/** The depth and normal maps of the images that `pack` reads. */
import { existsSync } from 'node:fs';
import type { Pixels } from '../../scene/art/stamp.js';
import type { AtlasPage, DepthRange } from '../../formats/atlas/atlas.js';
import type { Mapped } from '../../formats/atlas/pack.js';
import { mapFile } from '../../formats/atlas/write.js';
import { InputError } from '../../formats/input-error.js';
import { readImage } from '../testing/images.js';

/** A value of an option, for the frame of this name or, without one, for all. */
export interface Rule<T> {
  name?: string;
  value: T;
}

export interface MapFlags {
  depth?: Rule<string>[];
  normal?: Rule<string>[];
  depthRange?: Rule<DepthRange>[];
}

export type MappedFiles = Pick<AtlasPage, 'image' | 'depth' | 'normal'>;

export function ruleFor<T>(name: string | undefined, rules: Rule<T>[] = []): T | undefined {
  return rules.findLast((rule) => rule.name === name)?.value;
}

/** The files that are, or would be, maps of these images, and so are no frames themselves. */
export function possibleMaps(images: string[], { depth = [], normal = [] }: MapFlags): string[] {
  return [
    ...images.flatMap((image) => [mapFile(image, 'depth'), mapFile(image, 'normal')]),
    ...[...depth, ...normal].map(({ value }) => value),
  ];
}

/** The maps of a loose image: those that the options name, or else those beside it. */
export function findMaps(image: string, name: string, flags: MapFlags): MappedFiles {
  const [src, normal] = (['depth', 'normal'] as const).map(
    (kind) => ruleFor(name, flags[kind]) ?? [mapFile(image, kind)].find(existsSync),
  );
  if (src === undefined) return { image, normal };
  const range = ruleFor(name, flags.depthRange) ?? ruleFor(undefined, flags.depthRange);
  if (range) return { image, normal, depth: { src, range } };
  const reason = 'a depth map needs the nearness of black and white, as in --depth-range=-2,4';
  throw new InputError(reason, { file: src });
}

export function filesOf({ image, depth, normal }: MappedFiles): string[] {
  return [image, depth?.src, normal].filter((file) => file !== undefined);
}

export async function readMapped({ image, depth, normal }: MappedFiles): Promise<Mapped> {
  const pixels = await readImage(image);
  const readMap = async (file: string): Promise<Pixels> => {
    const map = await readImage(file);
    if (sizeOf(map) === sizeOf(pixels)) return map;
    const reason = `is ${sizeOf(map)}, but its image "${image}" is ${sizeOf(pixels)}`;
    throw new InputError(reason, { file });
  };
  return {
    pixels,
    depth: depth && { pixels: await readMap(depth.src), range: depth.range },
    normal: normal === undefined ? undefined : await readMap(normal),
  };
}

function sizeOf({ width, height }: Pixels): string {
  return `${width}×${height}`;
}
