import { ART, DRAWN } from '../scene/changes/change-log.js';
import type { Rect } from '../math/shapes.js';
import type { Scene } from '../scene/scene.js';
import { offsetIn } from './canvas/offset.js';
import type { IsoView } from './iso-view.js';
import { groundOf, paintOverview } from './overview.js';

/** While a scene keeps changing, its overview is painted again at most this often, in milliseconds. */
const REPAINT_PAUSE = 500;
/** It is then painted out of sight, for so many milliseconds at a time, about once a frame. */
const [SLICE, SLICE_PAUSE] = [1.5, 16];

/** A view's whole map, small, with the viewport's rectangle. A press moves the camera there. */
export class Minimap {
  readonly canvas: HTMLCanvasElement;
  private readonly view: IsoView;
  private readonly context: CanvasRenderingContext2D;
  private readonly life = new AbortController();
  private readonly stopWatching: () => void;
  private readonly viewport: Rect = { x: 0, y: 0, width: 0, height: 0 };
  /** The screen rectangle that the whole canvas shows. */
  private shown: Rect = { x: 0, y: 0, width: 1, height: 1 };
  private overview: ImageData | null = null;
  private painted: { scene: Scene; turn: number; changes: number } | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** It is drawn at the canvas's own `width` and `height`. */
  constructor(canvas: HTMLCanvasElement, view: IsoView) {
    const context = canvas.getContext('2d');
    if (context === null) throw new Error('A minimap needs a canvas of its own.');
    this.canvas = canvas;
    this.view = view;
    this.context = context;
    const { signal } = this.life;
    canvas.addEventListener('pointerdown', this.onPointer, { signal });
    canvas.addEventListener('pointermove', this.onPointer, { signal });
    this.stopWatching = view.on('render', () => this.draw());
    this.draw();
  }

  dispose(): void {
    this.life.abort();
    this.stopWatching();
    clearTimeout(this.timer);
  }

  private draw(): void {
    const { canvas, context, overview, painted } = this;
    const { scene, camera } = this.view;
    const resized = overview?.width !== canvas.width || overview.height !== canvas.height;
    if (canvas.width === 0 || canvas.height === 0) return;
    if (resized || painted?.scene !== scene || painted.turn !== camera.turn) {
      this.paint(this.painting(), Infinity);
    } else if (painted.changes !== mapChangesOf(scene)) {
      this.timer ??= setTimeout(() => this.paint(this.painting(), SLICE), REPAINT_PAUSE);
    }
    context.putImageData(this.overview as ImageData, 0, 0);
    const { x, y, width, height } = camera.getView(this.viewport);
    const scale = canvas.width / this.shown.width;
    const left = Math.round((x - this.shown.x) * scale);
    const top = Math.round((y - this.shown.y) * scale);
    context.lineWidth = 2;
    context.strokeStyle = '#ffffff';
    context.strokeRect(left, top, Math.round(width * scale), Math.round(height * scale));
  }

  /** Goes on for some milliseconds, and later again until it is done. */
  private paint(painting: Generator<void, void>, budget: number): void {
    const deadline = performance.now() + budget;
    clearTimeout(this.timer);
    this.timer = undefined;
    while (!painting.next().done) {
      if (performance.now() < deadline) continue;
      this.timer = setTimeout(() => this.paint(painting, budget), SLICE_PAUSE);
      return;
    }
    if (budget !== Infinity) this.draw();
  }

  private *painting(): Generator<void, void> {
    const { scene, rig, turn } = this.view;
    const { width, height } = this.canvas;
    const measured = scene.changes.hasStream ? groundOf(scene, turn) : rig.bounds.refresh();
    const map = measured ?? { x: 0, y: 0, width: 1, height: 1 };
    const perPixel = Math.max(map.width / width, map.height / height);
    const painted = { scene, turn, changes: mapChangesOf(scene) };
    const shown = {
      x: map.x + (map.width - width * perPixel) / 2,
      y: map.y + (map.height - height * perPixel) / 2,
      width: width * perPixel,
      height: height * perPixel,
    };
    const overview = new ImageData(width || 1, height || 1);
    yield;
    yield* paintOverview(scene, turn, shown, overview);
    Object.assign(this, { shown, overview, painted });
  }

  private readonly onPointer = (event: PointerEvent): void => {
    if (event.buttons !== 1) return;
    const { canvas, shown, view } = this;
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    const offset = offsetIn(canvas, event);
    const x = shown.x + (offset.x / canvas.clientWidth) * shown.width;
    const y = shown.y + (offset.y / canvas.clientHeight) * shown.height;
    view.rig.centerOn(view.scene.projection.toGrid({ x, y }, 0, undefined, view.turn));
  };
}

/** Rises when the terrain or a layer changes, but not when an entity moves. */
function mapChangesOf({ changes }: Scene): number {
  return changes.endOf(DRAWN | ART);
}
