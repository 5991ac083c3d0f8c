import { checkBoolean, checkChoice, checkNumber, checkPositive } from '../math/checks.js';
import { FieldError } from '../math/checks.js';
import { checkKeys } from '../math/keys.js';
import { include } from '../math/shapes.js';
import type { Edges, Rect } from '../math/shapes.js';
import { IsoCamera } from '../render/index.js';
import type { IsoWorld } from '../render/index.js';
import type { Scene } from '../scene/scene.js';
import type { Attachment } from './attachment.js';
import type { Output } from './canvas/output.js';

export interface BlobOptions {
  /** Pixels of the picture to one CSS pixel. Default the canvas's. */
  scale?: number;
  /** It shows all of the scene at zoom 1, and not what is in view. Default false. */
  fit?: boolean;
  /** CSS pixels that are added on each side. Default 0. */
  padding?: number;
  /** Default `image/png`. */
  type?: 'image/png' | 'image/jpeg' | 'image/webp';
  /** From 0 to 1, for the types that have one. */
  quality?: number;
}

/** What a picture needs of a view. */
interface Pictured {
  readonly canvas: HTMLCanvasElement;
  readonly scene: Scene;
  readonly world: IsoWorld;
  readonly camera: IsoCamera;
  readonly output: Output | null;
  render(): void;
}

/** Antialiased, any WebGL2 can draw this much at once. */
const PART_SIDE = 960;
/** Browsers make no larger canvas. */
const [LONGEST_SIDE, MOST_PIXELS] = [2 ** 15 - 1, 2 ** 28];

/** @internal */
export function checkBlobOptions(options: BlobOptions): BlobOptions {
  checkKeys(options, ['scale', 'fit', 'padding', 'type', 'quality']);
  const { scale = 1, fit = false, padding = 0, type = 'image/png', quality = 1 } = options;
  checkPositive('scale', scale);
  checkBoolean('fit', fit);
  checkNumber('padding', padding, 0);
  checkChoice('type', type, ['image/png', 'image/jpeg', 'image/webp']);
  checkNumber('quality', quality, 0, 1);
  return { ...options };
}

/** @internal */
export function pictureOf(
  view: Pictured,
  attachments: readonly Attachment[],
  options: BlobOptions,
): Promise<Blob> {
  const { fit, padding = 0, type, quality } = options;
  const { scene, camera } = view;
  const { scale = view.canvas.width / camera.width } = options;
  const zoom = fit ? 1 : camera.zoom;
  const insets = attachments.flatMap((one) => one.insets?.(zoom) ?? []);
  const inner = (fit && around(scene.bounds(camera.turn), insets)) || camera.getView();
  const shown = padded(inner, padding / zoom);
  const [width, height] = [shown.width, shown.height].map((side) =>
    Math.max(1, Math.round(side * zoom * scale)),
  );
  if (Math.max(width, height) > LONGEST_SIDE || width * height > MOST_PIXELS) {
    throw new FieldError('scale', `a browser cannot make a picture of ${width}×${height} pixels`);
  }
  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  // It has no alpha, and would be black.
  context.fillStyle = type === 'image/jpeg' ? '#fff' : '#0000';
  context.fillRect(0, 0, width, height);
  drawScene(view, context, shown, zoom * scale);
  context.setTransform(scale, 0, 0, scale, -shown.x * zoom * scale, -shown.y * zoom * scale);
  for (const inset of insets) inset.paint(context);
  return context.canvas.convertToBlob({ type, quality });
}

function padded({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

function around(bounds: Rect | null, insets: readonly Edges[]): Rect | null {
  if (bounds === null) return null;
  const { x, y, width, height } = bounds;
  const edges = { left: x, top: y, right: x + width, bottom: y + height };
  for (const inset of insets) include(edges, inset);
  const [left, top] = [Math.floor(edges.left), Math.floor(edges.top)];
  return {
    x: left,
    y: top,
    width: Math.ceil(edges.right) - left,
    height: Math.ceil(edges.bottom) - top,
  };
}

/** In parts, on the view's own canvas, which has its picture back before the page can show it. */
function drawScene(
  view: Pictured,
  context: OffscreenCanvasRenderingContext2D,
  shown: Rect,
  zoom: number,
): void {
  const { output, world, canvas } = view;
  if (!output?.renderer) throw new Error('the view has no WebGL context to draw with');
  const { width, height } = context.canvas;
  // Passes would leave seams between parts.
  const side = world.passChain ? output.maxSide : PART_SIDE;
  if (world.passChain && Math.max(width, height) > side) {
    throw new FieldError('scale', `with passes, a picture has at most ${side} pixels a side`);
  }
  const [across, down] = [Math.min(width, side), Math.min(height, side)];
  const camera = new IsoCamera(view.scene.projection, { turn: view.camera.turn });
  world.parallaxCenter = { x: shown.x + shown.width / 2, y: shown.y + shown.height / 2 };
  try {
    for (let top = 0; top < height; top += down) {
      for (let left = 0; left < width; left += across) {
        const corner = { x: shown.x + left / zoom, y: shown.y + top / zoom };
        camera.setView({ ...corner, width: across / zoom, height: down / zoom }, zoom);
        output.begin(output.renderer, across, down);
        world.renderAlone(output.renderer, camera);
        output.end();
        context.drawImage(canvas, left, top);
      }
    }
  } finally {
    world.parallaxCenter = null;
    view.render();
  }
}
