import potpack from 'potpack';
import type { Pixels } from '../../art/stamp.js';
import { InputError } from '../input-error.js';
import type { AtlasFrame } from './atlas.js';

export interface Sprite extends Pick<AtlasFrame, 'name' | 'anchor' | 'duration'> {
  pixels: Pixels;
}

export interface PackOptions {
  /** The longest side of a page. */
  maxSize: number;
  /** Transparent pixels between frames, beyond their extruded edges. */
  padding: number;
  /** How far each frame's edge pixels are repeated outwards, against bleeding under a filter. */
  extrude: number;
  /** Leave out transparent borders. */
  trim: boolean;
}

export interface PackedPage {
  pixels: Pixels;
  frames: AtlasFrame[];
}

/** A frame with its extruded edges, and padding to its right and below. */
interface Slot {
  sprite: Sprite;
  frame: AtlasFrame;
  w: number;
  h: number;
  x?: number;
  y?: number;
}

/** Lays sprites out on as many pages as they need. The order in which they come does not matter. */
export function packSprites(sprites: Sprite[], options: PackOptions): PackedPage[] {
  let waiting = sprites
    .map((sprite) => createSlot(sprite, options))
    .sort((a, b) => b.h - a.h || b.w - a.w || byName(a.frame, b.frame));
  const pages: PackedPage[] = [];
  while (waiting.length > 0) {
    const count = countThatFit(waiting, options.maxSize + options.padding);
    pages.push(drawPage(waiting.slice(0, count), options));
    waiting = waiting.slice(count);
  }
  return pages;
}

/** By code unit, which unlike `localeCompare` is the same on every machine. */
export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

function createSlot(sprite: Sprite, { maxSize, padding, extrude, trim }: PackOptions): Slot {
  const { pixels, ...label } = sprite;
  const [left, top, right, bottom] = trim ? inkBounds(pixels) : [0, 0, pixels.width, pixels.height];
  const width = right - left;
  const height = bottom - top;
  const needed = Math.max(width, height) + 2 * extrude;
  if (needed > maxSize) {
    const reason = `needs a page of ${needed} pixels, but the largest is ${maxSize}`;
    throw new InputError(reason, { file: sprite.name });
  }
  const frame: AtlasFrame = {
    ...label,
    x: 0,
    y: 0,
    width,
    height,
    rotated: false,
    trimX: left,
    trimY: top,
    sourceWidth: pixels.width,
    sourceHeight: pixels.height,
  };
  return { sprite, frame, w: width + 2 * extrude + padding, h: height + 2 * extrude + padding };
}

/** Left, top, right and bottom. An empty image keeps one pixel, since readers refuse empty frames. */
function inkBounds({ width, height, data }: Pixels): [number, number, number, number] {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + 3] === 0) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  return right === 0 ? [0, 0, 1, 1] : [left, top, right, bottom];
}

/** potpack has no page size, so this searches for a long run of slots that stays within one. */
function countThatFit(slots: Slot[], side: number): number {
  const fits = (count: number): boolean => {
    const { w, h } = potpack(slots.slice(0, count));
    return w <= side && h <= side;
  };
  if (fits(slots.length)) return slots.length;
  let [low, high] = [1, slots.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function drawPage(slots: Slot[], { padding, extrude }: PackOptions): PackedPage {
  const { w, h } = potpack(slots);
  const [width, height] = [w - padding, h - padding];
  const pixels = { width, height, data: new Uint8Array(4 * width * height) };
  for (const { sprite, frame, x, y } of slots) {
    frame.x = x! + extrude;
    frame.y = y! + extrude;
    drawFrame(pixels, sprite.pixels, frame, extrude);
  }
  return { pixels, frames: slots.map(({ frame }) => frame).sort(byName) };
}

function drawFrame(page: Pixels, source: Pixels, frame: AtlasFrame, extrude: number): void {
  for (let y = -extrude; y < frame.height + extrude; y++) {
    const sourceY = frame.trimY + Math.max(0, Math.min(frame.height - 1, y));
    for (let x = -extrude; x < frame.width + extrude; x++) {
      const sourceX = frame.trimX + Math.max(0, Math.min(frame.width - 1, x));
      const from = 4 * (sourceY * source.width + sourceX);
      const to = 4 * ((frame.y + y) * page.width + frame.x + x);
      for (let channel = 0; channel < 4; channel++) {
        page.data[to + channel] = source.data[from + channel];
      }
    }
  }
}

/** The upright, untrimmed image of a frame that lies within `page`. */
export function unpackFrame(page: Pixels, frame: AtlasFrame): Pixels {
  const { sourceWidth: width, sourceHeight: height } = frame;
  const data = new Uint8Array(4 * width * height);
  for (let y = 0; y < frame.height; y++) {
    for (let x = 0; x < frame.width; x++) {
      const pageX = frame.x + (frame.rotated ? frame.height - 1 - y : x);
      const pageY = frame.y + (frame.rotated ? x : y);
      const from = 4 * (pageY * page.width + pageX);
      const to = 4 * ((frame.trimY + y) * width + frame.trimX + x);
      data.set(page.data.subarray(from, from + 4), to);
    }
  }
  return { width, height, data };
}
