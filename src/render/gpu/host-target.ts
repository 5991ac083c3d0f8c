import { Vector4 } from 'three';
import type { WebGLRenderer, WebGLRenderTarget } from 'three';

const spare = new Vector4();

/** Where a renderer was drawing before it turned to a target of ours. */
export class HostTarget {
  private readonly renderer: WebGLRenderer;
  private target: WebGLRenderTarget | null = null;
  private face = 0;
  private level = 0;
  private readonly viewport = new Vector4();
  private readonly scissor = new Vector4();
  private scissorTest = false;

  constructor(renderer: WebGLRenderer) {
    this.renderer = renderer;
  }

  save(): void {
    const { renderer } = this;
    const gl = renderer.getContext();
    this.target = renderer.getRenderTarget();
    this.face = renderer.getActiveCubeFace();
    this.level = renderer.getActiveMipmapLevel();
    renderer.getCurrentViewport(this.viewport);
    this.scissorTest = this.target !== null && gl.isEnabled(gl.SCISSOR_TEST);
    if (this.scissorTest) this.scissor.fromArray(gl.getParameter(gl.SCISSOR_BOX) as Int32Array);
  }

  restore(): void {
    const { renderer, target } = this;
    // Binding a target takes its own viewport and scissor, and forgets any that the host set since.
    this.swapWithTarget();
    renderer.setRenderTarget(target, this.face, this.level);
    this.swapWithTarget();
    // For the canvas, some versions of three round the viewport down here, and to the nearest there.
    const isOff = target === null && !renderer.getCurrentViewport(spare).equals(this.viewport);
    if (isOff) renderer.setViewport(renderer.getViewport(spare));
    this.target = null;
  }

  private swapWithTarget(): void {
    const { target, scissorTest } = this;
    if (target === null) return;
    swap(this.viewport, target.viewport);
    swap(this.scissor, target.scissor);
    this.scissorTest = target.scissorTest;
    target.scissorTest = scissorTest;
  }
}

function swap(a: Vector4, b: Vector4): void {
  spare.copy(a);
  a.copy(b);
  b.copy(spare);
}
