import { FloatType } from 'three';
import type { IUniform, WebGLRenderer, WebGLRenderTarget } from 'three';
import keepGround from '../../../shaders/light/keep-ground.frag.glsl?raw';
import type { Rect } from '../../math/shapes.js';
import { ACTOR } from '../../geometry/surface/bands.js';
import { BandPicture } from '../bands/band-picture.js';
import type { Painter } from '../bands/band-picture.js';
import type { Raster } from '../gpu/raster.js';
import { FEATURE } from '../light/features.js';
import { PictureLighter } from '../light/picture-lighter.js';
import type { PictureSetup } from '../light/picture-material.js';
import { setTextureCount, textureOf } from './extra-textures.js';

/** Its textures, each with the features that need it. shaders/light/surface.glsl says what they hold. */
const TEXTURES = {
  surfaces: FEATURE.SURFACES,
  footprints: FEATURE.SUN_SHADOWS | FEATURE.LAMP_SHADOWS,
  faces: FEATURE.RAMPS,
  normals: FEATURE.NORMAL_MAPS,
};
const NEEDS = Object.values(TEXTURES);
/** The features that change how the ground is kept. */
const OF_GROUND = FEATURE.SURFACES | FEATURE.NOTED | FEATURE.NORMAL_MAPS;

/** The ground and the solid texels of still things, unlit, with all that light needs to know of them. */
export class SurfacePicture implements Painter {
  readonly picture = new BandPicture(ACTOR, this);
  readonly uniforms: Record<string, IUniform>;
  readonly raster: Raster;
  readonly visited = 0;
  readonly replaces = true;
  private readonly ground: PictureLighter;
  private readonly things: Painter;
  private readonly view: Raster;

  constructor(ground: PictureSetup, things: Painter, view: Raster) {
    const { picture } = this;
    picture.target.depthBuffer = true;
    picture.target.texture.type = FloatType;
    this.raster = things.raster;
    this.ground = new PictureLighter(
      { ...ground, defines: { KEEPS_SURFACES: true } },
      keepGround,
      this.raster,
    );
    this.things = things;
    this.view = view;
    const named = Object.keys(TEXTURES).map((name, i) => [name, textureOf(picture, i)] as const);
    this.uniforms = Object.fromEntries(named);
  }

  /** Makes it hold what some features need. */
  prepareFor(features: number): void {
    let count = NEEDS.length;
    while ((features & NEEDS[count - 1]) === 0) count--;
    setTextureCount(this.picture, count);
    if ((features & OF_GROUND) !== this.ground.features) this.picture.clear();
    this.ground.features = features & OF_GROUND;
  }

  update(renderer: WebGLRenderer): void {
    this.picture.update(renderer, this.view, 0);
  }

  begin(renderer: WebGLRenderer, target: WebGLRenderTarget): void {
    this.ground.begin(renderer, target);
    this.things.begin(renderer, target);
  }

  paint(band: number, pixels: Rect): number {
    this.ground.paint(band, pixels);
    return this.things.paint(band, pixels);
  }

  flush(): void {
    this.ground.flush();
    this.things.flush();
  }

  release(): void {
    this.picture.release();
    this.ground.release();
  }
}
