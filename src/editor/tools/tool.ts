import type { Hit, Point2, Point3, Rect } from 'dimetric';
import type { Role } from '../art/catalog.js';
import type { Sketch } from '../sketch.js';

export interface Pointer {
  viewport: Point2;
  /** What is seen under it. */
  hit: Hit | null;
  shift: boolean;
  alt: boolean;
  /** The grid point under it on a level. */
  at(this: void, z: number): Point3;
}

/** What a press begins. All that it changes until the release is one step of undo. */
export interface Stroke {
  move?(pointer: Pointer): void;
  end?(pointer: Pointer): void;
  draw?(sketch: Sketch, pointer: Pointer): void;
}

export interface Handle {
  at: Point3;
  /** Pixels above that point. */
  above?: number;
  color: string;
  glyph?: string;
  hint: string;
  press(pointer: Pointer): Stroke;
}

export interface Action {
  label: string;
  /** The key that does the same. */
  key?: string;
  /** For a switch. */
  isOn?: boolean;
  run(this: void): void;
}

export type Option = 'landSize' | 'paintSize' | 'slopes' | 'snap' | 'direction' | 'lift' | 'layer';

/** One way of using a tool. Any of its calls may throw a `Refusal`, whose reason is shown. */
export interface Mode {
  readonly id: string;
  readonly hint: string;
  /** The art that it takes from the palette. */
  readonly art?: readonly Role[];
  readonly options?: readonly Option[];
  /** Without it, a drag moves the camera. */
  press?(pointer: Pointer): Stroke | void;
  /** While no stroke is under way. `null` says that the pointer has left. */
  hover?(pointer: Pointer | null): unknown;
  draw?(sketch: Sketch, pointer: Pointer | null): void;
  handles?(): Handle[];
  actions?(): Action[];
  /** Gives whether it used the key. */
  key?(key: string, isDown: boolean, shift: boolean): boolean;
  enter?(): void;
  leave?(): void;
  /** Takes back whatever it has changed that is no edit. */
  beforeCommit?(): void;
}

export interface Tool {
  readonly id: string;
  readonly key: string;
  readonly modes: readonly Mode[];
}

export const GLYPHS = {
  lift: 'M0-5V5M-3-2 0-5 3-2M-3 2 0 5 3 2',
  lamp: 'M-2 3V1a4 4 0 1 1 4 0V3ZM-1.5 5.5h3',
  sun: 'M2.5 0a2.5 2.5 0 1 1-5 0 2.5 2.5 0 1 1 5 0M0-7v2M0 5v2M-7 0h2M5 0h2M-5-5l1.4 1.4M5 5 3.6 3.6M5-5 3.6-3.6M-5 5l1.4-1.4',
  feet: 'M-5 0H5M0-5V5',
};

export const rectBetween = (a: Point2, b: Point2): Rect => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

/** Whether a pointer has gone further than a click may. */
export const hasMoved = (from: Pointer, to: Pointer): boolean =>
  Math.hypot(from.viewport.x - to.viewport.x, from.viewport.y - to.viewport.y) > 4;
