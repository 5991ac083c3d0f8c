import { WebGLRenderer } from 'three';

const ATTRIBUTES: WebGLContextAttributes = { alpha: true, antialias: false, depth: true };

const contexts = new WeakMap<HTMLCanvasElement, Context>();
/** Contexts with no user. They are given up a moment later, unless a user comes back first. */
const idle = new Set<Context>();

function closeIdle(): void {
  for (const context of idle) context.close();
  idle.clear();
}

/**
 * A canvas's WebGL context and its renderer. A browser allows only about 16, and collects unused
 * ones late, so the last user to leave gives it up. A later user of that canvas gets it restored.
 */
export class Context {
  readonly canvas: HTMLCanvasElement;
  private readonly gl: WebGL2RenderingContext;
  private readonly loser: WEBGL_lose_context | null;
  /** Each user's way of asking for a new frame. */
  private readonly users = new Set<() => void>();
  private ownRenderer: WebGLRenderer | null = null;
  /** Settles once the browser has announced a loss that we caused, and so allows restoring it. */
  private closed: Promise<unknown> | null = null;

  private constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext('webgl2', ATTRIBUTES);
    if (gl === null) {
      throw new Error('WebGL2 is not available, or this canvas has another kind of context.');
    }
    this.canvas = canvas;
    this.gl = gl;
    this.loser = gl.getExtension('WEBGL_lose_context');
  }

  /** `redraw` is called when the context has been restored. */
  static join(canvas: HTMLCanvasElement, redraw: () => void): Context {
    let context = contexts.get(canvas);
    if (context) idle.delete(context);
    closeIdle();
    if (!context) contexts.set(canvas, (context = new Context(canvas)));
    context.users.add(redraw);
    context.open();
    return context;
  }

  /** `null` while the context is lost. */
  get renderer(): WebGLRenderer | null {
    return this.gl.isContextLost() ? null : this.ownRenderer;
  }

  leave(redraw: () => void): void {
    if (!this.users.delete(redraw) || this.users.size > 0) return;
    idle.add(this);
    queueMicrotask(closeIdle);
  }

  close(): void {
    const { canvas, gl, loser } = this;
    canvas.removeEventListener('webglcontextrestored', this.onRestored);
    this.ownRenderer?.dispose();
    this.ownRenderer = null;
    if (loser === null || gl.isContextLost()) return;
    this.closed = new Promise((resolve) => {
      const allowRestoring = (event: Event): void => {
        event.preventDefault();
        setTimeout(resolve);
      };
      canvas.addEventListener('webglcontextlost', allowRestoring, { once: true });
    });
    loser.loseContext();
  }

  private open(): void {
    const { canvas, gl } = this;
    if (!gl.isContextLost()) this.ownRenderer ??= new WebGLRenderer({ canvas, context: gl });
    canvas.addEventListener('webglcontextrestored', this.onRestored);
    void this.closed?.then(() => {
      if (this.users.size === 0 || this.closed === null) return;
      this.closed = null;
      this.loser?.restoreContext();
    });
  }

  private readonly onRestored = (): void => {
    this.open();
    for (const redraw of this.users) redraw();
  };
}
