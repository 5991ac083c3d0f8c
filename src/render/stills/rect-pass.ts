import { DataTexture, FloatType, RGBAFormat } from 'three';
import type { IUniform } from 'three';
import fragment from '../../../shaders/still.frag.glsl?raw';
import vertex from '../../../shaders/still.vert.glsl?raw';
import type { Edges } from '../../math/shapes.js';
import { PassMaterial } from '../gpu/materials.js';
import type { PassOptions } from '../gpu/materials.js';
import { QuadPass } from '../gpu/quad-pass.js';

export const MOST_RECTS = 512;

/** One draw call that copies rectangles of pixels from a cached picture. */
export class RectPass extends QuadPass {
  /** Not an attribute, which three would send before a host's frame has been prepared. */
  private readonly rects: DataTexture;

  constructor(uniforms: Record<string, IUniform>, options: PassOptions, renderOrder: number) {
    const rects = new DataTexture(
      new Float32Array(4 * MOST_RECTS),
      MOST_RECTS,
      1,
      RGBAFormat,
      FloatType,
    );
    const material = new PassMaterial(
      [vertex, fragment],
      { ...uniforms, rects: { value: rects } },
      options,
    );
    super('stills', material, renderOrder);
    this.rects = rects;
  }

  get isEmpty(): boolean {
    return this.geometry.drawRange.count < 0;
  }

  pushRect({ left, top, right, bottom }: Edges): void {
    const data = this.rects.image.data as Float32Array;
    const at = 4 * this.quads;
    data[at] = left;
    data[at + 1] = top;
    data[at + 2] = right;
    data[at + 3] = bottom;
    this.rects.needsUpdate = true;
    this.push(this.quads);
  }

  /** Draws what was pushed from now on, and starts a new list. */
  show(variant: number): void {
    this.finish();
    this.restart();
    this.material.choose(variant);
  }

  override release(): void {
    super.release();
    this.forget();
    this.rects.dispose();
  }
}
