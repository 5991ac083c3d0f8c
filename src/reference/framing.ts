import {
  checkBoolean,
  checkChoice,
  checkNumber,
  checkPositive,
  FieldError,
} from '../math/checks.js';
import { parseColor } from '../math/color.js';
import { checkSpelling } from '../math/keys.js';
import type { Rect } from '../math/shapes.js';
import { checkTurn } from '../math/turn.js';
import type { Turn } from '../math/turn.js';
import type { SamplingOptions } from '../geometry/surface/sampling.js';
import type { Scene } from '../scene/scene.js';

/** 16,384², which is 1 GiB of RGBA. */
const MAX_PIXELS = 2 ** 28;
/** 10 × 0.7 must not round up to 8 pixels. */
const SIZE_NOISE = 1e-6;

export interface ReferenceOptions extends SamplingOptions {
  /** A rectangle of screen space. Default all that is drawn. */
  view?: Rect;
  /** Clockwise quarter turns of the view. Default 0. */
  turn?: Turn;
  /** Pixels for one art pixel. Default 1. */
  zoom?: number;
  /** A colour, or `transparent`. Default the scene's. */
  background?: string | null;
  /** Each pixel is the mean of four samples. Default the scene's. */
  antialias?: boolean;
  /** Shifts layers with parallax as a camera on the view's centre would. Default false. */
  parallax?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** What a picture shows, and its size in pixels. */
export interface Framing {
  view: Rect;
  zoom: number;
  width: number;
  height: number;
}

export function framingOf(scene: Scene, options: ReferenceOptions): Framing {
  checkSpelling(options, [
    'view',
    'turn',
    'zoom',
    'background',
    'antialias',
    'filter',
    'detail',
    'parallax',
    'onProgress',
  ]);
  checkBoolean('antialias', options.antialias ?? false);
  checkChoice('filter', options.filter ?? 'nearest', ['nearest', 'linear']);
  checkChoice('detail', options.detail ?? 'auto', ['auto', 'full']);
  const zoom = checkNumber('zoom', options.zoom ?? 1, 1e-4, 1e4);
  const turn = checkTurn('turn', options.turn ?? 0);
  const asked = options.view ?? scene.bounds(turn) ?? { x: 0, y: 0, width: 1, height: 1 };
  const x = checkNumber('view.x', asked.x);
  const y = checkNumber('view.y', asked.y);
  const width = Math.max(
    1,
    Math.ceil(checkPositive('view.width', asked.width) * zoom - SIZE_NOISE),
  );
  const height = Math.max(
    1,
    Math.ceil(checkPositive('view.height', asked.height) * zoom - SIZE_NOISE),
  );
  if (width * height > MAX_PIXELS) {
    throw new FieldError(
      'view',
      `the picture would be ${width}×${height}; the limit is ${MAX_PIXELS} pixels`,
    );
  }
  return { view: { x, y, width: asked.width, height: asked.height }, zoom, width, height };
}

/** As 0xRRGGBBAA. */
export function backgroundOf(
  scene: Scene,
  { background = scene.background }: ReferenceOptions,
): number {
  return parseColor(background ?? 'transparent', 'background');
}
