import type { WebGLRenderer } from 'three';

/** Only then is it worth the main thread's while to save pixels one by one. */
export function drawsOnCpu(renderer: WebGLRenderer): boolean {
  const gl = renderer.getContext();
  let name = gl.getParameter(gl.RENDERER) as string;
  const info = name === 'WebKit WebGL' ? gl.getExtension('WEBGL_debug_renderer_info') : null;
  if (info) name = gl.getParameter(info.UNMASKED_RENDERER_WEBGL) as string;
  return /SwiftShader|llvmpipe|Basic Render/i.test(name);
}
