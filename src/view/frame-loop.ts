/** After a stall, motion goes on from where it was and does not jump. */
const MAX_DELTA = 0.25;
/** A wait shorter than this is spent in frames, since a timer would be late. */
const SHORT_WAIT = 0.04;
const LONGEST_TIMER = 3600;

/**
 * Runs a frame. `delta` is the seconds since the last, and `slept` those spent waiting before that.
 * Returns the seconds until it wants another: 0 for the next, or `Infinity` for none.
 */
export type Tick = (delta: number, slept: number, now: number) => number;

/** Asks the browser for frames only while they are wanted. */
export class FrameLoop {
  private readonly tick: Tick;
  private request = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private last = 0;
  private state: 'idle' | 'running' | 'waiting' | 'stopped' = 'idle';
  private ticking = false;

  constructor(tick: Tick) {
    this.tick = tick;
  }

  readonly wake = (): void => {
    if (this.request !== 0 || this.ticking || this.state === 'stopped') return;
    clearTimeout(this.timer);
    this.request = requestAnimationFrame(this.onFrame);
  };

  stop(): void {
    this.state = 'stopped';
    clearTimeout(this.timer);
    cancelAnimationFrame(this.request);
  }

  private readonly onFrame = (now: number): void => {
    const elapsed = Math.max(0, now - this.last) / 1000;
    const delta = this.state === 'running' ? Math.min(elapsed, MAX_DELTA) : 0;
    const slept = this.state === 'waiting' ? elapsed : 0;
    this.request = 0;
    this.last = now;
    this.ticking = true;
    const wait = this.tick(delta, slept, now);
    this.ticking = false;
    if (this.state === 'stopped') return;
    this.state = wait < SHORT_WAIT ? 'running' : wait === Infinity ? 'idle' : 'waiting';
    if (this.state === 'running') this.wake();
    else if (this.state === 'waiting') {
      this.timer = setTimeout(this.wake, 1000 * Math.min(wait - SHORT_WAIT / 2, LONGEST_TIMER));
    }
  };
}
