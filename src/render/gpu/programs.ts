import { BufferGeometry, Mesh, OrthographicCamera } from 'three';
import type { IUniform, RawShaderMaterial, WebGLRenderer } from 'three';
import { FEATURE, HARMLESS } from './features.js';
import { createMaterial } from './materials.js';
import type { Shader } from './materials.js';

interface Variant {
  readonly shader: Shader;
  readonly features: number;
  /**
   * For the host's target, and for ours. They share a program, but three looks that up again whenever
   * a material goes from one to the other, which is slow.
   */
  readonly materials: readonly RawShaderMaterial[];
  /** Set once it is being compiled without holding a frame. */
  compiling: Promise<void> | null;
  isReady: boolean;
}

/** The variants of the shaders that have been needed. They share their uniforms. */
export class Programs {
  private readonly renderer: WebGLRenderer;
  private readonly uniforms: Record<string, IUniform>;
  private readonly materialCode: string;
  private readonly variants: Record<Shader, Map<number, Variant>> = {
    piece: new Map(),
    copy: new Map(),
    groundSurface: new Map(),
    resolve: new Map(),
  };
  private readonly standIns: Variant[] = [];
  private isDisposed = false;

  constructor(renderer: WebGLRenderer, uniforms: Record<string, IUniform>, materialCode = '') {
    this.materialCode = materialCode;
    this.renderer = renderer;
    this.uniforms = uniforms;
  }

  get(shader: Shader, features: number, isOffscreen: boolean): RawShaderMaterial {
    const variant = this.variantOf(shader, features);
    return (variant.isReady ? variant : this.standInFor(variant)).materials[Number(isOffscreen)];
  }

  /** Compiles a variant with every harmless feature, to draw in the place of others while they compile. */
  async addStandIn(shader: Shader, features: number): Promise<void> {
    const variant = this.variantOf(shader, features | harmlessTo(shader));
    await this.compile(variant);
    this.standIns.push(variant);
  }

  /** Resolves once all that were asked for are compiled. */
  async compileAll(): Promise<void> {
    await Promise.all(this.all().map((variant) => this.compile(variant)));
  }

  dispose(): void {
    this.isDisposed = true;
    for (const material of this.all().flatMap(({ materials }) => materials)) material.dispose();
  }

  private all(): Variant[] {
    return Object.values(this.variants).flatMap((variants) => [...variants.values()]);
  }

  private variantOf(shader: Shader, features: number): Variant {
    let variant = this.variants[shader].get(features);
    if (variant === undefined) {
      const materials = [0, 1].map(() =>
        createMaterial(shader, features, this.uniforms, this.materialCode),
      );
      variant = { shader, features, materials, compiling: null, isReady: false };
      this.variants[shader].set(features, variant);
    }
    return variant;
  }

  /** With no stand-in, it is compiled as it is drawn, and the frame waits for that. */
  private standInFor(wanted: Variant): Variant {
    const features = wanted.features | harmlessTo(wanted.shader);
    const standIn = this.standIns.find(
      (one) => one.shader === wanted.shader && one.features === features,
    );
    if (standIn === undefined) wanted.isReady = true;
    else void this.compile(wanted);
    return standIn ?? wanted;
  }

  private compile(variant: Variant): Promise<void> {
    // Later, since three cannot compile while it renders.
    return (variant.compiling ??= Promise.resolve().then(async () => {
      if (this.isDisposed) return;
      const mesh = new Mesh(new BufferGeometry(), variant.materials[0]);
      await this.renderer.compileAsync(mesh, new OrthographicCamera());
      variant.isReady = true;
    }));
  }
}

/** Writing normals that nothing keeps does no harm, but reading those that nothing wrote does. */
function harmlessTo(shader: Shader): number {
  return shader === 'resolve' ? HARMLESS & ~FEATURE.NORMALS : HARMLESS;
}
