/** An image in memory: 8-bit sRGB with straight alpha, row by row, as in `ImageData`. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** The texels that a frame really draws: upright, and trimmed to those with any alpha. */
export interface Stamp {
  readonly pixels: Pixels;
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
}

export type Region = Omit<Stamp, 'solid' | 'soft'>;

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
  return {
    pixels,
    x: x + left,
    y: y + top,
    width: right - left + 1,
    height: bottom - top + 1,
    offsetX: region.offsetX + left,
    offsetY: region.offsetY + top,
    solid,
    soft,
  };
}

/** Where texel (x, y) of a region starts in its `pixels.data`. */
export function texelOffset(region: Region, x: number, y: number): number {
  return ((region.y + y) * region.pixels.width + region.x + x) * 4;
}

/** A transparent region with pixels of its own. */
export function blankRegion(
  width: number,
  height: number,
  offsetX: number,
  offsetY: number,
): Region {
  const pixels = { width, height, data: new Uint8Array(width * height * 4) };
  return { pixels, x: 0, y: 0, width, height, offsetX, offsetY };
}

export function copyTexel(from: Region, fromOffset: number, to: Region, toOffset: number): void {
  for (let i = 0; i < 4; i++) to.pixels.data[toOffset + i] = from.pixels.data[fromOffset + i];
}

/** An upright copy of a region that is stored a quarter turn clockwise. */
export function turnUpright(region: Region): Region {
  const upright = blankRegion(region.width, region.height, region.offsetX, region.offsetY);
  for (let y = 0; y < region.height; y++) {
    for (let x = 0; x < region.width; x++) {
      const from = texelOffset(region, region.height - 1 - y, x);
      copyTexel(region, from, upright, texelOffset(upright, x, y));
    }
  }
  return upright;
}

const outlines = new WeakMap<Stamp, Stamp | null>();

/** A white line one texel wide around the texels that a pick would hit. */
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
  const ring = blankRegion(width + 2, height + 2, stamp.offsetX - 1, stamp.offsetY - 1);
  const filled = (x: number, y: number): boolean =>
    x >= 0 &&
    y >= 0 &&
    x < width &&
    y < height &&
    stamp.pixels.data[texelOffset(stamp, x, y) + 3] >= 128;
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      const beside = filled(x - 1, y) || filled(x + 1, y) || filled(x, y - 1) || filled(x, y + 1);
      if (!beside || filled(x, y)) continue;
      const at = texelOffset(ring, x + 1, y + 1);
      ring.pixels.data.fill(255, at, at + 4);
    }
  }
  return cutStamp(ring);
}
