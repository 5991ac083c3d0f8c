import colorNames from 'color-name';
import { unexpected } from './checks.js';

/** A CSS colour, or a number such as `0xff0000`. */
export type ColorLike = string | number;

const HEX = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
const FUNCTION = /^(rgb|hsl)a?\((.*)\)$/;

/** Reading or spelling a colour costs more than all the rest of setting one, so the latest are kept. */
const KEPT_BITS = 12;
const readings = new Map<string, number>();
const spelled = new Int32Array(2 ** KEPT_BITS);
const spellings = new Array<string>(2 ** KEPT_BITS).fill('#00000000');
const BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** A `ColorLike` as 0xRRGGBBAA. */
export function parseColor(color: unknown, field = 'color'): number {
  if (typeof color === 'number' && color === (color & 0xffffff)) return color * 256 + 255;
  const rgba = typeof color === 'string' ? (readings.get(color) ?? readColor(color)) : null;
  if (rgba !== null) return rgba;
  throw unexpected(field, 'a colour such as "#406040", "#40604080", "teal" or 0x406040', color);
}

function readColor(color: string): number | null {
  const rgba = HEX.test(color) ? readHex(color.slice(1)) : readWords(color.toLowerCase());
  if (readings.size === 2 ** KEPT_BITS) readings.clear();
  if (rgba !== null) readings.set(color, rgba);
  return rgba;
}

function readHex(digits: string): number {
  const doubled = digits.length > 4 ? digits : digits.replace(/./g, '$&$&');
  return Number.parseInt(doubled.padEnd(8, 'f'), 16);
}

function readWords(color: string): number | null {
  if (color === 'transparent') return 0;
  const channels = Object.hasOwn(colorNames, color)
    ? [...colorNames[color as keyof typeof colorNames], 255]
    : channelsOfFunction(color);
  return channels && channels.reduce((rgba, byte) => rgba * 256 + byte);
}

/** The four bytes of `rgb(…)` or `hsl(…)`, written with commas or with spaces. */
function channelsOfFunction(color: string): number[] | null {
  const [, kind, list = ''] = FUNCTION.exec(color) ?? [];
  const words = list.trim().split(/[\s,/]+/);
  const wholes = kind === 'rgb' ? [255, 255, 255, 1] : [360, 100, 100, 1];
  const shares = words.map((word, i) =>
    word.endsWith('%') ? +word.slice(0, -1) / 100 : +word.replace(/deg$/, '') / wholes[i],
  );
  if (words.length < 3 || words.length > 4 || !shares.every(Number.isFinite)) return null;
  const clamp = (share: number): number => Math.min(1, Math.max(0, share));
  const [, saturation, lightness, alpha = 1] = shares.map(clamp);
  const fromHue = (twelfths: number): number => {
    const at = (((twelfths + shares[0] * 12) % 12) + 12) % 12;
    const swing = saturation * Math.min(lightness, 1 - lightness);
    return lightness - swing * Math.max(-1, Math.min(at - 3, 9 - at, 1));
  };
  const rgb = kind === 'rgb' ? shares.slice(0, 3) : [0, 8, 4].map(fromHue);
  return [...rgb, alpha].map((share) => Math.round(clamp(share) * 255));
}

export function formatColor(rgba: number): string {
  const place = Math.imul(rgba, 0x9e3779b1) >>> (32 - KEPT_BITS);
  if (spelled[place] !== (rgba | 0)) {
    spelled[place] = rgba;
    spell(place);
  }
  return spellings[place];
}

function spell(place: number): void {
  const rgba = spelled[place];
  const alpha = (rgba & 255) === 255 ? '' : BYTES[rgba & 255];
  spellings[place] =
    `#${BYTES[rgba >>> 24]}${BYTES[(rgba >> 16) & 255]}${BYTES[(rgba >> 8) & 255]}${alpha}`;
}

export function checkColor(field: string, value: unknown): string {
  return spellColor(value, parseColor(value, field));
}

/** A hex colour or a name stays as it was written. Any other becomes hex. */
export function spellColor(value: unknown, rgba: number): string {
  return typeof value === 'string' && !value.endsWith(')') ? value : formatColor(rgba);
}

/** Multiplies two 0xRRGGBB colours channel by channel. */
export function multiplyColors(a: number, b: number): number {
  if (b === 0xffffff) return a;
  const red = Math.round(((a >> 16) * (b >> 16)) / 255);
  const green = Math.round((((a >> 8) & 255) * ((b >> 8) & 255)) / 255);
  const blue = Math.round(((a & 255) * (b & 255)) / 255);
  return (red << 16) | (green << 8) | blue;
}
