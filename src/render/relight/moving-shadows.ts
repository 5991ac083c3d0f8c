import fragment from '../../../shaders/light/moving-shadow.frag.glsl?raw';
import vertex from '../../../shaders/light/moving-shadow.vert.glsl?raw';
import { OUTLINE } from '../../shading/caster.js';
import type { BandPicture } from '../bands/band-picture.js';
import type { Raster } from '../gpu/raster.js';
import { FEATURE } from '../light/features.js';
import type { LightParts } from '../light/parts.js';
import type { PictureSetup } from '../light/picture-material.js';
import { SLOT } from '../light/sun-table.js';
import { Table } from '../light/table.js';
import { ViewPass } from './view-pass.js';

/**
 * Draws the sun's sharp shadows of moving casters over the still picture. Each is a quad that tests
 * one caster, and shows the surfaces that it shadows as they look without the sun.
 */
export class MovingShadows {
  /** For solids, and for outlines. */
  readonly passes: ViewPass[];
  private readonly light: LightParts;
  private readonly table = new Table();

  constructor(light: LightParts, setup: PictureSetup) {
    const own = { ...setup, uniforms: { ...setup.uniforms, shadows: this.table.uniform } };
    this.light = light;
    this.passes = [0, 1].map(() => new ViewPass('moving shadows', vertex, fragment, own));
  }

  /** Lists those in view. Returns how many pixels they cover. */
  list(view: Raster): number {
    const { table, passes } = this;
    const { field, sunTable } = this.light;
    const { moving } = field.casters;
    const { left, top, scaleX, scaleY, viewport } = view;
    let pixels = 0;
    table.restart();
    for (let i = 0; i < moving.length; i++) {
      const edges = field.sun.shadowOf(moving[i]);
      const x0 = Math.max(Math.floor((edges.left - left) * scaleX - 1), 0);
      const y0 = Math.max(Math.floor((edges.top - top) * scaleY - 1), 0);
      const x1 = Math.min(Math.ceil((edges.right - left) * scaleX + 1), viewport.z);
      const y1 = Math.min(Math.ceil((edges.bottom - top) * scaleY + 1), viewport.w);
      if (x0 >= x1 || y0 >= y1) continue;
      const at = table.take(2);
      table.setWords(at, x0, y0, x1, y1);
      table.setWords(at + 1, sunTable.firstSlot + SLOT * i, 0, 0, 0);
      passes[+(moving[i].kind === OUTLINE)].push(at / 2);
      pixels += (x1 - x0) * (y1 - y0);
    }
    return pixels;
  }

  show(picture: BandPicture, features: number, output: number): void {
    this.passes[0].show(picture, features & ~FEATURE.OUTLINES, output);
    this.passes[1].show(picture, features, output);
  }

  release(): void {
    this.table.dispose();
    for (const pass of this.passes) pass.release();
  }
}
