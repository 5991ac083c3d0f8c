import type { FrameOptions, ImageOptions } from '../../scene/art/art-fields.js';
import type { Frame } from '../../scene/art/frame.js';
import type { Pixels, Stamp } from '../../scene/art/stamp.js';
import { checkScene } from '../../scene/checks.js';
import type { Scene } from '../../scene/scene.js';

export interface ArtList {
  /** The paths of its atlases. */
  atlases: string[];
  /** What can be shown: sets of views, and the animations, frames and images that are no part of another. */
  names: string[];
}

/** One of the pictures that a name stands for. */
export interface ArtFrame {
  name: string;
  /** The quarter turns that show it. In a set of eight views, every other has a half. */
  view: number;
  /** As `setFrame` takes them. */
  options: Readonly<FrameOptions>;
  /** The image that it is cut from. */
  image: { options: Readonly<ImageOptions>; pixels: Pixels };
  /** Its size before trimming, in the image's pixels. */
  width: number;
  height: number;
  /** A copy of what it draws, upright and trimmed. `null` if that is nothing. */
  copy(): Pixels | null;
}

/** The art that a scene holds, as for a palette. */
export function listArt(scene: Scene): ArtList {
  const { art } = checkScene(scene);
  const parts = new Set<string>();
  const namedWhole = (whole: string, names: readonly string[]): void => {
    for (const name of names) if (name !== whole) parts.add(name);
  };
  for (const [name, views] of art.views) namedWhole(name, views);
  for (const [name, { frames }] of art.animations) namedWhole(name, frames);
  const images = [...art.images.keys()].filter(
    (name) => art.isUnused(name) && !art.transientImages.has(name),
  );
  const names = new Set([
    ...art.views.keys(),
    ...art.animations.keys(),
    ...art.frames.keys(),
    ...images,
  ]);
  return { atlases: [...art.atlases], names: [...names].filter((name) => !parts.has(name)) };
}

/** Each frame of each view of some art, as far as they have loaded. */
export function framesOfArt(scene: Scene, name: string): ArtFrame[] {
  const { art } = checkScene(scene);
  if (!art.has(name)) return [];
  const ref = art.lookUp(name);
  return (ref.views ?? [ref]).flatMap((shown, index, { length }) => {
    const view = length === 8 ? index / 2 : index;
    const steps = Array.from({ length: shown.stepCount }, (_, step) => shown.stepOf(step));
    return steps.flatMap((step) => (step.frame ? describe(step.name, view, step.frame) : []));
  });
}

function describe(name: string, view: number, frame: Frame): ArtFrame[] {
  const { options, image, width, height } = frame;
  if (!image.pixels) return [];
  const copy = (): Pixels | null => frame.stamp && copyOf(frame.stamp);
  const source = { options: image.options, pixels: image.pixels };
  return [{ name, view, options, image: source, width, height, copy }];
}

function copyOf({ pixels, x, y, width, height }: Stamp): Pixels {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let row = 0; row < height; row++) {
    const from = 4 * ((y + row) * pixels.width + x);
    data.set(pixels.data.subarray(from, from + 4 * width), 4 * row * width);
  }
  return { width, height, data };
}
