import { BLENDS } from '../../scene/fields/kinds.js';
import type { Piece } from './piece.js';

/** The first four of what `blendOf` gives. */
export const [NORMAL, ADD, MULTIPLY, SCREEN] = [0, 1, 2, 3];

/** What lies behind a blend mode shows, so no texel of it may count as solid. */
export const NEARLY_SOLID = 1 - 2 ** -20;

type Owned = Pick<Piece, 'entity' | 'layer' | 'decoration'>;

/** Whether it is an outline or an overlay's mark, which take no blend mode and no light. A particle does. */
export function isMarking({ entity, decoration }: Owned): boolean {
  return decoration && !(entity?.overlay && entity.settings.transient);
}

/** The blend mode of a piece's entity, or else of its layer. */
export function blendOf(piece: Owned): number {
  const { entity, layer } = piece;
  if (isMarking(piece)) return NORMAL;
  const own = BLENDS.indexOf(entity?.settings.blend ?? 'normal');
  return own || BLENDS.indexOf((entity?.ownLayer ?? layer)?.settings.blend ?? 'normal');
}
