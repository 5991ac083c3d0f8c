import type { AnimationOptions } from './art-fields.js';
import type { Frame } from './frame.js';

/** Sums of steps such as 1/60 must not fall just short of a frame's start. */
const TIME_NOISE = 1e-9;

/** What a name stands for. It is bound late, because atlases and images load after the scene. */
export class ArtRef {
  readonly name: string;
  /** The frame or whole image of this name. */
  frame: Frame | null = null;
  /** The art for each quarter turn, if this is a set of views. */
  views: readonly ArtRef[] | null = null;
  /** The art's `revision` when it was last given a frame or an animation. */
  boundAt = 0;
  /** A loader found that some of its art was missing, so to name it again is to ask again. */
  isAwaited = false;
  /** The frames of the animation of this name, or only this. */
  private ownSteps: readonly ArtRef[] = [this];
  private ends: number[] | null = null;
  private loops = true;

  constructor(name: string) {
    this.name = name;
  }

  /** Every frame that it can show, in any view. */
  get steps(): readonly ArtRef[] {
    return this.views?.flatMap((view) => view.ownSteps) ?? this.ownSteps;
  }

  /** Whether it has art of its own for other turns. */
  get turns(): boolean {
    return this.views !== null && this.views.length > 1;
  }

  /** What it shows after some quarter turns. */
  view(turns: number): ArtRef {
    return this.views === null ? this : this.views[turns % this.views.length];
  }

  get animated(): boolean {
    return this.ends !== null;
  }

  animate(steps: ArtRef[], { duration = 0.1, loop = true }: AnimationOptions): void {
    let end = 0;
    this.ownSteps = steps;
    this.ends = steps.map((_, i) => (end += typeof duration === 'number' ? duration : duration[i]));
    this.loops = loop;
  }

  /** The art's `revision` when anything that it shows last changed. */
  get revision(): number {
    let latest = this.boundAt;
    for (const { boundAt, frame } of this.views ? [...this.views, ...this.steps] : this.steps) {
      latest = Math.max(latest, boundAt, frame?.image.revision ?? 0);
    }
    return latest;
  }

  frameAt(seconds: number): Frame | null {
    return this.ends === null ? this.frame : this.ownSteps[this.stepAt(this.ends, seconds)].frame;
  }

  /** When the frame shown at `seconds` gives way, on the same clock. */
  nextChange(seconds: number): number {
    const { ends } = this;
    if (ends === null) return Infinity;
    const step = this.stepAt(ends, seconds);
    const stays = step === ends.length - 1 && (!this.loops || step === 0);
    return stays ? Infinity : this.cycleStart(ends, seconds) + ends[step] - 2 * TIME_NOISE;
  }

  private stepAt(ends: number[], seconds: number): number {
    const time = Math.max(0, seconds) + TIME_NOISE - this.cycleStart(ends, seconds);
    let step = 0;
    while (step < ends.length - 1 && time >= ends[step]) step++;
    return step;
  }

  private cycleStart(ends: number[], seconds: number): number {
    const length = ends[ends.length - 1];
    return this.loops ? Math.floor((Math.max(0, seconds) + TIME_NOISE) / length) * length : 0;
  }
}
