import type { BandPicture } from '../bands/band-picture.js';
import { QuadPass } from '../gpu/quad-pass.js';
import { PictureMaterial } from '../light/picture-material.js';
import type { PictureSetup } from '../light/picture-material.js';
import { RENDER_ORDER } from '../render-order.js';

/** Quads of the view that read unlit pictures. They come after the still picture, and before the actors. */
export class ViewPass extends QuadPass {
  declare material: PictureMaterial;

  constructor(name: string, vertex: string, fragment: string, setup: PictureSetup) {
    super(name, new PictureMaterial(vertex, fragment, setup), RENDER_ORDER.actor - 0.25);
  }

  /** Draws what was pushed since the last call. Any picture that fits the view says where that is. */
  show({ firstX, firstY }: BandPicture, features: number, output: number): void {
    this.visible = this.quads > 0;
    this.finish();
    this.restart();
    this.material.scrollTo(firstX, firstY);
    this.material.fit(features, output);
  }

  override release(): void {
    super.release();
    this.forget();
  }
}
