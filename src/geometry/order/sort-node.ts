/** What the topological sorter needs to know about one thing. */
export interface SortNode {
  readonly x0: number;
  readonly x1: number;
  readonly y0: number;
  readonly y1: number;
  readonly z0: number;
  readonly z1: number;
  /** The screen bounds of what is drawn, in art pixels. */
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** `null` for a plain box; anything else is art, which may fill its screen bounds. */
  readonly stamp: unknown;
  /** Levels that a ramp's top rises per cell. Its highest point is at `z1`. */
  readonly slopeX: number;
  readonly slopeY: number;
  /** It is one of the two triangles of a folded top, and its plane may peak elsewhere. */
  readonly isHalf?: boolean;
  readonly isNearHalf?: boolean;
  /** Its box is only a guess. */
  readonly isCard?: boolean;
  /** It lies a hair off its floor, and still under what stands there. */
  readonly isLifted?: boolean;
}

/** The part of a projection that decides what overlaps on screen. */
export interface TileSize {
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly unitZ: number;
}

/** Distances below this, in cells or pixels, are float noise: such things touch. */
export const NOISE = 1e-7;
