import { OrthographicCamera } from 'three';
import type { Object3D, WebGLRenderer, WebGLRenderTarget } from 'three';
import { leaveHost, returnToHost } from './host-target.js';

/** The shaders use no camera, but three wants one. */
const camera = new OrthographicCamera();

/** Draws into a target of ours, also in the middle of a frame, and leaves the renderer as it was. */
export function drawOffscreen(
  renderer: WebGLRenderer,
  target: WebGLRenderTarget,
  passes: Object3D,
): void {
  const { autoClear, info, xr } = renderer;
  const { autoReset } = info;
  const { enabled } = xr;
  renderer.autoClear = info.autoReset = xr.enabled = false;
  leaveHost(renderer, target);
  try {
    renderer.render(passes, camera);
  } finally {
    returnToHost(renderer);
    renderer.autoClear = autoClear;
    info.autoReset = autoReset;
    xr.enabled = enabled;
  }
}

/** Zeroes a block of a target's pixels, and sets any depths there to the farthest. */
export function eraseOffscreen(
  renderer: WebGLRenderer,
  target: WebGLRenderTarget,
  block: { x: number; y: number; width: number; height: number },
): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  target.scissor.set(block.x, block.y, block.width, block.height);
  target.scissorTest = true;
  leaveHost(renderer, target);
  renderer.state.buffers.color.setMask(true);
  // Unlike `clear`, this leaves the clear colour alone.
  gl.clearBufferfv(gl.COLOR, 0, NOTHING);
  if (target.depthBuffer) {
    renderer.state.buffers.depth.setMask(true);
    gl.clearBufferfv(gl.DEPTH, 0, FARTHEST);
  }
  target.scissorTest = false;
  returnToHost(renderer);
}

/** The bytes of a target's first pixel. */
export function readOffscreen(renderer: WebGLRenderer, target: WebGLRenderTarget): Uint8Array {
  const bytes = new Uint8Array(4);
  renderer.readRenderTargetPixels(target, 0, 0, 1, 1, bytes);
  return bytes;
}

const NOTHING = new Float32Array(4);
const FARTHEST = new Float32Array([1]);
