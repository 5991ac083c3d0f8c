import { checkChoice, checkPositive } from '../../math/checks.js';
import { checkTurn, type Turn } from '../../math/turn.js';
import { DRAW_MODES } from '../../geometry/order/draw-mode.js';
import type { DrawMode } from '../../geometry/order/draw-mode.js';
import type { ControlSettings } from '../../view/index.js';

const INPUTS = ['drag', 'inertia', 'wheel', 'pinch', 'keyboard'] as const;
const GESTURES = ['cooperative', 'greedy'] as const;
const OFF = ['none', 'false', 'off'];
const WORDS = [...INPUTS, ...GESTURES, ...OFF, 'true', 'all'];

export function parseMode(text: string | null): DrawMode {
  return checkChoice('mode', text?.trim().toLowerCase() || 'zbuffer', DRAW_MODES);
}

/** `null` means that the scene is fitted. */
export function parseZoom(text: string | null): number | null {
  if (text === null || ['', 'fit'].includes(text.trim())) return null;
  return checkPositive('zoom', Number.isNaN(Number(text)) ? text : Number(text));
}

/** `null` leaves it to the scene. */
export function parseAntialias(text: string | null): boolean | null {
  if (text === null) return null;
  const word = text.trim().toLowerCase() || 'true';
  return !OFF.includes(checkChoice('antialias', word, ['true', 'on', 'antialias', ...OFF]));
}

export function parseTurn(text: string | null): Turn {
  return checkTurn('turn', Number.isNaN(Number(text)) ? text : Number(text));
}

/** Words name the inputs that are on. Without any, all are, unless one says `none`. */
export function parseControls(text: string | null): ControlSettings {
  const words = text?.toLowerCase().match(/[^\s,]+/g) ?? ([] as string[]);
  for (const word of words) checkChoice('controls', word, WORDS);
  const all = !words.some((word) => OFF.includes(word) || INPUTS.some((input) => input === word));
  const [drag, inertia, wheel, pinch, keyboard] = INPUTS.map((one) => all || words.includes(one));
  const gestures = GESTURES.find((one) => words.includes(one)) ?? 'auto';
  return { drag, inertia, wheel, pinch, keyboard, gestures };
}
