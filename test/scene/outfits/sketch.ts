import { renderReference, Scene, type Pixels, type ReferenceOptions } from 'dimetric/core';
import { image } from '../../reference/compare/scenes.js';

const INKS: Record<string, number[]> = {
  '.': [0, 0, 0, 0],
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
  y: [255, 255, 0, 255],
  w: [255, 255, 255, 255],
  k: [0, 0, 0, 255],
  // Half as bright, and half opaque.
  R: [128, 0, 0, 255],
  B: [0, 0, 128, 255],
  G: [0, 255, 0, 128],
};

/** Pixels from letters, with a space between rows. */
export function sketch(text: string): Pixels {
  const rows = text.split(' ');
  return image(rows[0].length, rows.length, (x, y) => INKS[rows[y][x]]);
}

export function sceneWith(images: Record<string, string>): Scene {
  const scene = new Scene();
  for (const [name, text] of Object.entries(images)) scene.art.setImage(name, sketch(text));
  return scene;
}

/** The letters of what stands on (0, 0, 0), or the bytes of a colour that has none. */
export function lettersOf(scene: Scene, width = 2, height = 1, options?: ReferenceOptions): string {
  const view = { x: -width / 2, y: -height, width, height };
  const { data } = renderReference(scene, { view, ...options });
  const letterAt = (x: number, y: number) => {
    const rgba = data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)).join();
    return Object.keys(INKS).find((letter) => INKS[letter].join() === rgba) ?? `(${rgba})`;
  };
  const rowAt = (y: number) => Array.from({ length: width }, (_, x) => letterAt(x, y)).join('');
  return Array.from({ length: height }, (_, y) => rowAt(y)).join(' ');
}
