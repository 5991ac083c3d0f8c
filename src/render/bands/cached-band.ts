import { LessEqualDepth, Vector4 } from 'three';
import type { WebGLRenderer } from 'three';
import { hasParallax } from '../../pieces/layer-pieces.js';
import type { Scene } from '../../scene/scene.js';
import { CellChanges } from '../cell-changes.js';
import { bandMaterial } from '../gpu/materials.js';
import { QuadPass } from '../gpu/quad-pass.js';
import type { Raster } from '../gpu/raster.js';
import { RENDER_ORDER } from '../render-order.js';
import type { BandPainter, FlatBand } from './band-painter.js';
import { BandPicture } from './band-picture.js';
import { wrap } from './blocks.js';

/** The ground or the cover: one quad that shows a cached picture, which follows the scene. */
export class CachedBand {
  readonly pass: QuadPass;
  /** The scene time at which an animation in view moves on. */
  expires = Infinity;
  private readonly scene: Scene;
  private readonly band: FlatBand;
  private readonly view: Raster;
  private readonly picture: BandPicture;
  private readonly cellChanges: CellChanges;
  private readonly scroll = new Vector4();
  /** What the picture was painted for. */
  private shiftX = 0;
  private shiftY = 0;
  private fadeRevision = 0;

  constructor(scene: Scene, band: FlatBand, view: Raster, painter: BandPainter) {
    this.scene = scene;
    this.band = band;
    this.view = view;
    this.picture = new BandPicture(band, painter);
    this.cellChanges = new CellChanges(scene, band);
    const own = { picture: { value: this.picture.target.texture }, scroll: { value: this.scroll } };
    const options =
      band === 'ground' ? { depthFunc: LessEqualDepth, depthWrite: true } : { late: true };
    const material = bandMaterial({ ...view.uniforms, ...own }, options);
    this.pass = new QuadPass(band, material, RENDER_ORDER[band]);
  }

  /** Whether the scene has anything for it. */
  get isUsed(): boolean {
    const { layers, terrain } = this.scene;
    for (let i = 0; i < layers.length; i++) {
      if (layers[i].settings.band === this.band && layers[i].settings.visible) return true;
    }
    return this.band === 'ground' && terrain.heights.count > 0;
  }

  invalidate(): void {
    this.picture.clear();
  }

  update(renderer: WebGLRenderer, variant: number): void {
    const { picture, pass } = this;
    if (!this.cellChanges.read(picture.spoil) || this.hasShifted()) picture.clear();
    this.expires = Infinity;
    pass.restart();
    if (this.isUsed) {
      picture.update(renderer, this.view, this.scene.time);
      const { width, height } = picture.target;
      this.scroll.set(wrap(picture.firstX, width), wrap(picture.firstY, height), width, height);
      this.expires = picture.expires;
      if (!picture.isBlank) pass.push(0);
    }
    pass.finish();
    pass.material.choose(variant);
  }

  release(): void {
    this.picture.release();
    this.pass.forget();
  }

  /** Whether parallax or a fade has changed what the band shows. */
  private hasShifted(): boolean {
    const { layers, parallaxShift, fade } = this.scene;
    const fadeRevision = this.band === 'cover' ? (fade?.entity.revision ?? 0) : 0;
    const panned = parallaxShift.x !== this.shiftX || parallaxShift.y !== this.shiftY;
    let shifted = fadeRevision !== this.fadeRevision;
    for (let i = 0; panned && i < layers.length; i++) {
      shifted ||= layers[i].settings.band === this.band && hasParallax(layers[i]);
    }
    this.shiftX = parallaxShift.x;
    this.shiftY = parallaxShift.y;
    this.fadeRevision = fadeRevision;
    return shifted;
  }
}
