import type { WebGLRenderer } from 'three';
import type { DrawMode } from '../geometry/order/draw-mode.js';
import { PieceMaterials } from '../geometry/pieces/piece-materials.js';
import { PieceSource } from '../geometry/pieces/piece-source.js';
import { ticksAt } from '../geometry/surface/polygon.js';
import type { Edges, Point2 } from '../math/shapes.js';
import { materialsRevision } from '../scene/materials/registry.js';
import type { Scene } from '../scene/scene.js';
import { ActorBand } from './actors/actor-band.js';
import { setBackground } from './background.js';
import { Compositor } from './compositor.js';
import type { FrameSettings } from './compositor.js';
import { frameGreys, frameMaterials, frameRaster, frameSampling } from './framing.js';
import { useCameraDepths, useOwnDepths } from './gpu/depth-scale.js';
import { Device } from './gpu/device.js';
import type { DrawSlot } from './gpu/draw-slot.js';
import { FEATURE } from './gpu/features.js';
import { PASSES } from './gpu/passes.js';
import { QuadRenderer } from './gpu/quad-renderer.js';
import { Raster } from './gpu/raster.js';
import type { IsoCamera } from './iso-camera.js';
import { LightUniforms } from './light/light-uniforms.js';
import { Shading } from './light/shading.js';
import { BlockGrid } from './pictures/block-grid.js';
import { Cover } from './pictures/cover.js';
import { FrameCache } from './pictures/frame-cache.js';
import { GBuffer } from './pictures/g-buffer.js';
import { Ground } from './pictures/ground.js';

/** What a world asks of its frames. */
export interface Style {
  readonly mode: DrawMode;
  readonly show: 'color' | 'depth';
  readonly filter: 'nearest' | 'linear';
  readonly detail: 'auto' | 'full';
  readonly parallax: boolean;
  readonly materials: boolean;
  /** For a picture that is drawn in parts, in place of the camera's centre. */
  readonly parallaxCenter: Point2 | null;
  /** The target holds four samples for each pixel of a canvas. */
  readonly isSupersampled: boolean;
  /** It is ours, and takes colours as a canvas does. */
  readonly hasOwnTarget: boolean;
}

/** The parts of a frame between which a host's meshes may come, in order. */
export const STAGES = ['ground', 'solids', 'translucent', 'cover', 'onTop'] as const;
export type Stage = (typeof STAGES)[number];

/** What lighting a pixel costs, as a multiple of drawing one. */
const LIGHT_COST = 3;

/** Draws one scene with one renderer. docs/architecture.md follows a frame through it. */
export class WorldRenderer {
  readonly device: Device;
  readonly actors: ActorBand;
  /** Those of the last frame. */
  readonly settings: FrameSettings = {
    isAlone: false,
    isDeferred: false,
    output: 0,
    light: 0,
  };
  isCached = false;
  /** The cache, if it holds all of a supersampled frame. It is then averaged from there, and not drawn. */
  finished: FrameCache | null = null;
  private readonly scene: Scene;
  private readonly source: PieceSource;
  private readonly quads: QuadRenderer;
  private readonly view = new Raster();
  private readonly grid = new BlockGrid();
  private readonly ground: Ground;
  private readonly cover: Cover;
  private readonly shading: Shading;
  private readonly gBuffer: GBuffer;
  private readonly cache: FrameCache;
  private readonly compositor: Compositor;
  private background: string | null = null;
  private materialsRevision = 0;

  constructor(scene: Scene, renderer: WebGLRenderer, slot: DrawSlot) {
    const { grid } = this;
    const uniforms = new LightUniforms(scene.projection);
    const source = (this.source = new PieceSource(scene));
    const device = (this.device = new Device(renderer, scene.projection));
    const quads = (this.quads = new QuadRenderer(device, slot, uniforms));
    this.scene = scene;
    source.sampling = device.sampling;
    this.ground = new Ground(source, grid, quads);
    this.actors = new ActorBand(device, source, {
      invalidate: this.invalidateActors,
      isTotal: this.isAllInvalid,
    });
    this.cover = new Cover(source, grid, quads);
    const bands = [this.ground.records, this.actors.records, this.cover.records];
    this.shading = new Shading(scene, source, uniforms, bands, {
      invalidate: this.invalidateLight,
    });
    this.gBuffer = new GBuffer(grid, quads);
    this.cache = new FrameCache(grid, quads);
    this.compositor = new Compositor(quads, this.ground, this.gBuffer, this.actors.lists);
  }

  /** The scene time at which an animation in the last frame moves on. */
  get expires(): number {
    const { ground, actors, cover, shading } = this;
    return Math.min(ground.expires, actors.expires, cover.expires, shading.expires);
  }

  get tilesVisited(): number {
    return this.ground.visited + this.actors.visited + this.cover.visited;
  }

  /** Brings everything up to date for a frame. `isAlone` says that nothing else is drawn in it. */
  prepare(camera: IsoCamera, style: Style, isAlone: boolean, colorWrite: boolean): void {
    const { quads, grid, actors } = this;
    const { origin, renderer } = this.device;
    frameRaster(this.view, renderer, camera);
    this.finished = null;
    if (this.isEmpty) return;
    this.settings.isAlone = isAlone;
    this.settings.output =
      (renderer.getRenderTarget() === null || style.hasOwnTarget ? 0 : FEATURE.LINEAR_OUTPUT) |
      (style.show === 'depth' ? FEATURE.SHOW_DEPTH : 0);
    quads.colorWrite = colorWrite;
    this.source.viewpoint.aim(
      this.scene,
      camera.turn,
      style.parallax ? (style.parallaxCenter ?? camera.center) : null,
    );
    this.followView(style);
    try {
      this.followScene(style.mode);
      useOwnDepths(quads.uniforms, actors.records.lowest, actors.records.highest);
      this.chooseWay();
      this.paintPictures();
    } finally {
      quads.toHost(grid.shown);
    }
    const hasNothingOver = this.cover.drawsNothing && actors.lists.onTop.length === 0;
    if (style.isSupersampled && this.isCached && hasNothingOver) this.finished = this.cache;
    camera.coverLifts(actors.records.lowest, actors.records.highest);
    if (!isAlone) useCameraDepths(quads.uniforms, camera, origin);
    frameGreys(quads.uniforms, this.view, origin, this.scene.changes.maxZ);
  }

  draw(stage: Stage): void {
    const { settings, compositor, quads } = this;
    if (this.isEmpty || this.finished !== null) return;
    quads.toHost(this.grid.shown);
    if (stage === 'cover') this.cover.draw(settings.output);
    else if (stage === 'onTop') {
      const features = settings.output | settings.light;
      quads.drawPieces(this.actors.lists.onTop, PASSES.painted, features);
    } else if (this.isCached) {
      if (stage === 'ground') this.cache.draw();
    } else if (stage === 'ground') this.drawGround();
    else if (stage === 'solids') compositor.drawSolids(settings);
    else compositor.drawTranslucent(settings);
  }

  /** Goes through a frame without drawing it, and resolves once its shaders are compiled. */
  rehearse(camera: IsoCamera, style: Style, isAlone: boolean): Promise<void> {
    const { quads } = this;
    quads.isRehearsal = true;
    try {
      this.prepare(camera, style, isAlone, true);
      for (const stage of STAGES) this.draw(stage);
    } finally {
      quads.isRehearsal = false;
      for (const { picture } of [this.ground, this.cover, this.gBuffer, this.cache])
        picture.skip(false);
    }
    return quads.compileAll();
  }

  /** Compiles stand-ins for the shaders of light, so that a first light will hold no frame. */
  async prepareForLight(): Promise<void> {
    const { programs } = this.quads;
    const { light } = this.settings;
    const lit = FEATURE.LIT | (light & (FEATURE.FOG | FEATURE.SMOOTH_FOG));
    await programs.addStandIn('piece', 0);
    await programs.addStandIn('groundSurface', FEATURE.G_BUFFER);
    await programs.addStandIn('piece', FEATURE.G_BUFFER);
    await programs.addStandIn('piece', lit);
    await programs.addStandIn('resolve', lit);
    await programs.addStandIn('resolve', lit | FEATURE.NORMALS);
  }

  private get isEmpty(): boolean {
    return this.view.width < 1 || this.view.height < 1;
  }

  private followView(style: Style): void {
    const { grid, ground, actors, cover, shading } = this;
    const { origin, art, sampling } = this.device;
    grid.follow(this.view, style.isSupersampled ? 2 : 1);
    ground.picture.followGrid();
    cover.picture.followGrid();
    this.gBuffer.picture.followGrid();
    this.cache.picture.followGrid();

    const isResampled = sampling.follow(this.view.scaleX, style, style.isSupersampled);
    const isRedefined = style.materials && this.followMaterials();
    const hasNewArt =
      art.follow(this.scene.art, sampling.renditions.dropped) || isResampled || isRedefined;
    const isNewlyShaded = shading.prepareRecords();
    if (origin.follow(grid.raster.area) || hasNewArt || isNewlyShaded) {
      actors.invalidate();
      ground.invalidateRecords();
      cover.invalidateRecords();
      shading.invalidateTables();
    }
    if (hasNewArt || isNewlyShaded) {
      ground.invalidateAll();
      cover.invalidateAll();
    }
    grid.raster.aim(this.quads.uniforms, origin);
    frameSampling(this.quads.uniforms, sampling);
    frameMaterials(this.quads.uniforms, this.source.viewpoint.turn, origin);
  }

  /** Returns whether a definition has been replaced. */
  private followMaterials(): boolean {
    const { scene, source } = this;
    if (!scene.hasMaterials && !scene.tiles.hasMaterials) return false;
    const isRedefined = this.materialsRevision !== materialsRevision();
    this.materialsRevision = materialsRevision();
    if (isRedefined || source.materials === null) source.materials = new PieceMaterials(scene);
    source.materials.follow();
    return isRedefined;
  }

  private followScene(mode: DrawMode): void {
    const { settings, grid, ground, cover, shading, scene } = this;
    const isShaded = shading.isOn && !(settings.output & FEATURE.SHOW_DEPTH);
    ground.readChanges();
    cover.readChanges();
    if (isShaded) shading.update(grid.raster.area);
    this.actors.update(mode, this.view, grid.raster, settings.isAlone && !isShaded);
    // Dashes are translucent, so the G-buffer holds none.
    this.actors.followTime(scene.time, this.cache.picture);
    this.quads.uniforms.ticks.value = ticksAt(scene.time);
    if (ground.update(isShaded ? shading.features : 0)) {
      this.gBuffer.picture.invalidateWith(ground.picture);
      this.cache.picture.invalidateWith(ground.picture);
    }
    // Only painting the cover shows whether it has normals.
    let light: number;
    do cover.update((light = isShaded ? shading.features : 0));
    while (isShaded && light !== shading.features);

    if (light !== settings.light || scene.background !== this.background) {
      this.cache.picture.validity.invalidateAll();
    }
    settings.light = light;
    this.background = scene.background;
  }

  /** A picture is used where the pixels that it saves outnumber those that it costs. */
  private chooseWay(): void {
    const { settings, actors } = this;
    const { raster } = this.grid;
    const overdraw = (actors.area * raster.scaleX * raster.scaleY) / (raster.width * raster.height);
    const isShaded = settings.light !== 0;
    if (settings.isAlone) {
      const changed = this.cache.picture.validity.invalidShare;
      const saving = (overdraw + (isShaded ? LIGHT_COST : 0)) * (1 - changed);
      this.isCached = saving > changed && settings.output === 0;
      settings.isDeferred = isShaded;
    } else {
      // A mesh may come between any two translucent texels, so only the solid ones can be kept.
      const changed = this.gBuffer.picture.validity.invalidShare;
      const mayKeep = !actors.lists.solid.isEmpty && !(settings.output & FEATURE.SHOW_DEPTH);
      this.isCached = false;
      settings.isDeferred = isShaded || (mayKeep && overdraw * (1 - changed) > 1 + changed);
    }
  }

  private paintPictures(): void {
    const { settings, gBuffer, cache, compositor } = this;
    if (settings.isDeferred) gBuffer.paint(this.ground, this.actors.lists.solid, settings.light);
    else gBuffer.picture.skip(!settings.isAlone);
    if (!this.isCached) cache.picture.skip(settings.isAlone);
    else if (cache.beginPainting()) {
      this.drawGround();
      compositor.drawSolids(settings);
      compositor.drawTranslucent(settings);
    }
  }

  private drawGround(): void {
    setBackground(
      this.quads.uniforms.background.value,
      this.settings.isAlone ? this.background : null,
    );
    this.compositor.drawGround(this.settings);
  }

  private readonly invalidateActors = (edges: Edges): void => {
    this.gBuffer.picture.invalidate(edges);
    this.cache.picture.invalidate(edges);
  };

  private readonly isAllInvalid = (): boolean =>
    this.gBuffer.picture.validity.isAllInvalid && this.cache.picture.validity.isAllInvalid;

  private readonly invalidateLight = (edges: Edges): void => {
    this.cache.picture.invalidate(edges);
    this.cover.picture.invalidate(edges);
  };
}
