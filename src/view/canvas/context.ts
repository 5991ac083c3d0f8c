import { WebGLRenderer } from 'three';

const ATTRIBUTES: WebGLContextAttributes = { alpha: true, antialias: false, depth: true };

/** Milliseconds for which a lost context may stay away before that is reported. */
const PATIENCE = 3000;

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

export interface ContextUser {
  /** The context was lost, and has not come back. */
  lost(error: Error): void;
  restored(this: void): void;
}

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
  /** How many are in use. */
  static count = 0;
  readonly canvas: HTMLCanvasElement;
  private readonly gl: WebGL2RenderingContext;
  private readonly loser: WEBGL_lose_context | null;
  private readonly users = new Set<ContextUser>();
  private timer: ReturnType<typeof setTimeout> | undefined;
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

  static join(canvas: HTMLCanvasElement, user: ContextUser): Context {
    let context = contexts.get(canvas);
    if (context) idle.delete(context);
    closeIdle();
    if (!context) contexts.set(canvas, (context = new Context(canvas)));
    if (context.users.add(user).size === 1) Context.count++;
    context.open();
    return context;
  }

  /** `null` while the context is lost. */
  get renderer(): WebGLRenderer | null {
    return this.gl.isContextLost() ? null : this.ownRenderer;
  }

  leave(user: ContextUser): void {
    if (!this.users.delete(user) || this.users.size > 0) return;
    Context.count--;
    idle.add(this);
    queueMicrotask(closeIdle);
  }

  close(): void {
    const { canvas, gl, loser } = this;
    clearTimeout(this.timer);
    canvas.removeEventListener('webglcontextlost', this.onLost);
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
    // Flat varyings are emulated on Apple's GPUs, slowly, unless they come from the first vertex.
    const provoking = gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    canvas.addEventListener('webglcontextlost', this.onLost);
    canvas.addEventListener('webglcontextrestored', this.onRestored);
    void this.closed?.then(() => {
      if (this.users.size === 0 || this.closed === null) return;
      this.closed = null;
      this.loser?.restoreContext();
    });
  }

  private readonly onLost = (): void => {
    this.timer = setTimeout(() => {
      const error = new Error(
        'The browser took the WebGL context away: the page may have too many.',
      );
      for (const user of this.users) user.lost(error);
    }, PATIENCE);
  };

  private readonly onRestored = (): void => {
    clearTimeout(this.timer);
    this.open();
    for (const user of this.users) user.restored();
  };
}
