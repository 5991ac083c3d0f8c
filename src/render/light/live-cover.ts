import { bandOfLayer, COVER } from '../../geometry/surface/bands.js';
import type { Piece } from '../../geometry/surface/piece.js';
import type { Painter } from '../bands/band-picture.js';
import { pieceMaterial } from '../gpu/materials.js';
import { QuadPass } from '../gpu/quad-pass.js';
import { Raster } from '../gpu/raster.js';
import { Records } from '../gpu/records.js';
import { drawInRuns } from './blend-runs.js';
import type { DrawingParts } from './parts.js';

/**
 * A blend mode needs what lies under it, so cover that may have one is drawn afresh in each frame.
 * Meanwhile this stands in as the painter of the cover's picture, and paints nothing.
 */
export class LiveCover implements Painter {
  readonly raster = new Raster();
  visited = 0;
  /** The scene time at which an animation in view moves on. */
  expires = Infinity;
  private readonly parts: DrawingParts;
  private readonly view = new Raster();
  private readonly records: Records;
  private readonly pass: QuadPass;

  constructor(parts: DrawingParts) {
    const { cover, scene, art } = parts;
    this.parts = parts;
    this.records = new Records(scene.projection, art);
    this.pass = new QuadPass('cover', pieceMaterial(this.view, this.records, { late: true }));
    cover.pass.material.onBeforeRender = (renderer, host, camera, geometry) => {
      if (cover.picture.painter !== this) return;
      drawInRuns(renderer, host, camera, this.pass, this.records);
      geometry.drawRange.count = -1;
    };
  }

  update(variant: number): void {
    const { pass, records, view } = this;
    const { cover, painter, raster, source } = this.parts;
    const wanted = this.isNeeded() ? this : painter;
    if (cover.picture.painter !== wanted) cover.invalidate();
    cover.picture.painter = wanted;
    this.expires = Infinity;
    if (wanted !== this) return;
    view.left = raster.left;
    view.top = raster.top;
    view.scaleX = raster.scaleX;
    view.scaleY = raster.scaleY;
    view.bottomUp = raster.bottomUp;
    view.viewport.copy(raster.viewport);
    records.origin.follow(view.area);
    pass.restart();
    this.expires = source.visitBand(COVER, view.area, this.add);
    records.upload();
    view.aim(records.origin);
    pass.finish();
    pass.material.choose(variant | records.variant);
  }

  begin(): void {}

  /** A picture that seems blank would not be drawn, and so this neither. */
  paint(): number {
    this.visited++;
    return Infinity;
  }

  flush(): void {}

  release(): void {
    this.records.dispose();
    this.pass.release();
    this.pass.forget();
  }

  private isNeeded(): boolean {
    const { layers, hasEffects } = this.parts.scene;
    for (let i = 0; hasEffects && i < layers.length; i++) {
      const { type, settings } = layers[i];
      if (bandOfLayer(layers[i]) !== COVER || !settings.visible) continue;
      if (settings.blend !== 'normal' || type === 'objects') return true;
    }
    return false;
  }

  private readonly add = (piece: Piece): void => {
    if (!this.view.holdsPixel(piece)) return;
    this.records.write(this.pass.quads, piece);
    this.pass.push(this.pass.quads);
  };
}
