import { DepthTexture, HalfFloatType, LinearFilter, SRGBColorSpace } from 'three';
import { Vector2, Vector4, WebGLRenderTarget } from 'three';
import type { IUniform, WebGLRenderer } from 'three';
import fragmentShader from '../../shaders/transfer.frag.glsl?raw';
import { checkList, unexpected } from '../math/checks.js';
import { FullScreen } from './gpu/full-screen.js';
import { texture } from './gpu/uniforms.js';
import type { IsoCamera } from './iso-camera.js';
import { createCanvasTarget, mayDouble } from './supersampler.js';

/** A pass from `three/addons/postprocessing`, or anything like one. */
export interface PostPass {
  enabled: boolean;
  needsSwap: boolean;
  renderToScreen: boolean;
  setSize(width: number, height: number): void;
  render(
    renderer: WebGLRenderer,
    writeBuffer: WebGLRenderTarget,
    readBuffer: WebGLRenderTarget,
    deltaTime: number,
    maskActive: boolean,
  ): void;
}

/** What three's own passes have besides. */
interface ShaderPass extends PostPass {
  uniforms?: Record<string, IUniform | undefined>;
  material?: { name: string };
}

const [TO_LINEAR, AS_IT_IS, TO_SRGB] = [1, 0, -1];
const viewport = new Vector4();

/** @internal A frozen copy. */
export function checkPasses(given: unknown): readonly PostPass[] {
  const passes = checkList('passes', given, 0, Infinity) as (PostPass | null)[];
  for (const [i, pass] of passes.entries()) {
    if (typeof pass?.render !== 'function' || typeof pass.setSize !== 'function')
      throw unexpected(`passes[${i}]`, 'a pass from three/addons/postprocessing', pass);
  }
  return Object.freeze([...passes] as PostPass[]);
}

/**
 * Runs passes over a frame. It is not an `EffectComposer`, which would add a line to every import map,
 * blend the art in linear colour, and draw over all of a canvas that views share.
 */
export class PassChain {
  passes: readonly PostPass[] = [];
  /** Those of the last frame, as the camera has them. */
  readonly depths = new DepthTexture(1, 1);
  /** The frame is drawn here just as it would be on the canvas. */
  private readonly frame = createCanvasTarget();
  /** The first holds the picture so far. */
  private buffers: WebGLRenderTarget[] = [];
  private sized = new WeakSet<PostPass>();
  private lastTime = NaN;
  private readonly uniforms = {
    picture: texture(),
    pixelSize: { value: new Vector2() },
    direction: { value: AS_IT_IS },
  };
  private readonly transfer = new FullScreen('transfer', fragmentShader, this.uniforms);

  constructor() {
    this.frame.depthTexture = this.depths;
    this.frame.texture.minFilter = this.frame.texture.magFilter = LinearFilter;
  }

  /** Has a renderer draw to it, in place of its viewport. Returns whether that is at twice the size. */
  begin(renderer: WebGLRenderer, antialias: boolean): boolean {
    const { z: width, w: height } = renderer.getCurrentViewport(viewport);
    const samples = antialias && mayDouble(renderer, width, height) ? 2 : 1;
    if (this.buffers.length === 0) this.buffers = [createBuffer(renderer), createBuffer(renderer)];
    if (this.buffers[0].width !== width || this.buffers[0].height !== height) {
      for (const buffer of this.buffers) buffer.setSize(width, height);
      this.sized = new WeakSet();
    }
    this.uniforms.pixelSize.value.set(1 / width, 1 / height);
    this.frame.setSize(samples * width, samples * height);
    renderer.setRenderTarget(this.frame);
    return samples === 2;
  }

  /** Runs the passes over what was drawn at a scene time, and puts the result on the canvas. */
  finish(renderer: WebGLRenderer, camera: IsoCamera, time: number): void {
    const { buffers, passes } = this;
    const seconds = time > this.lastTime ? time - this.lastTime : 0;
    let lastStep = TO_SRGB;
    this.lastTime = time;
    renderer.autoClear = true;
    renderer.setClearColor(0, 0);
    this.copy(renderer, this.frame, buffers[0], TO_LINEAR);
    for (let i = 0; i < passes.length; i++) {
      const pass: ShaderPass = passes[i];
      if (!pass.enabled) continue;
      this.prepare(pass, camera);
      pass.render(renderer, buffers[1], buffers[0], seconds, false);
      if (pass.needsSwap) buffers.reverse();
      if (pass.material?.name === 'OutputShader') lastStep = AS_IT_IS;
    }
    this.copy(renderer, buffers[0], null, lastStep);
  }

  /** Frees what it holds on the GPU. It can be used again. */
  dispose(): void {
    for (const target of [this.frame, ...this.buffers.splice(0)]) target.dispose();
    this.transfer.dispose();
  }

  private prepare(pass: ShaderPass, camera: IsoCamera): void {
    const { uniforms } = pass;
    if (!this.sized.has(pass)) pass.setSize(this.buffers[0].width, this.buffers[0].height);
    this.sized.add(pass);
    pass.renderToScreen = false;
    if (!uniforms?.tDepth) return;
    uniforms.tDepth.value = this.depths;
    if (uniforms.cameraNear) uniforms.cameraNear.value = camera.near;
    if (uniforms.cameraFar) uniforms.cameraFar.value = camera.far;
  }

  private copy(
    renderer: WebGLRenderer,
    from: WebGLRenderTarget,
    to: WebGLRenderTarget | null,
    direction: number,
  ): void {
    this.uniforms.picture.value = from.texture;
    this.uniforms.direction.value = direction;
    this.transfer.draw(renderer, to);
  }
}

/** WebGL2 need not draw to floats. Bytes in sRGB hold linear colour without bands, but only up to 1. */
function createBuffer({ extensions }: WebGLRenderer): WebGLRenderTarget {
  const hasFloats =
    extensions.has('EXT_color_buffer_float') || extensions.has('EXT_color_buffer_half_float');
  return new WebGLRenderTarget(
    1,
    1,
    hasFloats ? { type: HalfFloatType } : { colorSpace: SRGBColorSpace },
  );
}
