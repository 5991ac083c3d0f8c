const LOG_LENGTH = 8192;

/**
 * The most recent changes, four integers each. A reader keeps the `end` that it last saw, so the
 * scene needs no list of its readers and a forgotten reader leaks nothing.
 */
export class ChangeLog {
  readonly entries = new Int32Array(LOG_LENGTH * 4);
  end = 0;

  add(a: number, b: number, c: number, d: number): void {
    const at = this.offsetOf(this.end++);
    this.entries[at] = a;
    this.entries[at + 1] = b;
    this.entries[at + 2] = c;
    this.entries[at + 3] = d;
  }

  /** Makes every reader start afresh. */
  invalidate(): void {
    this.end += LOG_LENGTH + 1;
  }

  /** False when changes after `seen` have been overwritten: then anything may have changed. */
  holdsSince(seen: number): boolean {
    return this.end - seen <= LOG_LENGTH;
  }

  /** Where change number `position` starts in `entries`. */
  offsetOf(position: number): number {
    return (position % LOG_LENGTH) * 4;
  }
}

/** In the `cells` log, the source of a terrain change. A layer's change has its index. */
export const TERRAIN_SOURCE = -1;

/** What changed in a scene, for everything that caches something about it. */
export class Changes {
  /** Rises with every change. */
  revision = 0;
  /** Rises when any piece may look different: art, layer settings, shading, the cut-away. */
  look = 0;
  /** Rises when a ramp changes, and with it the depth of whoever stands there. */
  ramps = 0;
  /** Drawn cells that changed: grid x, grid y, source, unused. */
  readonly cells = new ChangeLog();
  /** Grid cells where floors or obstacles changed: min x, min y, max x, max y, all included. */
  readonly solids = new ChangeLog();
  /** The lowest and highest level that anything has reached. They never shrink. */
  minZ = 0;
  maxZ = 0;
  /** Visiting tiles lowers this to the scene time at which the first of their animations moves on. */
  nextFrame = Infinity;
  private readonly sleepers: (() => void)[] = [];

  touch(): void {
    this.revision++;
    while (this.sleepers.length > 0) this.sleepers.pop()?.();
  }

  touchLook(): void {
    this.look++;
    this.touch();
  }

  reach(z0: number, z1: number): void {
    if (z0 < this.minZ) this.minZ = z0;
    if (z1 > this.maxZ) this.maxZ = z1;
  }

  /** Calls `wake` once, during the next change. It should only schedule work. */
  wakeOnChange(wake: () => void): void {
    if (!this.sleepers.includes(wake)) this.sleepers.push(wake);
  }

  cancelWake(wake: () => void): void {
    const index = this.sleepers.indexOf(wake);
    if (index >= 0) this.sleepers.splice(index, 1);
  }
}
