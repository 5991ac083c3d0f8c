/** @internal An optional part of a view. The view does not import them, so a bundler can drop them. */
export interface Attachment {
  /** Time has passed. */
  advance?(seconds: number): void;
  /** Whether it needs another frame. */
  readonly moving?: boolean;
  /** A frame is about to be drawn. */
  update?(): void;
  /** The view drops its scene. */
  clear(): void;
}
