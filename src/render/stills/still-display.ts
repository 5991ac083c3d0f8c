import { DepthTexture, FloatType, LessEqualDepth, RepeatWrapping, Vector4 } from 'three';
import type { BandPicture } from '../bands/band-picture.js';
import { wrap } from '../bands/blocks.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import { RENDER_ORDER } from '../render-order.js';
import { RectPass } from './rect-pass.js';
import { Underlay } from './underlay.js';

/** The passes that put the still picture on the screen. They hang from the ground's pass. */
export class StillDisplay {
  /** Rectangles of its colours, of its colours and depths, and of what lies under it. */
  readonly colors: RectPass;
  readonly depths: RectPass;
  readonly underlay: Underlay;
  readonly depthRange = { value: 0 };
  private readonly picture: BandPicture;
  private readonly ground: QuadPass;
  private readonly passes: RectPass[];
  private readonly scroll = new Vector4();

  /** It gives the picture's target its depths. */
  constructor(picture: BandPicture, view: Raster, ground: QuadPass) {
    const { target } = picture;
    const depths = new DepthTexture(1, 1, FloatType);
    depths.wrapS = depths.wrapT = RepeatWrapping;
    target.depthBuffer = true;
    target.depthTexture = depths;
    const uniforms = {
      ...view.uniforms,
      picture: { value: target.texture },
      depths: { value: depths },
      scroll: { value: this.scroll },
      depthRange: this.depthRange,
    };
    const withDepth = { blends: false, depthFunc: LessEqualDepth, depthWrite: true };
    this.picture = picture;
    this.ground = ground;
    this.colors = new RectPass(uniforms, { blends: false }, RENDER_ORDER.actor - 0.4);
    this.depths = new RectPass(uniforms, withDepth, RENDER_ORDER.actor - 0.3);
    this.underlay = new Underlay(view, ground);
    this.passes = [this.colors, this.depths, ...this.underlay.passes];
    this.adopt(this.passes);
  }

  /** Has some passes drawn wherever the ground's is. */
  adopt(passes: readonly QuadPass[]): void {
    for (const pass of passes) pass.layers = this.ground.layers;
    this.ground.add(...passes);
  }

  /**
   * Draws the rectangles that were pushed since the last call. In a host's frame, three has chosen
   * what to draw before that, so `expectsDepths` says whether the next frame may push any.
   */
  finish(output: number, background: string | null, expectsDepths: boolean): void {
    const { picture, passes, depths } = this;
    const { width, height } = picture.target;
    this.scroll.set(wrap(picture.firstX, width), wrap(picture.firstY, height), width, height);
    this.colors.show(output);
    depths.show(output);
    this.underlay.finish(background, 0, 0);
    depths.material.colorWrite = this.ground.material.colorWrite;
    for (let i = 0; i < passes.length; i++) passes[i].visible = !passes[i].isEmpty;
    depths.visible ||= expectsDepths;
  }

  release(): void {
    this.colors.release();
    this.depths.release();
    this.underlay.release();
  }
}
