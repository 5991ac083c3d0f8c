import type { Rect } from '../math/shapes.js';
import type { Scene } from '../scene/scene.js';
import { backgroundOf, framingOf, type ReferenceOptions } from './framing.js';
import { Scan } from './scan.js';
import { Stack } from './stack.js';

/** Straight RGBA, row by row, with the part of screen space that it shows. */
export interface ReferencePicture {
  width: number;
  height: number;
  data: Uint8Array;
  view: Rect;
  zoom: number;
}

/** The exact picture of a scene, without a GPU: each pixel's surfaces are sorted by depth and blended. */
export function renderReference(scene: Scene, options: ReferenceOptions = {}): ReferencePicture {
  const framing = framingOf(scene, options);
  const background = backgroundOf(scene, options);
  const scan = new Scan(scene, framing);
  const stack = new Stack(scan, null);
  const data = new Uint8Array(4 * framing.width * framing.height);
  scan.forEachBlock(() => {
    for (let y = scan.top; y < scan.bottom; y++) {
      scan.castRow(y);
      stack.paintRow(background, data, 4 * y * framing.width);
    }
  }, options);
  return { ...framing, data };
}
