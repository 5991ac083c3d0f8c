import { noise } from '../random.js';

export interface AtlasFrame {
  name: string;
  /** Its place in the list of all frames, by which typed arrays can name it. */
  index: number;
  x: number;
  y: number;
  width: number;
  height: number;
  /** The point that lands on the feet. */
  anchorX: number;
  anchorY: number;
}

export const TILE_WIDTH = 64;
export const TILE_HEIGHT = 32;
const ATLAS_SIZE = 512;

export const FRAMES: AtlasFrame[] = [];

function row(name: string, y: number, count: number, size: number[], feet: number): AtlasFrame[] {
  const [width, height] = size;
  return Array.from({ length: count }, (_, i) => {
    const place = { x: i * width, y, width, height };
    const anchor = { anchorX: width / 2, anchorY: feet };
    const frame = { name: `${name}${i}`, index: FRAMES.length, ...place, ...anchor };
    FRAMES.push(frame);
    return frame;
  });
}

export const GROUND = row('ground', 0, 8, [TILE_WIDTH, TILE_HEIGHT], 16);
export const PROPS = row('prop', 40, 4, [64, 96], 80);
export const ACTORS = row('actor', 144, 4, [32, 48], 42);
export const SOFT_ACTORS = row('soft', 200, 4, [32, 48], 42);
/** The two sides of a step of one level, for the engines that have no terrain. */
export const [CLIFF] = row('cliff', 256, 1, [TILE_WIDTH, TILE_HEIGHT], 0);
/** The soft actors in white, for the engines that have no flash. */
export const FLASHED_ACTORS = row('flashed', 296, 4, [32, 48], 42);
export const [SPARK] = row('spark', 352, 1, [2, 2], 1);

/** Red, green, blue and alpha at the centre of a texel of the `kind`th frame of a row. */
type Painter = (x: number, y: number, kind: number) => number[];

const CLEAR = [0, 0, 0, 0];
export const COATS = [
  [210, 60, 60],
  [60, 100, 220],
  [230, 190, 60],
  [170, 80, 200],
];

/** About how many pixels a point lies inside an ellipse. */
function inside(dx: number, dy: number, radiusX: number, radiusY: number): number {
  return (1 - Math.hypot(dx / radiusX, dy / radiusY)) * Math.min(radiusX, radiusY);
}

const ground: Painter = (x, y, kind) => {
  if (Math.abs(x - 32) / 32 + Math.abs(y - 16) / 16 > 1) return CLEAR;
  const grain = 12 * noise(2 * x + 128 * kind, 2 * y);
  return [60 + 12 * kind + grain, 150 - 6 * kind + grain, 60 + grain, 255];
};

const cliff: Painter = (x, y) => {
  const below = y - (16 - Math.abs(x - 32) / 2);
  const shade = x < 32 ? 13 / 16 : 5 / 8;
  return below > 0 && below < 16 ? [140 * shade, 148 * shade, 132 * shade, 255] : CLEAR;
};

const prop: Painter = (x, y, kind) => {
  if (inside(x - 32, y - 34, 30 - 2 * kind, 33) > 0) return [20 + 8 * kind, 110 - y, 40, 255];
  return Math.abs(x - 32) < 5 && y > 60 && y < 83 ? [100, 70, 40, 255] : CLEAR;
};

function figure(x: number, y: number, kind: number): { color: number[]; depth: number } {
  const head = inside(x - 16, y - 8, 7, 7);
  const body = inside(x - 16, y - 28, 11, 15);
  return { color: head > body ? [240, 200, 170] : COATS[kind], depth: Math.max(head, body) };
}

const actor: Painter = (x, y, kind) => {
  const { color, depth } = figure(x, y, kind);
  return depth > 0 ? [...color, 255] : CLEAR;
};

const softActor: Painter = (x, y, kind) => {
  const clamp = (value: number): number => Math.min(1, Math.max(0, value));
  const { color, depth } = figure(x, y, kind);
  const cover = clamp(depth / 1.5 + 0.5);
  const alpha = cover + (1 - cover) * 0.4 * clamp(inside(x - 16, y - 42, 15, 6) / 3);
  return alpha > 0 ? [...color.map((channel) => (channel * cover) / alpha), 255 * alpha] : CLEAR;
};

const flashedActor: Painter = (x, y, kind) => [255, 255, 255, softActor(x, y, kind)[3]];

const spark: Painter = () => [255, 255, 255, 255];

/** The one atlas that every engine draws from. */
export function paintAtlas(): HTMLCanvasElement {
  const image = new ImageData(ATLAS_SIZE, ATLAS_SIZE);
  const rows = [
    [GROUND, ground],
    [[CLIFF], cliff],
    [PROPS, prop],
    [ACTORS, actor],
    [SOFT_ACTORS, softActor],
    [FLASHED_ACTORS, flashedActor],
    [[SPARK], spark],
  ] as const;
  for (const [frames, paint] of rows) {
    for (const [kind, frame] of frames.entries()) {
      for (let y = 0; y < frame.height; y++) {
        for (let x = 0; x < frame.width; x++) {
          const offset = 4 * ((frame.y + y) * ATLAS_SIZE + frame.x + x);
          image.data.set(paint(x + 0.5, y + 0.5, kind), offset);
        }
      }
    }
  }
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = ATLAS_SIZE;
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
  return canvas;
}
