import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { GROUND } from '../../geometry/surface/bands.js';
import { FEATURE } from '../gpu/features.js';
import { PASSES } from '../gpu/passes.js';
import type { QuadRenderer } from '../gpu/quad-renderer.js';
import type { BlockGrid } from './block-grid.js';
import { FlatBand, Plane } from './flat-band.js';

/** The ground's picture. It is unlit, and has two more planes where light or fog needs them. */
export class Ground extends FlatBand {
  /** For the texel that a pick would give: its cell, and its normal. */
  private readonly notes: Plane;
  /** The part of its colours that takes no light. */
  private readonly unlit: Plane;

  constructor(source: PieceSource, grid: BlockGrid, quads: QuadRenderer) {
    super(GROUND, source, grid, quads);
    this.notes = new Plane(quads.device, PASSES.replaced);
    this.unlit = new Plane(quads.device);
  }

  /** `features` are those of the scene's light. Returns whether it has changed. */
  update(features: number): boolean {
    this.choosePlanes(features);
    const hasChanged = this.paint();
    // Only painting shows whether any tile has normals, or takes no light.
    if (this.choosePlanes(features)) this.paint();
    return hasChanged;
  }

  /** Has the next pass read it. */
  override bind(): void {
    const { uniforms } = this.quads;
    super.bind();
    uniforms.groundNotes.value = this.textureOf(this.notes);
    uniforms.groundUnlit.value = this.textureOf(this.unlit);
  }

  /** Returns whether they have changed. */
  private choosePlanes(features: number): boolean {
    const { notes, unlit, records } = this;
    const isLit = (features & FEATURE.LIT) !== 0;
    const ofNotes = FEATURE.GROUND_NOTES | (records.hasNormals ? FEATURE.NORMALS : 0);
    const needsNotes = (features & FEATURE.FOG) !== 0 || (isLit && records.hasNormals);
    const notesChanged = this.keep(notes, needsNotes ? ofNotes : 0);
    const unlitChanged = this.keep(unlit, isLit && records.hasUnlit ? FEATURE.GROUND_UNLIT : 0);
    return notesChanged || unlitChanged;
  }

  /** Paints a plane with these features from now on, or with 0 drops it. Returns whether that is a change. */
  private keep(plane: Plane, features: number): boolean {
    const { planes } = this;
    if (features === plane.features) return false;
    if (plane.features === 0) planes.push(plane);
    if (features === 0) planes.splice(planes.indexOf(plane), 1)[0].target.dispose();
    plane.features = features;
    this.picture.validity.invalidateAll();
    return true;
  }
}
