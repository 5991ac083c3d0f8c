import { BufferGeometry, GLSL3, Mesh, NoBlending, OrthographicCamera } from 'three';
import { RawShaderMaterial, SRGBColorSpace, Vector4 } from 'three';
import type { WebGLRenderer } from 'three';
import fragmentShader from '../../shaders/downsample.frag.glsl?raw';
import { texture, vector } from './gpu/uniforms.js';
import { LARGE_BLOCK } from './pictures/block-grid.js';
import type { FrameCache } from './pictures/frame-cache.js';
import { createTarget } from './pictures/picture.js';

/** Enough for 3840×2160 pixels. */
const MOST_SAMPLES = 2 ** 25;
/** One triangle over the viewport. */
const vertexShader =
  'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';
const CAMERA = new OrthographicCamera();
const viewport = new Vector4();

/** Antialiases a canvas: what is drawn goes to a target of twice its size, which is then averaged onto it. */
export class Supersampler {
  private readonly target = createTarget({ colorSpace: SRGBColorSpace, internalFormat: 'RGBA8' });
  private readonly uniforms = { samples: texture(), place: vector() };
  private readonly screen = new Mesh(
    new BufferGeometry(),
    new RawShaderMaterial({
      name: 'Dimetric downsample',
      glslVersion: GLSL3,
      vertexShader,
      fragmentShader,
      uniforms: this.uniforms,
      blending: NoBlending,
      depthTest: false,
    }),
  );

  constructor() {
    // Only to such a target does three write a mesh's colours as it does to a canvas.
    Object.assign(this.target, { isXRRenderTarget: true });
    this.screen.geometry.setDrawRange(0, 3);
    this.screen.frustumCulled = false;
  }

  /** Has a renderer draw to it, in place of its viewport. Returns false if that is too large to double. */
  begin(renderer: WebGLRenderer): boolean {
    const { z: width, w: height } = renderer.getCurrentViewport(viewport).multiplyScalar(2);
    const longest = renderer.capabilities.maxTextureSize - 8 * LARGE_BLOCK;
    if (width * height > MOST_SAMPLES || Math.max(width, height) > longest) return false;
    this.target.setSize(width, height);
    renderer.setRenderTarget(this.target);
    return true;
  }

  /** Puts what was drawn on the canvas, or else a cached picture that is the whole frame. */
  resolve(renderer: WebGLRenderer, cache: FrameCache | null): void {
    const { samples, place } = this.uniforms;
    const { width, height } = cache?.target ?? this.target;
    samples.value = (cache?.target ?? this.target).texture;
    if (cache === null) place.value.set(1 / width, 1 / height, 1 / width, 1 / height);
    else {
      const { x, y } = cache.picture.scroll;
      const { left, bottom } = cache.shown;
      place.value.set((x + left + 1) / width, (y + bottom - 1) / height, 1 / width, -1 / height);
    }
    const { info } = renderer;
    const { autoReset } = info;
    renderer.setRenderTarget(null);
    info.autoReset = false;
    renderer.render(this.screen, CAMERA);
    info.autoReset = autoReset;
  }

  dispose(): void {
    this.target.dispose();
    this.screen.geometry.dispose();
    this.screen.material.dispose();
  }
}
