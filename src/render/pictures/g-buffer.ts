import { IntType, RGBAIntegerFormat, RGIntegerFormat } from 'three';
import type { WebGLRenderTarget } from 'three';
import type { DrawList } from '../gpu/draw-list.js';
import { FEATURE } from '../gpu/features.js';
import { PASSES } from '../gpu/passes.js';
import type { Pass } from '../gpu/passes.js';
import type { QuadRenderer } from '../gpu/quad-renderer.js';
import type { BlockGrid } from './block-grid.js';
import type { Ground } from './ground.js';
import { createTarget, Picture } from './picture.js';

/**
 * The nearest solid surface at each pixel, unlit, with all that light needs to know of it. So a pixel is
 * lit once however many things overlap there, and a change of light draws no piece again.
 * shaders/light/surface.glsl says what a texel holds.
 */
export class GBuffer {
  readonly picture: Picture;
  private readonly quads: QuadRenderer;
  private target = createGBufferTarget(false);

  constructor(grid: BlockGrid, quads: QuadRenderer) {
    this.quads = quads;
    this.picture = new Picture(quads.device, grid);
    quads.device.own(this);
  }

  /** Paints what is invalid. Of `features`, only `NORMALS` concerns it. */
  paint(ground: Ground, solids: DrawList, features: number): void {
    const { picture, quads } = this;
    const normals = features & FEATURE.NORMALS;
    if (this.target.textures.length !== (normals ? 2 : 1)) {
      this.target.dispose();
      this.target = createGBufferTarget(normals !== 0);
      picture.validity.invalidateAll();
    }
    if (!picture.plan()) return;
    picture.paintOn(quads, this.target);
    ground.bind();
    const depth = solids.records.lowest < 0 ? FEATURE.DEPTH : 0;
    quads.drawPicture('groundSurface', PASSES.underlay, FEATURE.G_BUFFER | normals | depth);
    quads.drawPieces(solids, PASSES.solid, FEATURE.G_BUFFER | normals);
  }

  /** Lights it, onto whatever is being drawn to. */
  resolve(pass: Pass, features: number): void {
    const { uniforms } = this.quads;
    uniforms.gBuffer.value = this.target.textures[0];
    uniforms.gBufferNormals.value = this.target.textures.at(1) ?? null;
    uniforms.pictureScroll.value.copy(this.picture.scroll);
    this.quads.drawPicture('resolve', pass, features);
  }

  dispose(): void {
    this.target.dispose();
  }
}

/** Integers, since WebGL2 needs no extension to draw to those. */
function createGBufferTarget(hasNormals: boolean): WebGLRenderTarget {
  const target = createTarget({
    count: hasNormals ? 2 : 1,
    format: RGBAIntegerFormat,
    type: IntType,
  });
  if (hasNormals) target.textures[1].format = RGIntegerFormat;
  return target;
}
