import { hasParallax } from '../geometry/pieces/layer-shift.js';
import type { PieceSource } from '../geometry/pieces/piece-source.js';
import type { StaleAreas, StaleListener } from '../geometry/pieces/stale-areas.js';
import { shortCuts } from './load-short-cuts.js';

/** Gives `StaleAreas.read` for a band. Until that has loaded, any change makes everything stale. */
export function watchBand(
  source: PieceSource,
  band: number,
  listener: StaleListener,
): () => boolean {
  let areas: StaleAreas | undefined;
  let seen = '';
  return () => {
    if (areas) return areas.read();
    const { scene, viewpoint } = source;
    const { turn, time, parallaxX, parallaxY } = viewpoint;
    const pan = scene.layers.some(hasParallax) && [parallaxX, parallaxY];
    const before = seen;
    scene.index.followArt();
    seen = [scene.changes.revision, turn, time, pan].join();
    if (shortCuts) (areas = new shortCuts.StaleAreas(source, band, listener)).read();
    return seen === before;
  };
}
