import { blankRegion, texelOffset } from '../art/stamp.js';
import type { Pixels, Region } from '../art/stamp.js';

/** What is done to the colours of one layer. All are 0xRRGGBBAA, but the keys of `swaps` have no alpha. */
export interface Dye {
  readonly swaps: ReadonlyMap<number, number>;
  readonly tint: number;
}

/** Where a mask is white, art takes `color` at its own brightness. */
export interface Mask {
  readonly region: Region;
  readonly color: number;
}

export const NO_TINT = 0xffffffff;

/** A region in other colours. It is a copy, unless there is nothing to change. */
export function recolored(region: Region, { swaps, tint }: Dye, masks: readonly Mask[]): Region {
  if (swaps.size === 0 && masks.length === 0 && tint === NO_TINT) return region;
  const copy = copyOf(region);
  const { data } = copy.pixels;
  if (swaps.size > 0) swap(data, swaps);
  for (const mask of masks) shade(copy, mask);
  if (tint !== NO_TINT) {
    for (let at = 0; at < data.length; at++) {
      data[at] = Math.round((data[at] * channelOf(tint, at & 3)) / 255);
    }
  }
  return copy;
}

function channelOf(rgba: number, channel: number): number {
  return (rgba >>> (24 - 8 * channel)) & 255;
}

function copyOf(region: Region): Region {
  const { width, height, offsetX, offsetY } = region;
  const copy = blankRegion(region, width, height, offsetX, offsetY);
  const copyRows = (from?: Pixels, to?: Pixels): void => {
    for (let y = 0; from && to && y < height; y++) {
      const start = texelOffset(region, 0, y);
      to.data.set(from.data.subarray(start, start + 4 * width), 4 * width * y);
    }
  };
  copyRows(region.pixels, copy.pixels);
  copyRows(region.depth?.pixels, copy.depth?.pixels);
  copyRows(region.normal, copy.normal);
  return copy;
}

function swap(data: Pixels['data'], swaps: Dye['swaps']): void {
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 0) continue;
    const color = swaps.get((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]);
    if (color === undefined) continue;
    for (let i = 0; i < 3; i++) data[at + i] = channelOf(color, i);
    data[at + 3] = Math.round((data[at + 3] * channelOf(color, 3)) / 255);
  }
}

function shade(target: Region, { region, color }: Mask): void {
  const { data } = target.pixels;
  const mask = region.pixels.data;
  for (let y = 0; y < target.height; y++) {
    const row = y + target.offsetY - region.offsetY;
    for (let x = 0; row >= 0 && row < region.height && x < target.width; x++) {
      const column = x + target.offsetX - region.offsetX;
      if (column < 0 || column >= region.width) continue;
      const from = texelOffset(region, column, row);
      const share = brightnessAt(mask, from) * (mask[from + 3] / 255);
      if (share === 0) continue;
      const at = texelOffset(target, x, y);
      const brightness = brightnessAt(data, at);
      for (let i = 0; i < 4; i++) {
        const goal = channelOf(color, i) * (i < 3 ? brightness : data[at + 3] / 255);
        data[at + i] = Math.round(data[at + i] + share * (goal - data[at + i]));
      }
    }
  }
}

/** That of the strongest channel, so that a pure red is as bright as white. */
function brightnessAt(data: Pixels['data'], at: number): number {
  return Math.max(data[at], data[at + 1], data[at + 2]) / 255;
}
