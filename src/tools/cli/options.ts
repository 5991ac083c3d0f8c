import { InvalidArgumentError, Option } from 'commander';
import type { FieldError } from '../../math/checks.js';
import { checkColor } from '../../math/color.js';
import type { Rect } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import { RENDER_MODES, type RenderMode } from '../testing/render.js';

// `Number` alone would also take "", "0x10" and "Infinity".
const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

function isNumber(text: string): boolean {
  return DECIMAL.test(text) && Number.isFinite(Number(text));
}

export function parseNumber(text: string): number {
  if (isNumber(text)) return Number(text);
  throw new InvalidArgumentError('Expected a number.');
}

export function parsePositive(text: string): number {
  if (isNumber(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Expected a number above 0.');
}

/** As many numbers as `form`, such as `x,y`, has names. */
export function parseNumbers(text: string, form: string): number[] {
  const parts = text.split(',');
  const { length } = form.split(',');
  if (parts.length === length && parts.every(isNumber)) return parts.map(Number);
  throw new InvalidArgumentError(`Expected ${length} numbers: ${form}.`);
}

function parseView(text: string): Rect {
  const [x, y, width, height] = parseNumbers(text, 'x,y,w,h');
  if (width > 0 && height > 0) return { x, y, width, height };
  throw new InvalidArgumentError('The width and the height must be above 0.');
}

function parseBackground(text: string): string {
  try {
    return checkColor('background', text);
  } catch (error) {
    throw new InvalidArgumentError(`${(error as FieldError).reason.replace(/^e/, 'E')}.`);
  }
}

export function modeOption(flags: string, description: string, usual: RenderMode): Option {
  return new Option(flags, description).choices(RENDER_MODES).default(usual);
}

export function viewOption(): Option {
  const description = 'the rectangle of screen space to show (default: all that is drawn)';
  return new Option('--view <x,y,w,h>', description).argParser(parseView);
}

export function zoomOption(): Option {
  return new Option('--zoom <factor>', 'pixels to one art pixel')
    .argParser(parsePositive)
    .default(1);
}

function parseTurn(text: string): Turn {
  if (/^[0-3]$/.test(text)) return Number(text) as Turn;
  throw new InvalidArgumentError('Expected 0, 1, 2 or 3.');
}

export function turnOption(): Option {
  return new Option('--turn <quarters>', 'clockwise quarter turns of the view')
    .argParser(parseTurn)
    .default(0);
}

export function timeOption(): Option {
  return new Option('--time <seconds>', 'the moment that animations show').argParser(parseNumber);
}

export function backgroundOption(): Option {
  const description = 'a colour, or "transparent" (default: the scene\'s own)';
  return new Option('--background <colour>', description).argParser(parseBackground);
}
