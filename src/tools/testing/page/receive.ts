import { drawings } from '../../../scene/art/drawing.js';
import type { Pixels } from '../../../scene/art/stamp.js';
import type { MaterialOptions } from '../../../scene/materials/definition.js';
import { defineMaterial } from '../../../scene/materials/registry.js';
import { drawingOf, svgImage } from '../../../view/images/svg.js';
import { putTogether } from '../scene-copy.js';
import { fromBase64 } from './bytes.js';
import { setStage } from './stage.js';
import type { StageOptions } from './stage.js';

export interface ImageNote {
  name: string;
  /** The same for the same bytes. */
  hash: string;
  width: number;
  height: number;
  /** The file, in Base64, if it is an SVG. */
  svg?: string;
}

/** The bytes of the last scene's images, since the next scene tends to use the same. */
let held = new Map<string, Uint8Array>();

/** Makes room for a scene's images, and gives the hashes of those that must still be sent. */
export function announceImages(_: unknown, images: ImageNote[]): string[] {
  const before = held;
  held = new Map();
  for (const { hash, width, height } of images) {
    held.set(hash, before.get(hash) ?? new Uint8Array(4 * width * height));
  }
  return [...held.keys()].filter((hash) => !before.has(hash));
}

export async function receiveBytes(
  _: unknown,
  slices: { hash: string; offset: number; base64: string }[],
): Promise<void> {
  for (const { hash, offset, base64 } of slices) {
    held.get(hash)!.set(await fromBase64(base64), offset);
  }
}

export interface SceneRequest {
  /** Its parts, but for the images. */
  json: string;
  images: ImageNote[];
  /** The materials that the program in Node has defined. */
  defined: [name: string, options: MaterialOptions][];
  options: StageOptions;
}

export async function openScene(
  _: unknown,
  { json, images, defined, options }: SceneRequest,
): Promise<void> {
  for (const material of defined) defineMaterial(...material);
  const byName = new Map<string, Pixels>();
  for (const { name, hash, width, height, svg } of images) {
    const pixels = { width, height, data: held.get(hash)! };
    if (svg) drawings.set(pixels, drawingOf(await svgImage(new Blob([await fromBase64(svg)]))));
    byName.set(name, pixels);
  }
  setStage(putTogether({ ...JSON.parse(json), images: byName }), options);
}
