import { parseColor } from '../../math/color.js';

/** The bytes of a background's colour, premultiplied, as a canvas that is cleared to it holds them. */
export function backdropOf(background: string | null): number[] {
  const rgba = parseColor(background ?? 'transparent');
  const alpha = rgba & 255;
  return [
    ...[24, 16, 8].map((shift) => Math.round((((rgba >>> shift) & 255) * alpha) / 255)),
    alpha,
  ];
}
