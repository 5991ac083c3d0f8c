import { CustomBlending, DoubleSide, GLSL3, NoBlending, OneFactor } from 'three';
import { OneMinusSrcAlphaFactor, RawShaderMaterial, Vector2 } from 'three';
import type { DepthModes, IUniform } from 'three';
import bandFragment from '../../../shaders/band.frag.glsl?raw';
import bandVertex from '../../../shaders/band.vert.glsl?raw';
import pieceFragment from '../../../shaders/piece.frag.glsl?raw';
import piecePassed from '../../../shaders/piece.glsl?raw';
import pieceVertex from '../../../shaders/piece.vert.glsl?raw';
import prelude from '../../../shaders/prelude.glsl?raw';
import type { Raster } from './raster.js';
import type { Records } from './records.js';
import { VARIANT } from './variants.js';

export { VARIANT };

/** The alphas that a pass draws. */
export const ANY_ALPHA: Readonly<Vector2> = new Vector2(0, 1);
export const SOLID_ALPHA: Readonly<Vector2> = new Vector2(1, 1);
export const SOFT_ALPHA: Readonly<Vector2> = new Vector2(0, 1 - 2 ** -23);
export const MOST_ALPHA: Readonly<Vector2> = new Vector2(0.5, 1);

export interface PassOptions {
  alpha?: Readonly<Vector2>;
  /** Without one, the pass ignores depth. */
  depthFunc?: DepthModes;
  depthWrite?: boolean;
  /** Default true. Otherwise it replaces what is there. */
  blends?: boolean;
  /** It is drawn after the opaque meshes of the user. */
  late?: boolean;
  asSilhouette?: boolean;
  asGround?: boolean;
}

/** One pass's state. Passes of the same variant share a program, and so compute the same depth. */
export class PassMaterial extends RawShaderMaterial {
  readonly options: PassOptions;
  /** For a pass that draws pieces. */
  records: Records | null = null;
  private variant = -1;

  constructor(
    [vertex, fragment]: readonly string[],
    uniforms: Record<string, IUniform>,
    options: PassOptions,
  ) {
    const { depthFunc, depthWrite = false, blends = true, late = false } = options;
    super({
      glslVersion: GLSL3,
      vertexShader: `#define PASSED out\n${prelude}${vertex}`,
      fragmentShader: `#define PASSED in\n${prelude}${fragment}`,
      uniforms,
      side: DoubleSide,
      transparent: late,
      depthTest: depthFunc !== undefined,
      depthWrite,
      blending: blends ? CustomBlending : NoBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
    });
    if (depthFunc !== undefined) this.depthFunc = depthFunc;
    this.options = options;
    this.allowOverride = false;
  }

  choose(wanted: number): void {
    const { records } = this;
    const extension = records?.art.extension;
    const variant = wanted | (this.depthTest ? VARIANT.DEPTH : 0) | (extension?.variant ?? 0);
    if (variant === this.variant) return;
    this.variant = variant;
    const chosen = Object.entries(VARIANT).map(([name, bit]) => [name, (variant & bit) !== 0]);
    this.defines = Object.fromEntries(chosen);
    if (records) extension?.dress(this, records);
    this.needsUpdate = true;
  }
}

export function pieceMaterial(raster: Raster, records: Records, pass: PassOptions): PassMaterial {
  const uniforms = {
    ...raster.uniforms,
    records: records.uniform,
    art: records.art.uniform,
    alphaRange: { value: pass.alpha ?? ANY_ALPHA },
    asSilhouette: { value: pass.asSilhouette ?? false },
    asGround: { value: pass.asGround ?? false },
  };
  const shaders = [piecePassed + pieceVertex, piecePassed + pieceFragment];
  return Object.assign(new PassMaterial(shaders, uniforms, pass), { records });
}

export function bandMaterial(uniforms: Record<string, IUniform>, pass: PassOptions): PassMaterial {
  return new PassMaterial([bandVertex, bandFragment], uniforms, pass);
}
