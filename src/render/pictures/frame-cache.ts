import type { WebGLRenderTarget } from 'three';
import type { Edges } from '../../math/shapes.js';
import { PASSES } from '../gpu/passes.js';
import type { QuadRenderer } from '../gpu/quad-renderer.js';
import type { BlockGrid } from './block-grid.js';
import { createTarget, Picture } from './picture.js';

/** The finished picture of the ground and the actors. What keeps still in it is not drawn again. */
export class FrameCache {
  readonly picture: Picture;
  readonly target: WebGLRenderTarget;
  /** The pixels of it that the view shows. */
  readonly shown: Edges;
  private readonly quads: QuadRenderer;

  constructor(grid: BlockGrid, quads: QuadRenderer) {
    this.quads = quads;
    this.shown = grid.shown;
    this.picture = new Picture(quads.device, grid);
    this.target = quads.device.own(createTarget({ depthBuffer: true }));
  }

  /** Has what is drawn next go to its invalid parts. Returns false if it has none. */
  beginPainting(): boolean {
    if (!this.picture.plan()) return false;
    this.picture.paintOn(this.quads, this.target);
    return true;
  }

  draw(): void {
    const { uniforms } = this.quads;
    uniforms.picture.value = this.target.texture;
    uniforms.pictureScroll.value.copy(this.picture.scroll);
    uniforms.background.value.set(0, 0, 0, 0);
    this.quads.drawPicture('copy', PASSES.replaced, 0);
  }
}
