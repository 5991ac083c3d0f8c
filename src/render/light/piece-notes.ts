import type { CellRange, Edges } from '../../math/shapes.js';
import type { PieceSource } from '../../geometry/pieces/piece-source.js';
import { allows, flashOf, ownCells, takesShadows } from '../../lighting/owner.js';
import { GROUND } from '../../geometry/surface/bands.js';
import { blendOf, NORMAL } from '../../geometry/surface/blend.js';
import { CARD, DEPTH_MAP, NORMAL_MAP, RAMP } from '../../geometry/surface/piece.js';
import type { Piece } from '../../geometry/surface/piece.js';
import { EXTRA, FLAGS } from '../gpu/records.js';
import type { RecordWords } from '../gpu/extension.js';
import { FEATURE } from './features.js';

/** Bits of a record's flags. shaders/light/piece.frag.glsl has the same values. */
const [UNLIT, UNFOGGED, UNSHADOWED, OWN_CELL, ANY_CELL, BEHIND_DEPTHS] = [
  24, 25, 26, 27, 28, 29,
].map((bit) => 1 << bit);
export const BLEND_SHIFT = 30;

const cells: CellRange = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

/** Adds to records what light and fog need to know of a piece, and learns what kinds there are. */
export class PieceNotes {
  features = 0;
  hasBlends = false;
  /** How far art has reached from the top vertex of a cell that owns it. */
  readonly groundReach: Edges = { left: 0, top: 0, right: 0, bottom: 0 };
  readonly thingsReach: Edges = { left: 0, top: 0, right: 0, bottom: 0 };
  private readonly source: PieceSource;

  constructor(source: PieceSource) {
    this.source = source;
  }

  write({ words, origin }: RecordWords, at: number, piece: Piece): void {
    const isGround = piece.band === GROUND;
    const isLit = allows(this.source, piece, 'lit');
    const blend = blendOf(piece);
    let flags = (blend << BLEND_SHIFT) | (isLit ? 0 : UNLIT);
    if (piece.decoration) flags |= UNFOGGED;
    if (!takesShadows(piece)) flags |= UNSHADOWED;
    if (piece.stamp?.depth) flags |= BEHIND_DEPTHS;
    const { minX, minY } = ownCells(this.source, piece, cells);
    if (piece.entity !== null) words[at + EXTRA] = flashOf(piece);
    else if (minX === -Infinity) flags |= ANY_CELL;
    else {
      flags |= OWN_CELL;
      words[at + EXTRA] = ((minY - origin.y) << 16) | ((minX - origin.x) & 0xffff);
    }
    words[at + FLAGS] |= flags;

    if (minX !== -Infinity) this.measure(piece, isGround ? this.groundReach : this.thingsReach);
    this.features |= featuresOf(piece, isLit);
    this.hasBlends ||= blend !== NORMAL;
  }

  private measure(piece: Piece, reach: Edges): void {
    const { projection } = this.source.scene;
    const { minX, minY, maxX, maxY } = cells;
    reach.left = Math.min(reach.left, piece.left - projection.screenX(maxX, minY));
    reach.right = Math.max(reach.right, piece.right - projection.screenX(minX, maxY));
    reach.top = Math.min(reach.top, piece.top - projection.screenY(maxX, maxY, 0));
    reach.bottom = Math.max(reach.bottom, piece.bottom - projection.screenY(minX, minY, 0));
  }
}

function featuresOf(piece: Piece, isLit: boolean): number {
  const { flags } = piece;
  let features = piece.entity?.settings.flash ? FEATURE.FLASHES : 0;
  if (flags & NORMAL_MAP) features |= FEATURE.NORMAL_MAPS;
  if (flags & RAMP) features |= FEATURE.RAMPS;
  if (!(flags & (CARD | DEPTH_MAP)) && piece.z1 !== piece.z0) features |= FEATURE.SIDES;
  if (piece.band !== GROUND) return features;
  if (flags & NORMAL_MAP) features |= FEATURE.NOTED;
  return features | (isLit ? 0 : FEATURE.PARTLY_UNLIT) | (piece.hasSoft ? FEATURE.SOFT_GROUND : 0);
}
