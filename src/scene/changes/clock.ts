/** Something that acts as a scene's time passes. */
export interface ClockListener {
  /** The time by which it needs its next `tick`, even if nothing else happens. */
  readonly due: number;
  tick?(): void;
  /** After every listener's `tick`. */
  lateTick?(): void;
}

/** A scene's time, in seconds. */
export class Clock {
  time = 0;
  /** Rises when a program sets the time, and not when a view lets it pass. */
  jumps = 0;
  /** Something starts at this very time, so a view that was waiting must not skip ahead by its wait. */
  hasCue = false;
  readonly listeners = new Set<ClockListener>();
  /** While this is set, listeners wait for a later tick. */
  isBusy = false;

  get due(): number {
    let due = Infinity;
    if (this.listeners.size === 0) return due;
    for (const listener of this.listeners) due = Math.min(due, listener.due);
    return due;
  }

  /** Listeners tick even if the time stays, but never from within one another. */
  moveTo(time: number): void {
    this.time = time;
    this.hasCue = false;
    if (this.listeners.size === 0 || this.isBusy) return;
    this.isBusy = true;
    try {
      for (const listener of this.listeners) listener.tick?.();
      for (const listener of this.listeners) listener.lateTick?.();
    } finally {
      this.isBusy = false;
    }
  }
}
