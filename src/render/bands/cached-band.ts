import { LessEqualDepth, Vector4 } from 'three';
import type { WebGLRenderer } from 'three';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { bandOfLayer, GROUND } from '../../geometry/surface/bands.js';
import { bandMaterial } from '../gpu/materials.js';
import { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import { RENDER_ORDER } from '../render-order.js';
import { watchBand } from '../staleness.js';
import type { BandPainter } from './band-painter.js';
import { BandPicture } from './band-picture.js';
import { wrap } from './blocks.js';
import type { Overprinter } from './overprinter.js';

/** The ground or the cover: one quad that shows a cached picture, which follows the scene. */
export class CachedBand {
  readonly pass: QuadPass;
  /** The scene time at which an animation in view moves on. */
  expires = Infinity;
  overprinter: Overprinter | null = null;
  private readonly source: PieceSource;
  private readonly band: number;
  private readonly view: Raster;
  readonly picture: BandPicture;
  private readonly readChanges: () => boolean;
  private readonly scroll = new Vector4();

  constructor(source: PieceSource, band: number, view: Raster, painter: BandPainter) {
    this.source = source;
    this.band = band;
    this.view = view;
    this.picture = new BandPicture(band, painter);
    this.readChanges = watchBand(source, band, {
      spoil: (edges) => (this.overprinter ?? this.picture).spoil(edges),
    });
    const own = { picture: { value: this.picture.target.texture }, scroll: { value: this.scroll } };
    const options =
      band === GROUND ? { depthFunc: LessEqualDepth, depthWrite: true } : { late: true };
    const material = bandMaterial({ ...view.uniforms, ...own }, options);
    const name = band === GROUND ? 'ground' : 'cover';
    this.pass = new QuadPass(name, material, RENDER_ORDER[name]);
  }

  /** Whether the scene has anything for it. */
  get isUsed(): boolean {
    const { layers, terrain } = this.source.scene;
    for (let i = 0; i < layers.length; i++) {
      if (bandOfLayer(layers[i]) === this.band && layers[i].settings.visible) return true;
    }
    return this.band === GROUND && terrain.heights.count > 0;
  }

  invalidate(): void {
    this.picture.clear();
  }

  update(renderer: WebGLRenderer, variant: number): void {
    const { picture, pass } = this;
    if (!this.readChanges()) picture.clear();
    const over = this.overprinter?.plan();
    this.expires = Infinity;
    pass.restart();
    if (this.isUsed) {
      picture.update(renderer, this.view, this.source.viewpoint.time, over);
      const { width, height } = picture.target;
      this.scroll.set(wrap(picture.firstX, width), wrap(picture.firstY, height), width, height);
      this.expires = picture.expires;
      if (!picture.isBlank) pass.push(0);
    }
    pass.material.choose(variant);
  }

  release(): void {
    this.picture.release();
    this.pass.forget();
  }
}
