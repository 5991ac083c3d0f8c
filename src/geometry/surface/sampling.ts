import { finenessFor, Renditions, rungAbove } from '../../scene/art/renditions.js';
import { CARD, FEATHERED, NORMAL_MAP, REDRAWN } from './piece.js';
import type { Piece } from './piece.js';

export interface SamplingOptions {
  /** `linear` also smooths art that is enlarged. Default `nearest`. */
  filter?: 'nearest' | 'linear';
  /** With `auto`, the default, art that is denser than the picture is averaged. */
  detail?: 'auto' | 'full';
}

/** Art with more texels than this in a pixel is dense. shaders/sampling.vert.glsl has the same number. */
export const DENSE = 1.02;
/** No art is as dense as this. A shader may not be given infinity. */
const NEVER = 1e30;
const SCALE_NOISE = 1e-6;

/** How many texels of a piece's art lie in one square art pixel. */
export function densityOf({ texelXX, texelXY, texelYX, texelYY }: Piece): number {
  return Math.abs(texelXX * texelYY - texelXY * texelYX);
}

/**
 * How one picture reads art: where it filters, and how finely it redraws vector art. Picks have none,
 * so they see each image's own texels. A new one reads the nearest texel, always.
 */
export class Sampling {
  /** A pixel, in square art pixels. */
  pixelArea = 1;
  /** Art with more texels than this in a pixel is filtered; and the same for `STRETCHED` art. */
  filteredFrom = NEVER;
  stretchedFrom = NEVER;
  isLinear = false;
  /** Whether art that is not dense is filtered too. */
  filtersAll = false;
  hasLevels = false;
  readonly renditions = new Renditions();
  /** The scale for which vector art is redrawn, and whether any has been met at it. */
  private rung = 1;
  private hasDrawings = false;
  /** Cards that are denser than this are feathered. The densities nearest to it that have been met. */
  private featheredFrom = NEVER;
  private densestHard = 0;
  private sparsestFeathered = Infinity;

  /**
   * Follows a picture with so many pixels to an art pixel, which may be the samples of a smaller one.
   * Returns true if pieces that it has adapted would now come out otherwise.
   */
  follow(scale: number, { filter, detail }: SamplingOptions, isAntialiased: boolean): boolean {
    const isWhole = Math.abs(scale - Math.round(scale)) < SCALE_NOISE;
    this.isLinear = filter === 'linear';
    this.hasLevels = detail !== 'full';
    this.pixelArea = Math.fround(1 / scale ** 2);
    // Four samples alone would place the edges of texels too coarsely.
    const filtersAll = this.isLinear || isAntialiased;
    const hasOtherFilter = filtersAll !== this.filtersAll;
    this.filtersAll = filtersAll;
    this.filteredFrom = filtersAll ? 0 : this.hasLevels ? DENSE : NEVER;
    this.stretchedFrom = isWhole && !filtersAll ? NEVER : this.filteredFrom;

    // Both go by steps, so that most frames of a zoom keep their pieces.
    const rung = rungAbove(scale);
    this.featheredFrom = this.filteredFrom * 4 ** Math.floor(Math.log2(scale) + SCALE_NOISE);
    const hasOtherCards =
      this.densestHard > this.featheredFrom || this.sparsestFeathered <= this.featheredFrom;
    const hasOtherDrawings =
      this.hasDrawings && (rung !== this.rung || this.renditions.isOvergrown());
    this.rung = rung;
    if (hasOtherDrawings) this.renditions.clear();
    if (!hasOtherFilter && !hasOtherCards && !hasOtherDrawings) return false;
    this.densestHard = 0;
    this.sparsestFeathered = Infinity;
    return true;
  }

  /** Whether any art is filtered, up to one density, or to another if it is stretched. It errs toward yes. */
  mayFilter(density: number, stretched: number): boolean {
    const area = 1.001 * this.pixelArea;
    return density * area > this.filteredFrom || stretched * area > this.stretchedFrom;
  }

  /** Whether a card of some density has its alpha filtered too. */
  private feathers(density: number): boolean {
    const isFeathered = density > this.featheredFrom;
    if (isFeathered) this.sparsestFeathered = Math.min(this.sparsestFeathered, density);
    else this.densestHard = Math.max(this.densestHard, density);
    return isFeathered;
  }

  /** The piece as the picture draws it: itself, or a changed copy in `spare`. */
  adapt(piece: Piece, spare: Piece): Piece {
    if (piece.stamp === null) return piece;
    const shown = piece.stamp.drawing === undefined ? piece : this.redrawn(piece, spare);
    // Tiles and boxes meet their neighbours, where filtered alpha would open seams.
    const standsFree = (shown.flags & (CARD | NORMAL_MAP)) === CARD && shown.entity !== null;
    // Unless smoothness is asked for, hard art stays hard: it is exact in a z-buffer, and needs no blending.
    const mayFeather = standsFree && (piece.stamp.soft || this.filtersAll);
    if (!mayFeather || !this.feathers(densityOf(shown))) return shown;
    spare.copy(shown).flags |= FEATHERED;
    return spare;
  }

  private redrawn(piece: Piece, spare: Piece): Piece {
    const { stamp } = piece;
    if (!stamp?.drawing) return piece;
    this.hasDrawings = true;
    const fineness = finenessFor(stamp, this.rung / Math.sqrt(densityOf(piece)));
    const rendition = fineness > 1 && this.renditions.of(stamp, stamp.drawing, fineness);
    if (!rendition) return piece;
    spare.copy(piece).flags |= REDRAWN;
    spare.stamp = rendition;
    spare.texelXX = Math.fround(piece.texelXX * fineness);
    spare.texelXY = Math.fround(piece.texelXY * fineness);
    spare.texelYX = Math.fround(piece.texelYX * fineness);
    spare.texelYY = Math.fround(piece.texelYY * fineness);
    return spare;
  }
}
