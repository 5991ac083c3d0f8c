import { FloatType } from 'three';
import type { IUniform, WebGLRenderer } from 'three';
import { ACTOR } from '../../surface/bands.js';
import { BandPicture } from '../bands/band-picture.js';
import type { Painter } from '../bands/band-picture.js';
import type { Raster } from '../gpu/raster.js';
import { FEATURE } from '../light/features.js';
import { setTextureCount, textureOf } from './extra-textures.js';

/** Its textures, each with the features that need it. shaders/light/surface.glsl says what they hold. */
const TEXTURES = {
  surfaces: FEATURE.SURFACES,
  footprints: FEATURE.SUN_SHADOWS | FEATURE.LAMP_SHADOWS,
  faces: FEATURE.RAMPS,
  normals: FEATURE.NORMAL_MAPS,
};
const NEEDS = Object.values(TEXTURES);

/** The solid texels of still things, unlit, with all that light needs to know of them. */
export class SurfacePicture {
  readonly picture: BandPicture;
  readonly uniforms: Record<string, IUniform>;
  private readonly view: Raster;

  constructor(painter: Painter, view: Raster) {
    const picture = (this.picture = new BandPicture(ACTOR, painter));
    picture.target.depthBuffer = true;
    picture.target.texture.type = FloatType;
    this.view = view;
    const named = Object.keys(TEXTURES).map((name, i) => [name, textureOf(picture, i)] as const);
    this.uniforms = Object.fromEntries(named);
  }

  /** Makes it hold what some features need. */
  prepareFor(features: number): void {
    let count = NEEDS.length;
    while ((features & NEEDS[count - 1]) === 0) count--;
    setTextureCount(this.picture, count);
  }

  update(renderer: WebGLRenderer): void {
    this.picture.update(renderer, this.view, 0);
  }
}
