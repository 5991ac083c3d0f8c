import type { Piece } from './piece.js';

/**
 * What comes before the order of visiting, where two actors coincide: cards come first and particles
 * last, each in the painter's order, so that they never cut one another. The later wins.
 */
export function compareCards(a: Piece, b: Piece): number {
  const group = groupOf(a);
  if (group !== groupOf(b) || group === 0) return group - groupOf(b);
  return a.feetSum - b.feetSum || a.feetZ - b.feetZ;
}

function groupOf(piece: Piece): number {
  return piece.isParticle ? 1 : piece.isCard ? -1 : 0;
}
