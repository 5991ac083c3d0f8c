import { checkBoolean, checkPositive } from '../math/checks.js';
import { checkSpelling } from '../math/keys.js';
import { checkPoint } from '../math/points.js';
import type { PointLike } from '../math/points.js';
import type { Turn } from '../math/turn.js';
import type { Files } from '../formats/files.js';
import type { IsoWorldOptions, PostPass } from '../render/index.js';
import type { Scene } from '../scene/scene.js';
import type { CameraLimits, GridPoint } from './camera/camera-rig.js';
import { checkControls } from './input/controls.js';
import type { ControlOptions } from './input/controls.js';
import type { LoadOptions } from './load-scene.js';

export interface IsoViewOptions extends IsoWorldOptions, CameraLimits {
  /** Default an empty one. Art that it names and lacks is fetched. */
  scene?: Scene;
  /** A scene file or a Tiled map to load. */
  src?: string | URL;
  /** The zoom at which a scene is first shown. By default it is fitted. */
  zoom?: number;
  /** The grid point at which a scene is first shown. Default the middle of the map. */
  center?: GridPoint;
  /** Clockwise quarter turns of the view. Default 0. */
  turn?: Turn;
  /** Default true. */
  controls?: ControlOptions;
  /** Its accessible name, unless the canvas has one. Default "Isometric map". */
  label?: string;
  /** The picture moves only by whole device pixels, which is sharp and fast. Default true. */
  snap?: boolean;
  /** Smooths every edge, at four times the fill. By default the scene says. */
  antialias?: boolean | null;
  /** three.js post-processing passes, which run over each frame. */
  passes?: readonly PostPass[];
  /** Buffer pixels to a CSS pixel. By default it follows the display. */
  pixelRatio?: number;
  /** It has no loop of its own: you call `step` and `render`. Default false. */
  manual?: boolean;
  /** It shares one WebGL context with other such views, at the cost of a copy. Default true from a page's eighth view on. */
  shared?: boolean;
  /** Reads files in place of `fetch`. */
  files?: Files;
}

/** As `IsoViewOptions`, with a `center` in either form. @inline */
export type LooseViewOptions = Omit<IsoViewOptions, 'center'> & { center?: PointLike };

const KEYS = [
  'scene',
  'src',
  'zoom',
  'center',
  'turn',
  'controls',
  'label',
  'snap',
  'antialias',
  'passes',
  'pixelRatio',
  'manual',
  'shared',
  'files',
];

/** @internal The world and the rig check their own. */
export function checkViewOptions(options: LooseViewOptions): IsoViewOptions {
  checkSpelling(options, KEYS);
  const { pixelRatio, zoom, controls = true, center } = options;
  if (pixelRatio !== undefined) checkPositive('pixelRatio', pixelRatio);
  if (zoom !== undefined) checkPositive('zoom', zoom);
  checkBoolean('antialias', options.antialias ?? false);
  checkControls(controls);
  return { ...options, center: center && checkPoint('center', center) };
}

export interface ViewLoadOptions extends LoadOptions {
  /** The camera stays where it is. Default false. */
  keepCamera?: boolean;
}
