import type { PieceSource } from '../geometry/pieces/piece-source.js';
import { StaleAreas, type StaleListener } from '../geometry/pieces/stale-areas.js';

/** Gives `StaleAreas.read` for a band. */
export function watchBand(
  source: PieceSource,
  band: number,
  listener: StaleListener,
): () => boolean {
  const areas = new StaleAreas(source, band, listener);
  return () => areas.read();
}
