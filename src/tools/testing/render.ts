import { checkChoice } from '../../math/checks.js';
import { checkSpelling } from '../../math/keys.js';
import type { Rect } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import { framingOf, type Framing } from '../../reference/framing.js';
import { renderReference } from '../../reference/render-reference.js';
import { DRAW_MODES, type DrawMode } from '../../geometry/order/draw-mode.js';
import type { SamplingOptions } from '../../geometry/surface/sampling.js';
import { Scene } from '../../scene/scene.js';
import { parseScene } from '../../formats/scene-file/parse-scene.js';
import { readDeflated, svgFiles, withScene, type Call } from './headless.js';
import { withAtlasDefaults } from '../../formats/atlas-defaults.js';
import { loadArt, loadScene, localFiles } from './load.js';
import type { Picture } from './picture.js';
import { putTogether, takeApart } from './scene-copy.js';

/** A scene, the path of a scene file or a Tiled map, or the parsed JSON of a scene file. */
export type SceneSource = Scene | string | URL | { version: number; [key: string]: unknown };

/** A GPU draw mode, or the exact picture on the CPU. */
export type RenderMode = DrawMode | 'reference';

export const RENDER_MODES: readonly RenderMode[] = [...DRAW_MODES, 'reference'];

export interface RenderOptions extends SamplingOptions {
  /** Default `zbuffer`. */
  mode?: RenderMode;
  /** The rectangle of screen space to show. By default the picture fits all that is drawn. */
  view?: Rect;
  /** Clockwise quarter turns of the view. Default 0. */
  turn?: Turn;
  /** Pixels of the picture to one art pixel. Default 1. */
  zoom?: number;
  /** A colour or `transparent`, in place of the scene's own. */
  background?: string;
  /** Smooths every edge. Default the scene's. */
  antialias?: boolean;
  /** With false, art is drawn without its materials, as `reference` always draws it. Default true. */
  materials?: boolean;
  /** The moment at which animations are shown, in seconds. Default the scene's `time`. */
  time?: number;
  /** Called after each part of the picture is drawn. */
  onProgress?: (done: number, total: number) => void;
}

/** A loaded scene that is ours to change, and the picture that is wanted of it. */
export interface Prepared extends Framing {
  scene: Scene;
}

/** Any WebGL2 can draw this much at once. */
const PART_SIDE = 2048;

async function ownScene(source: SceneSource): Promise<Scene> {
  if (typeof source === 'string' || source instanceof URL) return loadScene(source);
  const scene =
    source instanceof Scene
      ? putTogether(takeApart(source), source.file || undefined)
      : parseScene((await withAtlasDefaults(source, '', localFiles))[0]);
  await loadArt(scene);
  return scene;
}

export async function prepare(source: SceneSource, options: RenderOptions = {}): Promise<Prepared> {
  checkSpelling(options, ['mode', 'against', 'report', 'time', 'materials']);
  const scene = await ownScene(source);
  if (options.background !== undefined) scene.background = options.background;
  if (options.antialias !== undefined) scene.antialias = options.antialias;
  if (options.time !== undefined) scene.time = options.time;
  return { scene, ...framingOf(scene, options) };
}

/** Parts of one size, so that the canvas is not resized between them. The last may overhang. */
function partSide(side: number, { antialias }: Scene): number {
  return Math.ceil(side / Math.ceil(side / (antialias ? PART_SIDE / 2 : PART_SIDE)));
}

/**
 * Draws a scene as it is at the time of the call, with the real renderer in headless Chromium, or
 * on the CPU in the `reference` mode. The scene is not changed.
 */
export async function render(source: SceneSource, options: RenderOptions = {}): Promise<Picture> {
  const mode = checkChoice('mode', options.mode ?? 'zbuffer', RENDER_MODES);
  const { scene, view, zoom, width, height } = await prepare(source, options);
  // Only the browser can draw an SVG again, or letters.
  const hasSvg = [...scene.art.images.values()].some(
    ({ pixels }) => pixels && svgFiles.has(pixels),
  );
  if (mode === 'reference' && !hasSvg && scene.texts.size === 0)
    return renderReference(scene, { ...options, view });

  const data = new Uint8Array(4 * width * height);
  const part = {
    mode,
    turn: options.turn ?? 0,
    zoom,
    width: partSide(width, scene),
    height: partSide(height, scene),
  };
  const across = Math.ceil(width / part.width);
  const total = across * Math.ceil(height / part.height);
  const drawParts = async (call: Call): Promise<string[]> => {
    for (let i = 0; i < total; i++) {
      const left = (i % across) * part.width;
      const top = Math.floor(i / across) * part.height;
      const corner = { x: view.x + left / zoom, y: view.y + top / zoom };
      const shown = { ...corner, width: part.width / zoom, height: part.height / zoom };
      const rows = readDeflated(await call('drawPart', { ...part, view: shown }));
      const rowBytes = 4 * Math.min(part.width, width - left);
      for (let y = 0; y < Math.min(part.height, height - top); y++) {
        const from = 4 * part.width * (mode === 'reference' ? y : part.height - 1 - y);
        rows.copy(data, 4 * ((top + y) * width + left), from, from + rowBytes);
      }
      options.onProgress?.(i + 1, total);
    }
    return call('faultsOf', undefined);
  };
  const faults = await withScene(scene, drawParts, options);
  if (faults.length > 0) throw new Error(faults.join('\n'));
  return { width, height, data, view, zoom };
}
