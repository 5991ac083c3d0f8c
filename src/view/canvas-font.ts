import { checkName, unexpected } from '../math/checks.js';
import { formatColor } from '../math/color.js';
import type { Font } from '../effects/captions/font.js';
import type { IsoView } from './iso-view.js';

/** Texels to an art pixel. Past this, letters are enlarged like any art. */
const MAX_DENSITY = 16;

/**
 * A CSS font, such as `bold 12px Georgia`, whose size is in art pixels. Its texts are drawn again
 * for each zoom of the view, with one texel to a pixel of the screen.
 */
export function canvasFont(view: IsoView, css: string): Font {
  const context = document.createElement('canvas').getContext('2d', { willReadFrequently: true })!;
  // A canvas ignores what it cannot parse.
  if (!CSS.supports('font', checkName('css', css))) {
    throw unexpected('css', 'a font with its size, such as "12px serif"', css);
  }
  return {
    get density() {
      const { zoom, width } = view.camera;
      return Math.min(MAX_DENSITY, Math.max(1, (zoom * view.canvas.width) / width));
    },
    draw(lines, { color, outline }) {
      const { density } = this;
      const { canvas } = context;
      context.font = css;
      const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } =
        context.measureText('');
      // Slanted letters and the outline reach past the measure.
      const margin = 1 + ascent / 4;
      const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 2 * margin;
      canvas.width = Math.ceil(width * density);
      canvas.height = Math.ceil((lines.length * (ascent + descent) + 2) * density);
      Object.assign(context, { font: css, textAlign: 'center', lineJoin: 'round', lineWidth: 2 });
      context.fillStyle = formatColor(color);
      context.strokeStyle = formatColor(outline);
      context.scale(density, density);
      for (const [i, line] of lines.entries()) {
        const baseline = 1 + ascent + i * (ascent + descent);
        context.strokeText(line, width / 2, baseline);
        context.fillText(line, width / 2, baseline);
      }
      return context.getImageData(0, 0, canvas.width, canvas.height);
    },
  };
}
