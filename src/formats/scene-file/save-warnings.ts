import { show } from '../../math/checks.js';
import { checkData } from '../../scene/fields/data.js';
import type { Scene } from '../../scene/scene.js';
import type { Json } from './saved-form.js';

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

/** Why a file cannot hold a value, or `null` if it can. */
export function whyUnwritable(data: unknown): string | null {
  if (typeof data !== 'object' && typeof data !== 'bigint') return null;
  try {
    checkData('it is', JSON.parse(JSON.stringify([data]))[0]);
    return null;
  } catch (error) {
    return (error as Error).message.split('\n')[0];
  }
}

/**
 * `data` may be any value of the program's, and may change after it was given. One that holds
 * itself, or the like, must not cost the whole save.
 */
export function dropUnwritableData(json: Json, scene: Scene): void {
  let firstFault = '';
  const canHold = (place: string, data: unknown): boolean => {
    const reason = whyUnwritable(data);
    if (reason !== null)
      firstFault ||= `${place}: left out of the save, as is all data that is not JSON (${reason})`;
    return reason === null;
  };
  if (!canHold('data', json.data)) delete json.data;
  for (const key of ['tiles', 'layers', 'entities']) {
    for (const [i, thing] of ((json[key] ?? []) as Json[]).entries()) {
      if ('data' in thing && !canHold(`${key}[${i}].data`, thing.data)) delete thing.data;
    }
  }
  const terrain = json.terrain as { data?: [number, number, unknown][] } | undefined;
  if (terrain?.data) {
    terrain.data = terrain.data.filter(([x, y, data]) =>
      canHold(`data of cell (${x}, ${y})`, data),
    );
  }
  if (firstFault) warn(scene, firstFault);
}
