import type { ArtShape } from '../../scene/art/shape-fields.js';

/** A sprite sheet's description, whichever tool wrote it. */
export interface Atlas {
  pages: AtlasPage[];
  animations: AtlasAnimation[];
  /** Sets of frames or animations, one for each quarter turn. */
  views: Record<string, string[]>;
  shapes?: Record<string, ArtShape>;
  /** What the art was drawn for, and the shapes are measured in. */
  projection?: AtlasProjection;
  /** Whether the art looks best with smooth edges. */
  antialias?: boolean;
}

export interface AtlasProjection {
  tileWidth: number;
  tileHeight: number;
  unitZ: number;
}

/** The nearness, from the feet, of a depth map's least and greatest values. */
export type DepthRange = readonly [number, number];

export interface AtlasPage {
  /** The path of the page's image. */
  image: string;
  /** Image pixels to one screen pixel: 2 for @2x art. */
  resolution: number;
  /** The paths of its maps, which have the image's size and layout. */
  depth?: { src: string; range: DepthRange };
  normal?: string;
  frames: AtlasFrame[];
}

export interface AtlasFrame {
  name: string;
  /** The top left of the stored pixels on the page. */
  x: number;
  y: number;
  /** The size of the stored pixels when upright. A rotated frame covers `height × width`. */
  width: number;
  height: number;
  /** Stored a quarter turn clockwise, or the other way. */
  rotated: boolean | 'counterclockwise';
  /** Where the stored pixels lie in the untrimmed image. */
  trimX: number;
  trimY: number;
  sourceWidth: number;
  sourceHeight: number;
  /** In the untrimmed image's pixels. */
  anchor?: [x: number, y: number];
  /** Seconds that an animation shows it for. */
  duration?: number;
}

export interface AtlasAnimation {
  name: string;
  /** Durations are in seconds. */
  frames: { frame: string; duration: number }[];
  loop: boolean;
}

/** `meta.app` of the files that we write. */
export const PACKER_NAME = 'dimetric';

/** The same for a page that several files of a multipack list. */
export function pageKey({ image, frames }: AtlasPage): string {
  return JSON.stringify([image, frames.map(({ name }) => name).sort()]);
}

/** For formats that list an animation's frames and give no timing. */
export const DEFAULT_FRAME_SECONDS = 0.1;
