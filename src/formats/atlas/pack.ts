import potpack from 'potpack';
import type { Pixels } from '../../scene/art/stamp.js';
import { texelOffset, turnUpright } from '../../scene/art/stamp.js';
import { InputError } from '../input-error.js';
import type { AtlasFrame, DepthRange } from './atlas.js';

/** An image, and the maps that it has, which are of its size. */
export interface Mapped {
  pixels: Pixels;
  depth?: { pixels: Pixels; range: DepthRange };
  normal?: Pixels;
}

export interface Sprite extends Mapped, Pick<AtlasFrame, 'name' | 'anchor' | 'duration'> {}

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

export interface PackedPage extends Mapped {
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
  // A map holds for its whole page, so sprites share one only if they have the same kinds.
  const kindOf = ({ depth, normal }: Sprite): number => (depth ? 1 : 0) + (normal ? 2 : 0);
  const kinds = [0, 1, 2, 3].map((kind) => sprites.filter((sprite) => kindOf(sprite) === kind));
  return kinds.flatMap((alike) => packAlike(alike, options));
}

function packAlike(sprites: Sprite[], options: PackOptions): PackedPage[] {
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
  const { pixels, name, anchor, duration } = sprite;
  const [left, top, right, bottom] = trim ? inkBounds(pixels) : [0, 0, pixels.width, pixels.height];
  const width = right - left;
  const height = bottom - top;
  const needed = Math.max(width, height) + 2 * extrude;
  if (needed > maxSize) {
    const reason = `needs a page of ${needed} pixels, but the largest is ${maxSize}`;
    throw new InputError(reason, { file: sprite.name });
  }
  const frame: AtlasFrame = {
    name,
    anchor,
    duration,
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
  for (const { frame, x, y } of slots) [frame.x, frame.y] = [x! + extrude, y! + extrude];
  const draw = (imageOf: (sprite: Sprite) => Pixels): Pixels => {
    const page = { width, height, data: new Uint8Array(4 * width * height) };
    for (const { sprite, frame } of slots) drawFrame(page, imageOf(sprite), frame, extrude);
    return page;
  };
  const page: PackedPage = {
    pixels: draw(({ pixels }) => pixels),
    frames: slots.map(({ frame }) => frame).sort(byName),
  };
  if (slots[0].sprite.depth) {
    const ends = slots.flatMap(({ sprite }) => sprite.depth!.range).sort((a, b) => a - b);
    const range = [ends[0], ends.at(-1)!] as const;
    page.depth = { pixels: opaque(draw(({ depth }) => withRange(depth!, range))), range };
  }
  if (slots[0].sprite.normal) page.normal = opaque(draw(({ normal }) => normal!));
  return page;
}

/** The same depths, as 16 bits of a range that holds the map's own. */
function withRange(
  { pixels, range }: NonNullable<Mapped['depth']>,
  [low, high]: DepthRange,
): Pixels {
  const data = new Uint8Array(pixels.data.length);
  const start = (0xffff * (range[0] - low)) / (high - low || 1);
  const step = (range[1] - range[0]) / (high - low || 1);
  for (let at = 0; at < data.length; at += 4) {
    const value = Math.round(start + step * (256 * pixels.data[at] + pixels.data[at + 1]));
    data[at] = value >> 8;
    data[at + 1] = value & 255;
  }
  return { width: pixels.width, height: pixels.height, data };
}

/** A browser rounds the other channels of a texel that is not opaque. */
function opaque(map: Pixels): Pixels {
  for (let at = 3; at < map.data.length; at += 4) map.data[at] = 255;
  return map;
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
  const stored = { ...frame, pixels: page, offsetX: 0, offsetY: 0 };
  const upright = frame.rotated ? turnUpright(stored, frame.rotated === true) : stored;
  for (let y = 0; y < frame.height; y++) {
    const from = texelOffset(upright, 0, y);
    const to = 4 * ((frame.trimY + y) * width + frame.trimX);
    data.set(upright.pixels.data.subarray(from, from + 4 * frame.width), to);
  }
  return { width, height, data };
}
