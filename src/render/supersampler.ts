import { SRGBColorSpace, Vector4 } from 'three';
import type { WebGLRenderer, WebGLRenderTarget } from 'three';
import fragmentShader from '../../shaders/downsample.frag.glsl?raw';
import { FullScreen } from './gpu/full-screen.js';
import { texture, vector } from './gpu/uniforms.js';
import { LARGE_BLOCK } from './pictures/block-grid.js';
import type { FrameCache } from './pictures/frame-cache.js';
import { createTarget } from './pictures/picture.js';

/** Enough for 3840×2160 pixels. */
const MOST_SAMPLES = 2 ** 25;
const viewport = new Vector4();

/** A target that takes colours as a canvas does. */
export function createCanvasTarget(): WebGLRenderTarget {
  const target = createTarget({ colorSpace: SRGBColorSpace, internalFormat: 'RGBA8' });
  // Only to such a target does three write a mesh's colours as it does to a canvas.
  return Object.assign(target, { isXRRenderTarget: true });
}

/** Whether a picture is small enough to be drawn at twice its size. */
export function mayDouble(renderer: WebGLRenderer, width: number, height: number): boolean {
  const longest = renderer.capabilities.maxTextureSize - 8 * LARGE_BLOCK;
  return 4 * width * height <= MOST_SAMPLES && 2 * Math.max(width, height) <= longest;
}

/** Antialiases a canvas: what is drawn goes to a target of twice its size, which is then averaged onto it. */
export class Supersampler {
  private readonly target = createCanvasTarget();
  private readonly uniforms = { samples: texture(), place: vector() };
  private readonly screen = new FullScreen('downsample', fragmentShader, this.uniforms);

  /** Has a renderer draw to it, in place of its viewport. Returns false if that is too large to double. */
  begin(renderer: WebGLRenderer): boolean {
    const { z: width, w: height } = renderer.getCurrentViewport(viewport);
    if (!mayDouble(renderer, width, height)) return false;
    this.target.setSize(2 * width, 2 * height);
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
    this.screen.draw(renderer, null);
  }

  dispose(): void {
    this.target.dispose();
    this.screen.dispose();
  }
}
