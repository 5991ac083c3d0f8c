import { DataTexture, Vector4 } from 'three';
import type { Edges } from '../../math/shapes.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import { RENDER_ORDER } from '../render-order.js';
import { backdropOf } from './backdrop.js';
import { RectPass } from './rect-pass.js';

/** Starts rectangles of pixels again from the background and the ground, as a frame does. */
export class Underlay {
  readonly passes: RectPass[];
  private readonly ground: QuadPass;
  private readonly scroll = new Vector4();
  private readonly backdrop = new DataTexture(new Uint8Array(4), 1, 1);
  private background: string | null | undefined;

  constructor(raster: Raster, ground: QuadPass) {
    this.ground = ground;
    const shared = { ...raster.uniforms, scroll: { value: this.scroll } };
    const { picture } = ground.material.uniforms;
    const order = RENDER_ORDER.actor;
    this.passes = [
      new RectPass(
        { ...shared, picture: { value: this.backdrop } },
        { blends: false },
        order - 0.2,
      ),
      new RectPass({ ...shared, picture }, {}, order - 0.1),
    ];
  }

  get rects(): number {
    return this.passes[0].quads;
  }

  push(pixels: Edges): void {
    this.passes[0].pushRect(pixels);
    if (this.ground.quads > 0) this.passes[1].pushRect(pixels);
  }

  /** (x, y) is the view's pixel from which the rectangles are counted. */
  finish(background: string | null, x: number, y: number): void {
    if (background !== this.background) this.mix(background);
    const scroll = this.ground.material.uniforms.scroll.value as Vector4;
    this.scroll.set(scroll.x + x, scroll.y + y, scroll.z || 1, scroll.w || 1);
    this.passes[0].show(0);
    this.passes[1].show(0);
  }

  release(): void {
    for (const pass of this.passes) pass.release();
    this.backdrop.dispose();
    this.background = undefined;
  }

  private mix(background: string | null): void {
    (this.backdrop.image.data as Uint8Array).set(backdropOf(background));
    this.backdrop.needsUpdate = true;
    this.background = background;
  }
}
