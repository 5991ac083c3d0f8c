import { Vector4 } from 'three';
import type { WebGLRenderer, WebGLRenderTarget } from 'three';

const [viewport, scissor, spare] = [new Vector4(), new Vector4(), new Vector4()];
let target: WebGLRenderTarget | null = null;
let [face, level, scissorTest] = [0, 0, false];

/** Switches to a target of ours, until `returnToHost`. The two do not nest. */
export function leaveHost(renderer: WebGLRenderer, ours: WebGLRenderTarget): void {
  const gl = renderer.getContext();
  target = renderer.getRenderTarget();
  face = renderer.getActiveCubeFace();
  level = renderer.getActiveMipmapLevel();
  renderer.getCurrentViewport(viewport);
  scissorTest = gl.isEnabled(gl.SCISSOR_TEST);
  if (target && scissorTest) scissor.fromArray(gl.getParameter(gl.SCISSOR_BOX) as Int32Array);
  renderer.setRenderTarget(ours);
}

export function returnToHost(renderer: WebGLRenderer): void {
  // Binding a target takes its own viewport and scissor, and forgets any that the host set since.
  swapWithTarget();
  renderer.setRenderTarget(target, face, level);
  swapWithTarget();
  // For the canvas, some versions of three round the viewport down here, and to the nearest there.
  const isOff = target === null && !renderer.getCurrentViewport(spare).equals(viewport);
  if (isOff) renderer.setViewport(renderer.getViewport(spare));
  target = null;
}

function swapWithTarget(): void {
  if (target === null) return;
  swap(viewport, target.viewport);
  swap(scissor, target.scissor);
  const own = target.scissorTest;
  target.scissorTest = scissorTest;
  scissorTest = own;
}

function swap(a: Vector4, b: Vector4): void {
  spare.copy(a);
  a.copy(b);
  b.copy(spare);
}
