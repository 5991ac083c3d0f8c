import { Vector2, Vector4 } from 'three';
import type { IUniform } from 'three';
import pictureFragment from '../../../shaders/light/picture.frag.glsl?raw';
import picturePassed from '../../../shaders/light/picture.glsl?raw';
import pictureVertex from '../../../shaders/light/picture.vert.glsl?raw';
import type { BandPicture } from '../bands/band-picture.js';
import { wrap } from '../bands/blocks.js';
import { PassMaterial } from '../gpu/materials.js';
import type { PassOptions } from '../gpu/materials.js';
import type { Origin } from '../gpu/origin.js';
import { VARIANT } from '../gpu/variants.js';
import { definesOf } from './features.js';
import { LIGHT_FUNCTIONS, TERMS } from './sources.js';

/** What a pass over pictures is made from. */
export interface PictureSetup {
  /** Up to four, in the order that its shaders name their places. */
  readonly pictures: readonly BandPicture[];
  readonly uniforms: Record<string, IUniform>;
  /** The one that its raster is aimed from, and that of light. */
  readonly origins: readonly [Origin, Origin];
  readonly options?: PassOptions;
  readonly defines?: Record<string, boolean | number>;
}

/** For a pass that reads pictures which were painted unlit, and replaces what it covers. */
export class PictureMaterial extends PassMaterial {
  private readonly setup: PictureSetup;
  private readonly scrolls = [0, 1, 2, 3].map(() => new Vector4(0, 0, 1, 1));
  private readonly rasterOrigin = new Vector2();
  private features = -1;
  private output = -1;

  constructor(vertex: string, fragment: string, setup: PictureSetup) {
    super(
      [
        `${TERMS}${picturePassed}${pictureVertex}${vertex}`,
        `uniform highp sampler2DArray art;${LIGHT_FUNCTIONS}${picturePassed}${pictureFragment}${fragment}`,
      ],
      { ...setup.uniforms },
      { ...setup.options, blends: false },
    );
    this.setup = setup;
    this.uniforms.scrolls = { value: this.scrolls };
    this.uniforms.rasterOrigin = { value: this.rasterOrigin };
  }

  /** (x, y) is the number of the raster's first pixel, by which every picture wraps. */
  scrollTo(x: number, y: number): void {
    const { pictures, origins } = this.setup;
    for (let i = 0; i < pictures.length; i++) {
      const { width, height } = pictures[i].target;
      this.scrolls[i].set(wrap(x, width), wrap(y, height), width, height);
    }
    this.rasterOrigin.set(origins[0].x - origins[1].x, origins[0].y - origins[1].y);
  }

  /** Chooses its variant, by bits of `FEATURE` and of `VARIANT`. */
  fit(features: number, wanted = 0): void {
    const output = wanted | (this.depthTest ? VARIANT.DEPTH : 0);
    if (features === this.features && output === this.output) return;
    this.features = features;
    this.output = output;
    const chosen = { ...definesOf(features), ...definesOf(output, VARIANT) };
    this.defines = { ...chosen, ...this.setup.defines, LIGHTS_PICTURES: true };
    this.needsUpdate = true;
  }
}
