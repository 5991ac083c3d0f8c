import { BufferGeometry, GLSL3, Mesh, NoBlending, OrthographicCamera } from 'three';
import { RawShaderMaterial } from 'three';
import type { IUniform, WebGLRenderer, WebGLRenderTarget } from 'three';

/** One triangle over the viewport. */
const vertexShader =
  'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';
const CAMERA = new OrthographicCamera();

/** A fragment shader that replaces every pixel of a target. */
export class FullScreen {
  private readonly mesh: Mesh<BufferGeometry, RawShaderMaterial>;

  constructor(name: string, fragmentShader: string, uniforms: Record<string, IUniform>) {
    const material = new RawShaderMaterial({
      name: `Dimetric ${name}`,
      glslVersion: GLSL3,
      vertexShader,
      fragmentShader,
      uniforms,
      blending: NoBlending,
      depthTest: false,
    });
    this.mesh = new Mesh(new BufferGeometry(), material);
    this.mesh.geometry.setDrawRange(0, 3);
    this.mesh.frustumCulled = false;
  }

  /** It counts as a part of the frame before it. */
  draw(renderer: WebGLRenderer, target: WebGLRenderTarget | null): void {
    const { info } = renderer;
    const { autoReset } = info;
    renderer.setRenderTarget(target);
    info.autoReset = false;
    renderer.render(this.mesh, CAMERA);
    info.autoReset = autoReset;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
