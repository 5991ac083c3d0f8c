import { show } from '../../math/checks.js';
import type { Scene } from '../../scene/scene.js';

/** Says it once, in `scene.warnings` and on the console: a save has no other way to be heard. */
function warn({ notes }: Scene, warning: string): void {
  if (notes.includes(warning)) return;
  notes.push(warning);
  console.warn(`dimetric: ${warning}`);
}

/** A canvas has no file, so each save holds all its pixels, which soon fills a browser's storage. */
export function warnOfCanvases(scene: Scene): void {
  const embedded = [...scene.art.images.values()].filter(
    ({ fromCanvas, options }) => fromCanvas && options.src === undefined,
  );
  if (embedded.length === 0) return;
  const bytes = embedded.reduce((sum, { pixels }) => sum + (pixels?.data.length ?? 0), 0);
  const more = embedded.length > 1 ? ` and ${embedded.length - 1} more` : '';
  warn(
    scene,
    `images: a save embeds ${Math.ceil(bytes / 750)} kB of pixels, from the canvas ` +
      `${show(embedded[0].name)}${more}; give setImage a src, or save with embedImages to accept it`,
  );
}
