import { compareModes, modesOf, type Comparison } from '../../reference/compare/compare-modes.js';
import { writeFilesAtomically } from './files.js';
import { svgFiles } from './headless.js';
import type { Picture } from './picture.js';
import {
  prepare,
  render,
  type RenderMode,
  type RenderOptions,
  type SceneSource,
} from './render.js';
import { reportPage } from './report.js';

export interface CompareOptions extends Omit<RenderOptions, 'antialias' | 'materials'> {
  /** The mode to compare `mode` with. Default `tuple`. */
  against?: RenderMode;
  /** Where to write an HTML page with both pictures, the difference and the pairs. */
  report?: string;
}

/**
 * Draws a scene in two modes, and finds the pixels that differ, the pairs of things at fault and why.
 * Against `reference`, the rounding of 8-bit blending is no difference; solid pixels are exact.
 */
export async function compare(
  source: SceneSource,
  options: CompareOptions = {},
): Promise<Comparison> {
  const { mode, against } = modesOf(options);
  const { scene, view, zoom } = await prepare(source, options);
  const { turn, filter, detail } = options;
  // Each pixel is traced to what its one ray meets, here in Node, where no SVG can be drawn again, and no text.
  scene.antialias = false;
  for (const text of scene.texts.values()) text.remove();
  for (const { name, pixels } of scene.art.images.values()) {
    if (pixels && svgFiles.has(pixels)) scene.art.adopt(name, { ...pixels });
  }
  const shared = { view, turn, zoom, filter, detail };
  const progressOf = (stage: number) => (done: number, total: number) =>
    options.onProgress?.(stage * total + done, 3 * total);
  // The reference is painted while it is compared, from the same rays.
  const draw = async (drawn: RenderMode, stage: number): Promise<Picture | undefined> =>
    drawn === 'reference'
      ? undefined
      : render(scene, { ...shared, mode: drawn, materials: false, onProgress: progressOf(stage) });

  const pictures = { mode: await draw(mode, 0), against: await draw(against, 1) };
  const comparison = compareModes(scene, {
    ...shared,
    mode,
    against,
    pictures,
    onProgress: progressOf(2),
  });
  if (options.report !== undefined) {
    const title = scene.file.split('/').at(-1) || 'Scene';
    await writeFilesAtomically({ [options.report]: await reportPage(comparison, title) });
  }
  return comparison;
}
