import { drawings, transformed } from './drawing.js';
import type { Drawing, Matrix } from './drawing.js';

/** An image in memory: 8-bit sRGB with straight alpha, row by row, as in `ImageData`. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** With t = (256·red + green) / 65535, a texel lies range[0] + t·(range[1] − range[0]) before the feet. */
export interface DepthMap {
  readonly pixels: Pixels;
  readonly range: readonly [number, number];
}

/** The texels that a frame really draws: upright, and trimmed to those with any alpha. */
export interface Stamp {
  readonly pixels: Pixels;
  /** Its maps, which are laid out as `pixels` is. */
  readonly depth?: DepthMap;
  readonly normal?: Pixels;
  /** The rectangle within `pixels`. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Where that rectangle lies within the untrimmed frame. */
  readonly offsetX: number;
  readonly offsetY: number;
  /** Whether any texel is fully opaque, and whether any is partly so. */
  readonly solid: boolean;
  readonly soft: boolean;
  /** What `pixels` were painted from. Redrawn, it may have texels of either kind, so it claims both. */
  readonly drawing: Drawing | undefined;
}

export type Region = Omit<Stamp, 'solid' | 'soft' | 'drawing'>;

/** Trims a region to its visible texels. Returns `null` if it has none. */
export function cutStamp(region: Region): Stamp | null {
  const { pixels, x, y, width, height } = region;
  const { data } = pixels;
  let [left, top, right, bottom] = [width, height, -1, -1];
  let [solid, soft] = [false, false];
  for (let row = 0; row < height; row++) {
    let at = ((y + row) * pixels.width + x) * 4 + 3;
    for (let column = 0; column < width; column++, at += 4) {
      if (data[at] === 0) continue;
      if (data[at] === 255) solid = true;
      else soft = true;
      if (column < left) left = column;
      if (column > right) right = column;
      if (row < top) top = row;
      bottom = row;
    }
  }
  if (right < 0) return null;
  // Maps have one size only.
  const drawing = region.depth || region.normal ? undefined : drawings.get(pixels);
  return {
    pixels,
    depth: region.depth,
    normal: region.normal,
    x: x + left,
    y: y + top,
    width: right - left + 1,
    height: bottom - top + 1,
    offsetX: region.offsetX + left,
    offsetY: region.offsetY + top,
    solid: solid || drawing !== undefined,
    soft: soft || drawing !== undefined,
    drawing,
  };
}

/** Where texel (x, y) of a region starts in its `pixels.data`. */
export function texelOffset(region: Region, x: number, y: number): number {
  return ((region.y + y) * region.pixels.width + region.x + x) * 4;
}

/** A transparent region with pixels of its own, and the kinds of map that another has. */
export function blankRegion(
  like: Pick<Region, 'depth' | 'normal'>,
  width: number,
  height: number,
  offsetX: number,
  offsetY: number,
): Region {
  const blank = (): Pixels => ({ width, height, data: new Uint8Array(width * height * 4) });
  const depth = like.depth && { pixels: blank(), range: like.depth.range };
  const normal = like.normal && blank();
  return { pixels: blank(), depth, normal, x: 0, y: 0, width, height, offsetX, offsetY };
}

/** Copies a texel, with its depth and its normal. */
export function copyTexel(from: Region, fromOffset: number, to: Region, toOffset: number): void {
  for (let i = 0; i < 4; i++) {
    to.pixels.data[toOffset + i] = from.pixels.data[fromOffset + i];
    if (from.depth && to.depth)
      to.depth.pixels.data[toOffset + i] = from.depth.pixels.data[fromOffset + i];
    if (from.normal && to.normal) to.normal.data[toOffset + i] = from.normal.data[fromOffset + i];
  }
}

/** Gives a blank region the drawing of another, if that has one. The matrix takes texels from that to this. */
export function copyDrawing(from: Region, to: Region, matrix: Matrix): void {
  const drawing = drawings.get(from.pixels);
  if (drawing === undefined) return;
  const own = transformed(drawing, [1, 0, 0, 1, -from.x, -from.y]);
  drawings.set(to.pixels, transformed(own, matrix));
}

/** An upright copy of a region that is stored a quarter turn round. */
export function turnUpright(region: Region, isClockwise: boolean): Region {
  const upright = blankRegion(region, region.width, region.height, region.offsetX, region.offsetY);
  for (let y = 0; y < region.height; y++) {
    for (let x = 0; x < region.width; x++) {
      const from = isClockwise
        ? texelOffset(region, region.height - 1 - y, x)
        : texelOffset(region, y, region.width - 1 - x);
      copyTexel(region, from, upright, texelOffset(upright, x, y));
    }
  }
  const { width, height } = region;
  copyDrawing(region, upright, isClockwise ? [0, -1, 1, 0, 0, height] : [0, 1, -1, 0, width, 0]);
  return upright;
}

// prettier-ignore
const SIDES = [[-1, 0], [1, 0], [0, -1], [0, 1]];
const outlines = new WeakMap<Stamp, Stamp | null>();

/** A white line one texel wide around the texels that a pick would hit, at their depth. */
export function outlineOf(stamp: Stamp): Stamp | null {
  let outline = outlines.get(stamp);
  if (outline === undefined) {
    outline = traceOutline(stamp);
    outlines.set(stamp, outline);
  }
  return outline;
}

function traceOutline(stamp: Stamp): Stamp | null {
  const { width, height } = stamp;
  const ring = blankRegion(stamp, width + 2, height + 2, stamp.offsetX - 1, stamp.offsetY - 1);
  const filled = (x: number, y: number): boolean =>
    x >= 0 &&
    y >= 0 &&
    x < width &&
    y < height &&
    stamp.pixels.data[texelOffset(stamp, x, y) + 3] >= 128;
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      const beside = filled(x, y) ? undefined : SIDES.find(([i, j]) => filled(x + i, y + j));
      if (beside === undefined) continue;
      const at = texelOffset(ring, x + 1, y + 1);
      copyTexel(stamp, texelOffset(stamp, x + beside[0], y + beside[1]), ring, at);
      ring.pixels.data.fill(255, at, at + 4);
    }
  }
  return cutStamp(ring);
}
