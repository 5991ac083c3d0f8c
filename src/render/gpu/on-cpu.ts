import type { WebGLRenderer } from 'three';

const known = new WeakMap<WebGLRenderer, boolean>();

/** Only then is it worth the main thread's while to save pixels one by one. */
export function drawsOnCpu(renderer: WebGLRenderer): boolean {
  let isOnCpu = known.get(renderer);
  if (isOnCpu === undefined) {
    known.set(renderer, (isOnCpu = /SwiftShader|llvmpipe|Basic Render/i.test(nameOf(renderer))));
  }
  return isOnCpu;
}

/** Asking waits for the GPU's process. */
function nameOf(renderer: WebGLRenderer): string {
  const gl = renderer.getContext();
  const name = gl.getParameter(gl.RENDERER) as string;
  const info = name === 'WebKit WebGL' ? gl.getExtension('WEBGL_debug_renderer_info') : null;
  return info ? (gl.getParameter(info.UNMASKED_RENDERER_WEBGL) as string) : name;
}
