import type { Rect } from '../math/shapes.js';
import type { Scene } from '../scene/scene.js';
import { downsample } from './downsample.js';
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
  const { zoom, width, height } = framing;
  const isAntialiased = options.antialias ?? scene.antialias;
  const samples = { ...framing, zoom: 2 * zoom, width: 2 * width, height: 2 * height };
  const scan = new Scan(scene, isAntialiased ? samples : framing, options, isAntialiased);
  const stack = new Stack(scan, null);
  const data = new Uint8Array(4 * width * height);
  const rows = [0, 1].map(() => new Uint8Array(isAntialiased ? 8 * width : 0));
  scan.forEachBlock(() => {
    for (let y = scan.top; y < scan.bottom; y++) {
      scan.castRow(y);
      if (!isAntialiased) stack.paintRow(background, data, 4 * y * width);
      else {
        stack.paintRow(background, rows[y & 1], 0);
        const row = data.subarray(4 * (y >> 1) * width);
        if (y & 1) downsample(rows, scan.left / 2, scan.right / 2, row);
      }
    }
  }, options);
  return { ...framing, data };
}
