import fragment from '../../../shaders/light/moving-shadow.frag.glsl?raw';
import vertex from '../../../shaders/light/moving-shadow.vert.glsl?raw';
import { OUTLINE } from '../../lighting/caster.js';
import type { Caster } from '../../lighting/caster.js';
import type { Sunlight } from '../../lighting/sunlight.js';
import type { BandPicture } from '../bands/band-picture.js';
import type { ArtTexture } from '../gpu/art-texture.js';
import type { Raster } from '../gpu/raster.js';
import { CasterTable } from '../light/caster-table.js';
import type { PictureSetup } from '../light/picture-material.js';
import { PixelBox } from '../stills/pixel-space.js';
import type { Exposure } from './exposure.js';
import type { Payoff } from './payoff.js';
import { ViewPass } from './view-pass.js';

/** A ray starts a little off its surface. In art pixels. */
const MARGIN = 0.5;

/**
 * Draws the sun's sharp shadows of moving casters over the still picture. Each quad tests one caster,
 * and shows the surfaces that it shadows as they look without the sun.
 *
 * A quad's texels are its edges in pixels, and its caster's address. There lie an outline's art and
 * feet, or a chain of one solid.
 */
export class MovingShadows extends CasterTable {
  /** For solids, and for outlines. */
  readonly passes: ViewPass[];
  private readonly pixels = new PixelBox();

  constructor(art: ArtTexture, setup: PictureSetup) {
    super(setup.origins[1], art);
    const uniforms = { ...setup.uniforms, shadows: this.uniform };
    this.passes = [false, true].map((OF_OUTLINES) => {
      const own = { ...setup, uniforms, defines: { OF_OUTLINES } };
      return new ViewPass('moving shadows', vertex, fragment, own);
    });
  }

  /** Lists what may show of them, and tells `payoff` what they would otherwise spoil. */
  list(
    sun: Sunlight,
    { left, top, scaleX, scaleY }: Raster,
    exposure: Exposure,
    payoff: Payoff,
  ): void {
    const { casters } = sun.moving;
    if (casters.length > 0) this.restart();
    for (let i = 0; i < casters.length; i++) {
      const edges = sun.shadowOf(casters[i]);
      // Where it was, and where it is.
      payoff.noteChange(edges, 2);
      this.pixels.set(
        limited(Math.floor((edges.left - left - MARGIN) * scaleX)),
        limited(Math.floor((edges.top - top - MARGIN) * scaleY)),
        limited(Math.ceil((edges.right - left + MARGIN) * scaleX)),
        limited(Math.ceil((edges.bottom - top + MARGIN) * scaleY)),
      );
      exposure.find(this.pixels, sun.nearestInShadow(casters[i]));
      if (exposure.count > 0) this.addQuads(casters[i], exposure);
    }
  }

  show(picture: BandPicture, features: number, output: number): void {
    this.passes[0].show(picture, features, output);
    this.passes[1].show(picture, features, output);
  }

  release(): void {
    this.dispose();
    for (const pass of this.passes) pass.release();
  }

  private addQuads(caster: Caster, { parts, count }: Exposure): void {
    const { kind, feetX, feetY, feetZ } = caster;
    const address = this.take(3);
    if (kind === OUTLINE) {
      this.writeArt(address, caster);
      this.setFloats(address + 2, feetX - this.origin.x, feetY - this.origin.y, feetZ, 0);
    } else {
      this.startChain(address, address + 1);
      this.writeSolid(address + 1, caster, 0, this.addShape(caster));
    }
    for (let i = 0; i < count; i++) {
      const { left, top, right, bottom } = parts[i];
      const quad = this.take(2);
      this.setWords(quad, left, top, right, bottom);
      this.setWords(quad + 1, address, 0, 0, 0);
      this.passes[+(kind === OUTLINE)].push(quad);
    }
  }
}

function limited(pixel: number): number {
  return Math.min(Math.max(pixel, 0), 2 ** 30);
}
