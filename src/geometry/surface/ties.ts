import type { Piece } from './piece.js';

/**
 * What comes before the order of visiting, where two actors coincide: cards come first, and in the
 * painter's order, so that they never cut one another. The later wins.
 */
export function compareCards(a: Piece, b: Piece): number {
  if (a.isCard && b.isCard) return a.feetSum - b.feetSum || a.feetZ - b.feetZ;
  return +b.isCard - +a.isCard;
}
