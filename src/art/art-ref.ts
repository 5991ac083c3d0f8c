import { checkList, checkName, checkPositive } from '../math/checks.js';
import type { Frame } from './frame.js';

export interface AnimationOptions {
  /** Names of frames or images. */
  frames: readonly string[];
  /** Seconds that each frame shows: one number for all, or one for each. Default 0.1. */
  duration?: number | readonly number[];
  /** Default true. Otherwise the last frame stays. */
  loop?: boolean;
}

export function checkAnimation({ frames, duration, loop }: AnimationOptions): AnimationOptions {
  const checked: AnimationOptions = {
    frames: checkList('frames', frames, 1, 100_000).map((name, i) =>
      checkName(`frames[${i}]`, name),
    ),
  };
  if (typeof duration === 'number') checked.duration = checkPositive('duration', duration);
  else if (duration !== undefined) {
    checked.duration = checkList('duration', duration, frames.length).map((seconds, i) =>
      checkPositive(`duration[${i}]`, seconds),
    );
  }
  if (loop === false) checked.loop = false;
  return checked;
}

/** Sums of steps such as 1/60 must not fall just short of a frame's start. */
const TIME_NOISE = 1e-9;

/** What a name stands for. It is bound late, because atlases and images load after the scene. */
export class ArtRef {
  readonly name: string;
  /** The frame or whole image of this name. */
  frame: Frame | null = null;
  /** The frames of the animation of this name, or only this. */
  steps: readonly ArtRef[] = [this];
  /** When the frame that `frameAt` last returned gives way, on the same clock. */
  nextChange = Infinity;
  private ends: number[] | null = null;
  private loops = true;

  constructor(name: string) {
    this.name = name;
  }

  get animated(): boolean {
    return this.ends !== null;
  }

  animate(steps: ArtRef[], { duration = 0.1, loop = true }: AnimationOptions): void {
    let end = 0;
    this.steps = steps;
    this.ends = steps.map((_, i) => (end += typeof duration === 'number' ? duration : duration[i]));
    this.loops = loop;
  }

  frameAt(seconds: number): Frame | null {
    const { ends } = this;
    if (ends === null) return this.frame;
    const last = ends.length - 1;
    const time = Math.max(0, seconds) + TIME_NOISE;
    const cycleStart = this.loops ? Math.floor(time / ends[last]) * ends[last] : 0;
    let step = 0;
    while (step < last && time - cycleStart >= ends[step]) step++;
    const stays = step === last && (!this.loops || last === 0);
    this.nextChange = stays ? Infinity : cycleStart + ends[step] - 2 * TIME_NOISE;
    return this.steps[step].frame;
  }
}
