import { formatColor } from '../../math/color.js';
import type { Rect } from '../../math/shapes.js';
import type { Pixels } from '../../scene/art/stamp.js';

export type { Pixels };

/** A rendered image, with the part of screen space that it shows. */
export interface Picture extends Pixels {
  view: Rect;
  zoom: number;
}

/** The red, green, blue and alpha bytes of a pixel, counted from the picture's top left. */
export function pixelAt(picture: Pixels, x: number, y: number): [number, number, number, number] {
  const { width, height, data } = picture;
  if (!(x >= 0 && x < width && y >= 0 && y < height)) {
    throw new RangeError(`pixel (${x}, ${y}) is outside the ${width}×${height} picture`);
  }
  const i = 4 * (Math.floor(y) * width + Math.floor(x));
  return [data[i], data[i + 1], data[i + 2], data[i + 3]];
}

/** The colour at a point of screen space, as `#rrggbb`, or `#rrggbbaa` unless it is opaque. */
export function colorAt(picture: Picture, screenX: number, screenY: number): string {
  const { view, zoom } = picture;
  const rgba = pixelAt(picture, (screenX - view.x) * zoom, (screenY - view.y) * zoom);
  return formatColor(Buffer.from(rgba).readUInt32BE());
}
