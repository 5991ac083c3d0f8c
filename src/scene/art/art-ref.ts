import type { AnimationOptions } from './art-fields.js';
import type { Frame } from './frame.js';
import type { ArtShape } from './shape-fields.js';

/** Sums of steps such as 1/60 must not fall just short of a frame's start. */
const TIME_NOISE = 1e-9;

/** What a name stands for. It is bound late, because atlases and images load after the scene. */
export class ArtRef {
  readonly name: string;
  /** Itself, or for dressed art, the art that wears the outfit. */
  readonly bare: ArtRef;
  /** The frame or whole image of this name. */
  frame: Frame | null = null;
  /** The art for each quarter or eighth of a turn, if this is a set of views. */
  views: readonly ArtRef[] | null = null;
  shape: ArtShape | null = null;
  /** The art's `revision` when it was last given a frame or an animation. */
  boundAt = 0;
  /** A loader found that some of its art was missing, so to name it again is to ask again. */
  isAwaited = false;
  /** How many things show it. Only the entities in the scene ever let go. */
  holders = 0;
  /** See `ArtUsers`. */
  firstUser = -1;
  /** The seconds at which each frame of its animation ends. */
  ends: readonly number[] | null = null;
  /** The frames of the animation of this name, or only this. */
  private ownSteps: readonly ArtRef[] = [this];
  private loops = true;

  constructor(name: string, bare?: ArtRef) {
    this.name = name;
    this.bare = bare ?? this;
  }

  /** Counts an entity that begins to show it, with 1, or that stops, with −1. */
  hold(change: number): void {
    this.holders += change;
  }

  /** Every frame that it can show, in any view. */
  get steps(): readonly ArtRef[] {
    return this.views?.flatMap((view) => view.ownSteps) ?? this.ownSteps;
  }

  /** Whether it has art of its own for other turns. */
  get turns(): boolean {
    return this.views !== null && this.views.length > 1;
  }

  /** What it shows after some quarter turns. Half of one counts only in a set of eight. */
  view(turns: number): ArtRef {
    const { views } = this;
    if (views === null) return this;
    return views[(views.length === 8 ? 2 * turns : Math.floor(turns)) % views.length];
  }

  get animated(): boolean {
    return this.ends !== null;
  }

  animate(steps: ArtRef[], { duration = 0.1, loop = true }: AnimationOptions): void {
    let end = 0;
    const ends = steps.map(
      (_, i) => (end += typeof duration === 'number' ? duration : duration[i]),
    );
    this.play(steps, ends, loop);
  }

  play(steps: readonly ArtRef[], ends: readonly number[], loops: boolean): void {
    this.ownSteps = steps;
    this.ends = ends;
    this.loops = loops;
  }

  /** How long one round of its animation is. */
  get seconds(): number {
    return this.ends?.at(-1) ?? 0;
  }

  /** It is no animation any more. */
  stand(): void {
    this.ownSteps = [this];
    this.ends = null;
  }

  /** The art's `revision` when anything that it shows last changed. */
  get revision(): number {
    let latest = this.boundAt;
    for (const { boundAt, frame } of this.views ? [...this.views, ...this.steps] : this.steps) {
      latest = Math.max(latest, boundAt, frame?.image.revision ?? 0);
    }
    return latest;
  }

  /** With `once`, an animation stops on its last frame even if it loops. */
  frameAt(seconds: number, once = false): Frame | null {
    return this.ends === null ? this.frame : this.stepOf(this.stepsBy(seconds, once)).frame;
  }

  /** When the frame shown at `seconds` gives way, on the same clock. */
  nextChange(seconds: number, once = false): number {
    if (this.ends === null) return Infinity;
    const last = this.ends.length - 1;
    const steps = this.stepsBy(seconds, once);
    return last === 0 || (steps === last && (once || !this.loops)) ? Infinity : this.endOf(steps);
  }

  /** Whether it comes to a stop. */
  stops(once: boolean): boolean {
    return once || !this.loops;
  }

  /** How many frames an animation has. */
  get stepCount(): number {
    return this.ownSteps.length;
  }

  /** How many frames of an animation have given way by `seconds`, over all its rounds. */
  stepsBy(seconds: number, once: boolean): number {
    const ends = this.ends as number[];
    const last = ends.length - 1;
    const time = Math.max(0, seconds) + TIME_NOISE;
    const rounds = this.stops(once) ? 0 : Math.floor(time / ends[last]);
    let step = 0;
    while (step < last && time - rounds * ends[last] >= ends[step]) step++;
    return rounds * ends.length + step;
  }

  /** The frame that an animation shows once so many have given way. */
  stepOf(steps: number): ArtRef {
    return this.ownSteps[steps % this.ownSteps.length];
  }

  /** Just before that frame gives way. */
  endOf(steps: number): number {
    const ends = this.ends as number[];
    const rounds = Math.floor(steps / ends.length);
    return rounds * ends[ends.length - 1] + ends[steps % ends.length] - 2 * TIME_NOISE;
  }
}
