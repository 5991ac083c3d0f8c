import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { bandOfLayer, COVER } from '../../geometry/surface/bands.js';
import { PASSES } from '../gpu/passes.js';
import type { QuadRenderer } from '../gpu/quad-renderer.js';
import type { BlockGrid } from './block-grid.js';
import { FlatBand } from './flat-band.js';

/** The cover's picture, which is lit as it is painted. */
export class Cover extends FlatBand {
  constructor(source: PieceSource, grid: BlockGrid, quads: QuadRenderer) {
    super(COVER, source, grid, quads);
  }

  /** `features` are those of the scene's light. */
  update(features: number): void {
    const [colors] = this.planes;
    if (features !== colors.features) this.picture.validity.invalidateAll();
    colors.features = features;
    if (!this.mayBlend) this.paint();
  }

  get drawsNothing(): boolean {
    return this.isBlank && !this.mayBlend;
  }

  draw(output: number): void {
    if (this.mayBlend) this.drawUncached(this.planes[0].features | output);
    else if (!this.isBlank) {
      this.bind();
      this.quads.uniforms.background.value.set(0, 0, 0, 0);
      this.quads.drawPicture('copy', PASSES.painted, output);
    }
  }

  /** A blend mode needs what lies under it, so cover that may have one cannot be kept as a picture. */
  private get mayBlend(): boolean {
    const { layers, hasEffects } = this.source.scene;
    for (let i = 0; hasEffects && i < layers.length; i++) {
      const { type, settings } = layers[i];
      if (bandOfLayer(layers[i]) !== COVER || !settings.visible) continue;
      if (settings.blend !== 'normal' || type === 'objects') return true;
    }
    return false;
  }
}
