import { AlwaysDepth, Vector4 } from 'three';
import type { WebGLRenderer } from 'three';
import type { BandPicture } from '../bands/band-picture.js';
import { wrap } from '../bands/blocks.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import { FEATURE } from '../light/features.js';
import type { DrawingParts, LightParts } from '../light/parts.js';
import { PictureLighter } from '../light/picture-lighter.js';
import { backdropOf } from '../stills/backdrop.js';
import type { Relighting } from '../stills/relighting.js';
import type { StillCache } from '../stills/still-cache.js';
import { Exposure } from './exposure.js';
import { setTextureCount, textureOf } from './extra-textures.js';
import { LitTiles } from './lit-tiles.js';
import { MovingShadows } from './moving-shadows.js';
import { Payoff } from './payoff.js';
import { SurfacePicture } from './surface-picture.js';

/** Each takes up to 72 bytes. */
const MOST_PIXELS = 2 ** 22;

/**
 * While light keeps changing, this paints the still picture from unlit ones. Each pixel that a change
 * reaches is then lit once, however many things overlap there.
 */
export class Relighter implements Relighting {
  readonly painter: PictureLighter;
  readonly payoff: Payoff;
  isOn = false;
  /** Whether the last frame showed what this has lit. */
  private wasShown = false;
  private isShown = false;
  private readonly parts: DrawingParts;
  private readonly light: LightParts;
  private readonly stills: StillCache;
  private readonly kept: SurfacePicture;
  private readonly shadows: MovingShadows;
  private readonly tiles: LitTiles;
  private readonly exposure: Exposure;
  private readonly backdrop = new Vector4();
  private background: string | null | undefined;
  private hadGround = false;

  constructor(parts: DrawingParts, light: LightParts, stills: StillCache) {
    const { raster, actors } = parts;
    this.parts = parts;
    this.light = light;
    this.stills = stills;
    this.payoff = new Payoff(raster);
    this.exposure = new Exposure(stills, actors.cast);

    const origins = [actors.records.origin, light.origin] as const;
    const options = { depthFunc: AlwaysDepth, depthWrite: true };
    const { ground } = light;
    const ofGround = { pictures: ground.pictures, uniforms: ground.uniforms, origins, options };
    const kept = (this.kept = new SurfacePicture(ofGround, stills.painter, raster));
    const pictures = [...ground.pictures, kept.picture];
    const uniforms = {
      ...ground.uniforms,
      ...kept.uniforms,
      givenBackdrop: { value: this.backdrop },
    };
    this.painter = new PictureLighter({
      pictures,
      origins,
      uniforms,
      options,
      defines: { CACHED: true },
    });
    const inView = { ...uniforms, ...raster.uniforms };
    this.tiles = new LitTiles(light, raster, { pictures, origins, uniforms: inView });
    this.shadows = new MovingShadows(parts.art, {
      pictures: [kept.picture, stills.picture],
      origins,
      uniforms: { ...inView, shade: textureOf(stills.picture, 1) },
    });

    stills.display.adopt([...this.tiles.passes, ...this.shadows.passes]);
    for (const pass of [actors.solid, actors.tied, actors.soft])
      light.extension.behindSurfaces.add(pass.material);
    ground.feed(kept.picture);
    ground.feed(stills.picture, () => this.isOn);
  }

  get surfaces(): BandPicture {
    return this.kept.picture;
  }

  get isChanging(): boolean {
    return this.payoff.changed > 0;
  }

  get drawsMovingShadows(): boolean {
    return this.wasShown && this.hasSharpSun;
  }

  /** Starts a frame. Returns the features that the actors' shaders need for it. */
  begin(): number {
    const { surfaces, field, extension } = this.light;
    surfaces.value = null;
    if (!this.canRun) this.stop();
    // Small blocks serve only lamps and soft shadows.
    const isCoarse = this.isOn && !(extension.features & FEATURE.LAMPS) && field.sun.softness === 0;
    if (isCoarse) this.stills.picture.pixelCost = 1;
    return this.isOn ? FEATURE.BEHIND_SURFACES : 0;
  }

  prepare(renderer: WebGLRenderer, needsDepths: boolean): boolean {
    const { painter, kept, stills, payoff } = this;
    const { ground, extension, surfaces, surfacesScroll } = this.light;
    const ofThings = extension.notes.features | FEATURE.SURFACES;
    const features = (painter.features = (ground.features | ofThings) & ~FEATURE.BEHIND_SURFACES);
    this.isShown = true;
    this.followUnderlay();
    kept.prepareFor(features);
    extension.paintUnlit(kept, renderer, ofThings);
    const { firstX, firstY, target } = kept.picture;
    surfaces.value = target.texture;
    surfacesScroll.value.set(
      wrap(firstX, target.width),
      wrap(firstY, target.height),
      target.width,
      target.height,
    );

    if (payoff.isAllChanged) {
      this.tiles.list(features, renderer.capabilities.maxVaryings, needsDepths);
      return true;
    }
    setTextureCount(stills.picture, this.hasSharpSun ? 2 : 1);
    if (this.hasSharpSun)
      this.shadows.list(this.light.field.sun, this.parts.raster, this.exposure, payoff);
    painter.raster.uniforms.cameraDepth.value.set(-1 / stills.painter.recipe.depthRange, 0, 0.5);
    return false;
  }

  trim(pass: QuadPass): void {
    this.exposure.trim(pass);
  }

  finish(output: number): void {
    const { features } = this.painter;
    this.wasShown = this.isShown;
    this.isShown = false;
    // Nothing keeps the ground's own lit picture up to date meanwhile.
    if (this.wasShown) this.parts.ground.invalidate();
    this.tiles.show(this.stills.picture, features, output);
    this.shadows.show(this.stills.picture, features, output);
  }

  weigh(litAgain: number, drawnLive: number): void {
    this.switchTo(this.payoff.decide(this.isOn, litAgain, drawnLive) && this.canRun);
  }

  stop(): void {
    this.switchTo(false);
  }

  release(): void {
    this.kept.release();
    this.painter.release();
    this.tiles.release();
    this.shadows.release();
  }

  private get hasSharpSun(): boolean {
    const { shadows, softness } = this.light.field.sun;
    return shadows && softness === 0;
  }

  private get canRun(): boolean {
    const { viewport } = this.parts.raster;
    return this.light.isDear && viewport.z * viewport.w <= MOST_PIXELS;
  }

  private switchTo(isOn: boolean): void {
    if (isOn === this.isOn) return;
    this.isOn = isOn;
    this.surfaces.release();
    setTextureCount(this.stills.picture, 1);
    this.stills.picture.clear();
  }

  private followUnderlay(): void {
    const { background } = this.parts.scene;
    const hasGround = !this.light.ground.isBlank;
    if (hasGround !== this.hadGround) this.stills.clearPictures();
    if (background !== this.background)
      this.backdrop.fromArray(backdropOf(background)).divideScalar(255);
    this.hadGround = hasGround;
    this.background = background;
  }
}
