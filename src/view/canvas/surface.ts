import type { WebGLRenderer } from 'three';
import { Context } from './context.js';

let sharedCanvas: HTMLCanvasElement | undefined;
let sharers = 0;

/** Gets pictures onto a canvas: with its own WebGL context, or as copies from the shared one. */
export class Surface {
  private readonly canvas: HTMLCanvasElement;
  private readonly context: Context;
  private readonly copy: CanvasRenderingContext2D | null = null;
  private readonly redraw: () => void;

  constructor(canvas: HTMLCanvasElement, shared: boolean, redraw: () => void) {
    this.canvas = canvas;
    this.redraw = redraw;
    if (!shared) {
      this.context = Context.join(canvas, redraw);
      return;
    }
    this.copy = canvas.getContext('2d');
    if (this.copy === null) throw new Error('This canvas already has a WebGL context.');
    this.context = Context.join((sharedCanvas ??= document.createElement('canvas')), redraw);
    canvas.addEventListener('contextrestored', redraw);
    sharers++;
  }

  /** `null` while the context is lost. */
  get renderer(): WebGLRenderer | null {
    return this.context.renderer;
  }

  /** Readies the renderer for a picture of this many pixels. */
  begin(renderer: WebGLRenderer, width: number, height: number): void {
    const { canvas } = this;
    const target = this.context.canvas;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    // The shared canvas only grows, since resizing it between views is slow.
    if (target.width < width) target.width = width;
    if (target.height < height) target.height = height;
    renderer.setViewport(0, 0, width, height);
  }

  end(): void {
    const { copy } = this;
    if (copy === null) return;
    const { width, height } = this.canvas;
    const source = this.context.canvas;
    copy.clearRect(0, 0, width, height);
    copy.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
  }

  dispose(): void {
    this.context.leave(this.redraw);
    if (this.copy === null) return;
    this.canvas.removeEventListener('contextrestored', this.redraw);
    if (--sharers > 0) return;
    queueMicrotask(() => {
      if (sharers === 0) sharedCanvas = undefined;
    });
  }
}
