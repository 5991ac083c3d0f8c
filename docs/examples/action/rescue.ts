import type { Mover, Pathfinder, PathOptions } from 'dimetric';

/**
 * A jump can end on a ledge with no way up. Returns a function for each frame, which then puts the
 * hero back where he jumped from.
 */
export function guardAgainstLedges(mover: Mover, paths: Pathfinder, options: () => PathOptions) {
  const { entity: hero } = mover;
  const home = hero.position;
  let [safe, level] = [home, hero.z];
  let hasLanded = false;
  return (): void => {
    hasLanded ||= !mover.grounded || Math.abs(hero.z - level) > 0.5;
    level = hero.z;
    // From a crate, a wall or the lift, he can always jump down.
    if (!mover.grounded || mover.standingOn) return;
    const isTrapped = hasLanded && !paths.findPath(hero, home, { ...options(), nearest: false });
    hasLanded = false;
    if (!isTrapped) return void (safe = hero.position);
    mover.stop();
    hero.position = safe;
  };
}
