import type { Stamp } from '../../scene/art/stamp.js';
import { capOf } from '../cutaway/cap.js';
import { blendOf, NEARLY_SOLID } from '../surface/blend.js';
import { CARD, CLIPPED, DEPTH_MAP, NO_TOP, NORMAL_MAP, RAMP } from '../surface/piece.js';
import type { Piece } from '../surface/piece.js';
import { wholeOf } from './entities/part-stamps.js';
import type { Visit } from './visit.js';

/** Applies the cut-away and the fade to a tile's or an entity's piece. False if nothing of it is left. */
export function reveal(visit: Visit): boolean {
  const { scene, piece, cuts } = visit;
  const isCut = cuts.isOn && (piece.layer === null || piece.layer.band === 'actor');
  const top = isCut ? cuts.topOf(piece, piece.entity) : piece.z1;
  if (isCut) piece.opacity *= cuts.presence;
  if (piece.opacity === 0) return false;
  const isLowered = top < piece.z1 && mayLower(piece, cuts.cutsArt);
  if (isLowered) {
    piece.z1 = top;
    if (piece.stamp === null) piece.fitBox(scene.projection);
  }
  piece.opacity *= visit.fade.opacityOf(piece);
  if (scene.hasEffects && blendOf(piece)) piece.opacity = Math.min(piece.opacity, NEARLY_SOLID);
  if (!isLowered || piece.stamp === null) return true;
  if (!piece.decoration) visitCap(visit);
  piece.flags |= NO_TOP;
  return true;
}

function mayLower({ stamp, flags }: Piece, cutsArt: boolean): boolean {
  return !(flags & (RAMP | CARD)) && (stamp === null || cutsArt);
}

/** Closes art that is cut, with a sheet across its box. */
function visitCap(visit: Visit): void {
  const { piece, uncapped } = visit;
  uncapped.copy(piece);
  // Where a part is cut, the art that lay over it may be another part's.
  const whole = wholeOf(piece.stamp as Stamp);
  if (whole) piece.show(capOf(whole), visit.placement);
  else piece.stamp = capOf(piece.stamp as Stamp);
  piece.flags = (piece.flags & ~(DEPTH_MAP | NORMAL_MAP)) | CLIPPED;
  piece.z0 = piece.z1;
  visit.emit();
  piece.copy(uncapped);
}
