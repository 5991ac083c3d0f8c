import type { Footprint } from '../math/shapes.js';

/** Hides whatever starts at or above level `z`, and cuts plain boxes and terrain down to it. */
export interface Cutaway {
  z: number;
  /** Only things that overlap this. Default everywhere. */
  within?: Footprint;
}
