import type { Footprint } from '../../math/shapes.js';
import { turnFootprint } from '../../math/turn.js';
import { blendOf, NEARLY_SOLID } from '../surface/blend.js';
import { RAMP } from '../surface/piece.js';
import type { Visit } from './visit.js';

/** The level at which the scene is cut away over a footprint of the turned grid. */
export function cutLevel({ scene, viewpoint, cut: within }: Visit, footprint: Footprint): number {
  const { cutaway } = scene;
  if (cutaway === null) return Infinity;
  if (cutaway.within === undefined) return cutaway.z;
  turnFootprint(viewpoint.turn, Object.assign(within, cutaway.within));
  const acrossX = footprint.x0 < within.x1 && within.x0 < footprint.x1;
  return acrossX && footprint.y0 < within.y1 && within.y0 < footprint.y1 ? cutaway.z : Infinity;
}

/** Applies the cut-away and the fade to a tile's or an entity's piece. False if it is cut away. */
export function reveal(visit: Visit): boolean {
  const { scene, piece } = visit;
  if (scene.cutaway !== null && (piece.layer === null || piece.layer.band === 'actor')) {
    const level = cutLevel(visit, piece);
    if (piece.z0 >= level) return false;
    if (piece.stamp === null && piece.z1 > level && !(piece.flags & RAMP)) {
      piece.z1 = level;
      piece.fitBox(scene.projection);
    }
  }
  piece.opacity *= visit.fade.opacityOf(piece);
  if (scene.hasEffects && blendOf(piece)) piece.opacity = Math.min(piece.opacity, NEARLY_SOLID);
  return true;
}
