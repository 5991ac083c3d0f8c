import type { WebGLRenderer } from 'three';
import { LARGE_BLOCK } from '../../render/pictures/block-grid.js';
import { MAX_PIXELS } from './canvas-box.js';
import { Context, type ContextUser } from './context.js';

/** With the shared one, as many as Chrome on Android allows a page. Further views share. */
const MOST_OWN_CONTEXTS = 7;

/** A canvas keeps its first kind of context for ever. */
const copiedTo = new WeakSet<HTMLCanvasElement>();
let sharedCanvas: HTMLCanvasElement | undefined;
let sharers = 0;

/** Gets pictures onto a canvas: with its own WebGL context, or as copies from the shared one. */
export class Output {
  private readonly canvas: HTMLCanvasElement;
  private readonly context: Context;
  private readonly copy: CanvasRenderingContext2D | null = null;
  private readonly user: ContextUser;

  /** Unless `shared` says, it has its own context while the page can afford one. */
  constructor(canvas: HTMLCanvasElement, shared: boolean | undefined, user: ContextUser) {
    this.canvas = canvas;
    this.user = user;
    if (shared ?? (copiedTo.has(canvas) || Context.count >= MOST_OWN_CONTEXTS)) {
      this.copy = canvas.getContext('2d');
    }
    if (this.copy === null) {
      if (shared) throw new Error('This canvas already has a WebGL context.');
      this.context = Context.join(canvas, user);
      return;
    }
    copiedTo.add(canvas);
    this.context = Context.join((sharedCanvas ??= document.createElement('canvas')), user);
    canvas.addEventListener('contextrestored', user.restored);
    sharers++;
  }

  /** `null` while the context is lost. */
  get renderer(): WebGLRenderer | null {
    return this.context.renderer;
  }

  /** The cached ground is a block larger than the picture. */
  get maxSide(): number {
    return Math.min(this.renderer?.capabilities.maxTextureSize ?? Infinity, 8192) - LARGE_BLOCK;
  }

  /** Readies the renderer for a picture of this many pixels. */
  begin(renderer: WebGLRenderer, width: number, height: number): void {
    const { canvas } = this;
    const target = this.context.canvas;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    if (target.width < width || target.height < height) {
      // The shared canvas only grows while it can, since resizing it between views is slow.
      const [wide, high] = [Math.max(target.width, width), Math.max(target.height, height)];
      const fits = wide * high <= MAX_PIXELS;
      Object.assign(target, fits ? { width: wide, height: high } : { width, height });
    }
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
    this.context.leave(this.user);
    if (this.copy === null) return;
    this.canvas.removeEventListener('contextrestored', this.user.restored);
    if (--sharers > 0) return;
    queueMicrotask(() => {
      if (sharers === 0) sharedCanvas = undefined;
    });
  }
}
