import { IntList } from '../../geometry/order/lists.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import type { Coverage } from './coverage.js';
import { PixelBox } from './pixel-space.js';
import type { PixelSpace } from './pixel-space.js';

/** It starts to pay when a pass covers the view this many times. */
const LEAST_OVERDRAW = 3;

/** Cuts each sprite of a painter's pass down to what the opaque texels of later ones leave of it. */
export class Occlusion {
  private readonly coverage: Coverage;
  private readonly space: PixelSpace;
  private readonly kept = new IntList();
  private readonly within = new PixelBox();

  constructor(coverage: Coverage, space: PixelSpace) {
    this.coverage = coverage;
    this.space = space;
  }

  /** `pixelCost` is a multiple of the usual. */
  apply(pass: QuadPass, pixelCost: number): void {
    const { coverage, space, kept, within } = this;
    const { data, length } = pass.drawn;
    if (!coverage.isExact) return;
    let pixels = 0;
    for (let i = 0; i < length; i++)
      pixels += within.intersect(space.measure(data[i] >> 1), space.whole).area;
    if (pixels * pixelCost < LEAST_OVERDRAW * space.whole.area) return;

    coverage.uncover(space.whole);
    kept.length = 0;
    for (let i = length - 1; i >= 0; i--) {
      const exposed = coverage.expose(data[i] >> 1, space.whole);
      if (exposed.area > 0) space.cut(pass, data[i], exposed, kept);
    }
    kept.data.subarray(0, kept.length).reverse();
    pass.drawn = kept;
  }
}
