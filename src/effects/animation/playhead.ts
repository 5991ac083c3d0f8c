import type { ArtRef } from '../../scene/art/art-ref.js';
import { headingOf } from '../../scene/entities/entity-settings.js';
import type { Entity } from '../../scene/entities/entity.js';

export interface PlayheadListener {
  frame?(name: string, index: number): void;
  end?(): void;
}

/** The animation that an entity plays, if its image is one. All its views keep the same time. */
export function clipOf({ art, settings }: Entity): ArtRef | null {
  const clip = art?.bare.view(headingOf(settings));
  return clip?.animated ? clip : null;
}

/** Follows an entity's animation from tick to tick, and tells of each frame and end that it passes. */
export class Playhead {
  private readonly entity: Entity;
  /** As they were at the last tick. The first three change when the animation is set or sought. */
  private art: ArtRef | undefined;
  private since = NaN;
  private from = NaN;
  private seconds = NaN;
  /** The last frame that was told of, counted over all rounds. */
  private told = -1;
  private hasEnded = false;

  /** It tells of nothing that has passed, but of a first frame that has only just begun. */
  constructor(entity: Entity) {
    this.entity = entity;
    if (entity.animationTime > 0) this.advance({});
  }

  /** The scene time at which there is more to tell. */
  get due(): number {
    const clip = clipOf(this.entity);
    if (clip === null) return Infinity;
    if (this.isReset()) return -Infinity;
    return this.hasEnded ? Infinity : this.entity.timeOfAnimation(clip.endOf(this.told));
  }

  /** After a long step it tells of one round at most. */
  advance(listener: PlayheadListener): void {
    const { entity } = this;
    const { imageFrom, animationOnce: once, animationTime: seconds } = entity;
    // A change of outfit is none of the animation.
    const art = entity.art?.bare;
    const clip = clipOf(entity);
    if (clip === null) {
      this.art = undefined;
      return;
    }
    // A change of speed, or of facing, carries on from where it was.
    const carriesOn = imageFrom === this.seconds && (imageFrom > 0 || art === this.art);
    const startsAfresh = this.isReset() && !carriesOn;
    const start = startsAfresh ? clip.stepsBy(imageFrom, once) : -1;
    const first = startsAfresh ? start : this.told + 1;
    const hadEnded = this.hasEnded && !startsAfresh;
    const { stepCount } = clip;
    const last = clip.stepsBy(seconds, once);
    this.art = art;
    this.since = entity.imageSince;
    this.from = imageFrom;
    this.seconds = seconds;
    this.told = last;
    this.hasEnded = clip.stops(once) && seconds >= clip.endOf(stepCount - 1);

    // A listener may set another image, and then the rest of this one is not played.
    for (
      let step = Math.max(first, last - stepCount + 1);
      step <= last && entity.art?.bare === art;
      step++
    ) {
      if (step % stepCount === 0 && step !== start) listener.end?.();
      if (entity.art?.bare === art) listener.frame?.(clip.stepOf(step).name, step % stepCount);
    }
    if (this.hasEnded && !hadEnded && entity.art?.bare === art) listener.end?.();
  }

  private isReset(): boolean {
    const { art, imageSince, imageFrom } = this.entity;
    return art?.bare !== this.art || imageSince !== this.since || imageFrom !== this.from;
  }
}
