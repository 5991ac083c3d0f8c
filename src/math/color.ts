import colorNames from 'color-name';
import { unexpected } from './checks.js';

const HEX = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

/** `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, a CSS name or `transparent`, as 0xRRGGBBAA. */
export function parseColor(color: unknown, field = 'color'): number {
  if (typeof color === 'string') {
    if (HEX.test(color)) {
      const digits = color.length > 5 ? color.slice(1) : color.slice(1).replace(/./g, '$&$&');
      return Number.parseInt(digits.padEnd(8, 'f'), 16);
    }
    const name = color.toLowerCase();
    if (name === 'transparent') return 0;
    if (Object.hasOwn(colorNames, name)) {
      const [red, green, blue] = colorNames[name as keyof typeof colorNames];
      return ((red << 24) | (green << 16) | (blue << 8) | 255) >>> 0;
    }
  }
  throw unexpected(field, 'a colour such as "#406040", "#40604080" or "teal"', color);
}

export function formatColor(rgba: number): string {
  const digits = rgba.toString(16).padStart(8, '0');
  return `#${digits.endsWith('ff') ? digits.slice(0, 6) : digits}`;
}

export function checkColor(field: string, value: unknown): string {
  parseColor(value, field);
  return value as string;
}

/** Multiplies two 0xRRGGBB colours channel by channel. */
export function multiplyColors(a: number, b: number): number {
  if (b === 0xffffff) return a;
  const red = Math.round(((a >> 16) * (b >> 16)) / 255);
  const green = Math.round((((a >> 8) & 255) * ((b >> 8) & 255)) / 255);
  const blue = Math.round(((a & 255) * (b & 255)) / 255);
  return (red << 16) | (green << 8) | blue;
}
