import { numberIn } from '../../math/rules.js';
import type { Check } from '../../math/rules.js';
import type { ClockListener } from '../../scene/changes/clock.js';
import { Sighting } from '../../scene/fade.js';
import type { FadeTrail } from '../../scene/fade.js';
import { checkScene } from '../../scene/checks.js';
import type { Scene } from '../../scene/scene.js';

/** @internal */
export const checkFadeSeconds: Check<number> = numberIn(0, 60);

/** More would cost time and look no smoother. */
const MOST_SIGHTINGS = 32;

/**
 * Makes each thing take `seconds` of the scene's time to fade as it comes to hide the entity of
 * `scene.fade`, and as long to come back. With 0, the default, it changes at once.
 */
export function easeFade(scene: Scene, seconds: number): void {
  const { clock, changes, fadeTrail: before } = checkScene(scene);
  if (checkFadeSeconds('seconds', seconds) === (before?.seconds ?? 0)) return;
  if (before instanceof Trail) clock.listeners.delete(before);
  const trail = seconds > 0 ? new Trail(scene, seconds) : null;
  if (trail) clock.listeners.add(trail);
  scene.fadeTrail = trail;
  changes.noteEdit();
}

/**
 * Where the fade has been lately. A thing is faded by the share of that time for which it was in the
 * way, so nothing is kept for each thing, and every view of the scene agrees.
 */
class Trail implements FadeTrail, ClockListener {
  readonly sightings: Sighting[];
  revision = 0;
  /** The time at which each sighting ended. The first has no beginning. */
  private readonly ends: number[];
  private readonly spare: Sighting[] = [];

  constructor(
    private readonly scene: Scene,
    readonly seconds: number,
  ) {
    this.sightings = [new Sighting().take(scene)];
    this.ends = [scene.time];
  }

  get due(): number {
    const { scene, sightings } = this;
    return sightings.length === 1 && sightings[0].isCurrent(scene) ? Infinity : scene.time;
  }

  /** Last, since other listeners may move the entity. */
  lateTick(): void {
    const { scene, sightings, ends, seconds } = this;
    const { time } = scene;
    const last = ends.length - 1;
    if (time === ends[last]) return;
    const wasAtRest = this.due === Infinity;
    const hasGoneBack = time < ends[last];
    if (sightings[last].isCurrent(scene)) ends[last] = time;
    else if (last > 0 && ends[last] - ends[last - 1] < seconds / MOST_SIGHTINGS) {
      sightings[last].take(scene);
      ends[last] = time;
    } else {
      sightings.push((this.spare.pop() ?? new Sighting()).take(scene));
      ends.push(time);
    }
    if (wasAtRest) return;

    const start = time - seconds;
    while (ends.length > 1 && (hasGoneBack || ends[0] <= start)) {
      this.spare.push(sightings.shift() as Sighting);
      ends.shift();
    }
    for (let i = 0; i < ends.length; i++) {
      sightings[i].share = (ends[i] - (i === 0 ? start : ends[i - 1])) / seconds;
    }
    this.revision++;
    scene.changes.touch();
  }
}
