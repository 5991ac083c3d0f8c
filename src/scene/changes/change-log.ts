import { FAR } from '../../math/cell-range.js';

/** Bits that say what a change concerns: the picture, */
export const DRAWN = 1;
/** floors or obstacles, */
export const SOLID = 2;
/** a slope, and with it the depth of whoever stands there, */
export const SLOPE = 4;
/** or images, frames and animations, whose own revisions say which. */
export const ART = 8;

export const LENGTH = 8192;
export const [WHAT, MIN_X, MIN_Y, MAX_X, MAX_Y, FIELDS] = [0, 1, 2, 3, 4, 5];

/** Something that must know what a scene held before a change. */
export interface Recorder {
  /** `owner` is the terrain, a layer or the fog, with a cell; or an entity whose `data` is handed out. */
  willChange(owner: object, x: number, y: number): void;
  /** Between these two, chunks come and go, and no change is an edit. */
  willStream?(): void;
  didStream?(): void;
  /** A patch is about to be applied. */
  willPatch?(patch: Record<string, unknown>): void;
}

/**
 * What changed in a scene and where, in grid space. It holds the latest changes, and each reader
 * keeps its own place, so the scene needs no list of readers and a forgotten one leaks nothing.
 */
export class ChangeLog {
  /** Rises with every change, also with those that have no entry, such as a plain entity's move. */
  revision = 0;
  /** Rises with every change, but for an entity's own and for what is only an effect. */
  edits = 0;
  /** How many entries were ever added. */
  end = 0;
  /** The lowest and highest level that anything has reached. They never shrink. */
  minZ = 0;
  maxZ = 0;
  readonly entries = new Int32Array(LENGTH * FIELDS);
  readonly subjects = new Array<object | null>(LENGTH).fill(null);
  /** For each set of bits, `end` just after its last entry. */
  private readonly ends = new Float64Array(256);
  readonly recorders: Recorder[] = [];
  /** Whether chunks are streamed into the scene, and whether they ever were. */
  hasStream = false;
  hadStream = false;
  private readonly sleepers: (() => void)[] = [];

  /** Notes a change to a block of grid cells. `subject` is the terrain, a layer or an entity. */
  add(what: number, subject: object | null, x0: number, y0: number, x1 = x0, y1 = y0): void {
    const { entries } = this;
    const slot = this.end++ % LENGTH;
    const at = slot * FIELDS;
    entries[at + WHAT] = what;
    entries[at + MIN_X] = x0;
    entries[at + MIN_Y] = y0;
    entries[at + MAX_X] = x1;
    entries[at + MAX_Y] = y1;
    this.subjects[slot] = subject;
    this.ends[what] = this.end;
    // Only the art knows whether an image is an effect's.
    if (what !== ART) this.edits++;
    this.touch();
  }

  /** Notes a change to all of a layer or a kind of tile, or without a subject, to anything. */
  addEverywhere(what: number, subject: object | null = null): void {
    this.add(what, subject, -FAR, -FAR, FAR, FAR);
  }

  /** The place just after the last entry with one of these bits. */
  endOf(what: number): number {
    let end = 0;
    for (let bits = 1; bits < this.ends.length; bits++) {
      if (bits & what) end = Math.max(end, this.ends[bits]);
    }
    return end;
  }

  willChange(owner: object, x: number, y: number): void {
    for (let i = 0; i < this.recorders.length; i++) this.recorders[i].willChange(owner, x, y);
  }

  /** Notes a change to a setting of the scene, a light, the fog or the art. */
  noteEdit(): void {
    this.edits++;
    this.touch();
  }

  touch(): void {
    this.revision++;
    while (this.sleepers.length > 0) this.sleepers.pop()?.();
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
