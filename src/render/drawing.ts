import type { WebGLRenderer } from 'three';
import type { DrawMode } from '../geometry/order/draw-mode.js';
import { PieceSource } from '../geometry/pieces/piece-source.js';
import type { Scene } from '../scene/scene.js';
import { COVER, GROUND } from '../geometry/surface/bands.js';
import { ActorBand } from './actors/actor-band.js';
import { BandPainter } from './bands/band-painter.js';
import { CachedBand } from './bands/cached-band.js';
import { frameDepth, frameRaster } from './framing.js';
import { ArtTexture } from './gpu/art-texture.js';
import { VARIANT } from './gpu/materials.js';
import type { QuadPass } from './gpu/quad-pass.js';
import { Raster } from './gpu/raster.js';
import type { IsoCamera } from './iso-camera.js';
import { StillCache } from './stills/still-cache.js';
import { LitDrawing } from './light/lit-drawing.js';
import { Overprinter } from './bands/overprinter.js';

/** How a frame is to be drawn. */
export interface Style {
  readonly mode: DrawMode;
  readonly show: 'color' | 'depth';
  readonly filter: 'nearest' | 'linear';
  readonly detail: 'auto' | 'full';
  readonly parallax: boolean;
}

/** The largest block of texels that a far zoom averages. */
const MAX_BLOCK = 64;

/** All that the GPU holds for one scene, and the work of bringing it up to date for a frame. */
export class Drawing {
  /** In the order that they are drawn. */
  readonly passes: QuadPass[];
  /** The scene time of the last frame, and that at which an animation in view moves on. */
  drawnAt = 0;
  expires = Infinity;
  tilesVisited = 0;
  readonly scene: Scene;
  readonly source: PieceSource;
  readonly raster = new Raster();
  readonly art = new ArtTexture();
  readonly painter: BandPainter;
  readonly ground: CachedBand;
  readonly actors: ActorBand;
  readonly cover: CachedBand;
  stills: StillCache | null = null;
  private light: LitDrawing | null = null;
  private artRevision = 0;
  /** A renderer replaces its `properties` when its context is restored. */
  private context: unknown = null;

  constructor(scene: Scene) {
    this.scene = scene;
    const source = (this.source = new PieceSource(scene));
    this.painter = new BandPainter(source, this.art);
    this.ground = new CachedBand(source, GROUND, this.raster, this.painter);
    this.actors = new ActorBand(source, this.raster, this.art);
    this.cover = new CachedBand(source, COVER, this.raster, this.painter);
    this.passes = [this.ground.pass, ...this.actors.passes, this.cover.pass];
    this.passes.sort((a, b) => a.renderOrder - b.renderOrder);
  }

  showPassesOf(mode: DrawMode): void {
    this.actors.showPassesOf(mode);
  }

  /** `isAlone` says that nothing else will be tested against its depths. */
  prepare(renderer: WebGLRenderer, camera: IsoCamera, style: Style, isAlone: boolean): void {
    const { scene, raster, painter, ground, actors, cover } = this;
    if (renderer.properties !== this.context) this.adopt(renderer);
    frameRaster(raster, renderer, camera);
    if (raster.viewport.z < 1 || raster.viewport.w < 1) return;
    this.source.viewpoint.aim(scene, camera.turn, style.parallax ? camera.center : null);
    this.dropWhatIsStale(style);

    const filter = style.filter === 'linear' ? VARIANT.SMOOTH : 0;
    const output =
      (renderer.getRenderTarget() === null ? 0 : VARIANT.LINEAR_OUTPUT) |
      (style.show === 'depth' ? VARIANT.SHOW_DEPTH : 0);
    painter.variant = filter;
    painter.visited = this.light?.update(renderer, filter, output) ?? 0;
    actors.update(style.mode, output | filter, isAlone && !this.stills?.relighting?.isOn);
    const { records } = actors;
    // The ground can hide only what reaches below it, and writing depth doubles its cost.
    ground.pass.material.depthTest = !isAlone || records.lowest < 0;
    this.takeShortCuts();
    if (this.stills) this.stills.update(renderer, output | filter, isAlone);
    else ground.update(renderer, output);
    cover.update(renderer, output);
    records.upload();
    for (let i = 0; i < this.passes.length; i++) this.passes[i].finish();

    camera.coverLifts(records.lowest, records.highest);
    raster.aim(records.origin);
    frameDepth(raster, camera, records.origin, scene.changes.maxZ * scene.projection.rise);
    this.drawnAt = scene.time;
    this.expires = Math.min(
      ground.expires,
      actors.expires,
      cover.expires,
      this.light?.expires ?? Infinity,
    );
    this.tilesVisited = painter.visited + actors.visited;
  }

  /** Makes the frame that is under way draw nothing. */
  blank(): void {
    this.actors.invalidate();
    this.stills?.blank();
    for (const pass of this.passes) {
      pass.restart();
      pass.finish();
    }
  }

  dispose(): void {
    this.release();
    for (const pass of this.passes) pass.release();
  }

  private takeShortCuts(): void {
    const { scene, actors, ground, raster } = this;
    ground.overprinter ??= new Overprinter(this.source, ground.picture, this.painter, raster);
    if (actors.cast.byTie.count > 0) this.stills ??= new StillCache(scene, actors, ground, raster);
  }

  private dropWhatIsStale({ detail }: Style): void {
    const { scene, art } = this;
    const texelsPerPixel = detail === 'auto' ? 1 / this.raster.scaleX : 1;
    const block = texelsPerPixel > 2 ? 2 ** Math.floor(Math.log2(texelsPerPixel)) : 1;
    const reloaded = art.setBlockSide(Math.min(block, MAX_BLOCK));
    const collected =
      scene.art.revision !== this.artRevision && art.collect(scene.art.removedTexels);
    this.artRevision = scene.art.revision;
    const isNewlyLit = scene.isShaded && this.light === null;
    if (isNewlyLit) this.light = new LitDrawing(this);
    if (!reloaded && !collected && !isNewlyLit) return;
    this.light?.invalidate();
    this.ground.invalidate();
    this.actors.invalidate();
    this.cover.invalidate();
  }

  private adopt(renderer: WebGLRenderer): void {
    if (this.context !== null) this.release();
    this.context = renderer.properties;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    this.art.maxLayers = gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) as number;
    this.actors.records.maxRows = renderer.capabilities.maxTextureSize;
  }

  private release(): void {
    this.context = null;
    this.art.dispose();
    this.painter.release();
    this.ground.release();
    this.actors.release();
    this.stills?.release();
    this.cover.release();
    this.light?.release();
  }
}
