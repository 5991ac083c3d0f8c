import type { Edges } from '../math/shapes.js';

/** @internal Something that lies over the canvas. Its place is in CSS pixels from the screen's origin. */
export interface Inset extends Edges {
  paint(context: OffscreenCanvasRenderingContext2D): void;
}

/** @internal An optional part of a view. The view does not import them, so a bundler can drop them. */
export interface Attachment {
  /** Time has passed. */
  advance?(seconds: number): void;
  /** Whether it needs another frame. */
  readonly moving?: boolean;
  /** A frame is about to be drawn. */
  update?(): void;
  /** What it adds to an exported picture at a zoom. */
  insets?(zoom: number): Inset[];
  /** The view drops its scene. */
  clear(): void;
}
