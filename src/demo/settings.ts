import { DRAW_MODES, type DrawMode, type Turn } from 'dimetric';

export const SWITCHES = ['split', 'depth', 'boxes', 'paused'] as const;

/** What the toolbar sets. It is kept in the page's address, so that a link shows the same. */
export interface Settings extends Record<(typeof SWITCHES)[number], boolean> {
  mode: DrawMode;
  turn: Turn;
  /** From 0 at noon to 1 at night. */
  time: number;
}

/** A failure opens on the split view, which is what it is there to show. */
export function usualSettings(isFailure: boolean): Settings {
  const mode = isFailure ? 'tuple' : 'zbuffer';
  return { mode, turn: 0, time: 0, split: isFailure, depth: false, boxes: false, paused: false };
}

export function readSettings(query: URLSearchParams, usual: Settings): Settings {
  const mode = DRAW_MODES.find((known) => known === query.get('mode')) ?? usual.mode;
  const turn = ([1, 2, 3] as const).find((known) => `${known}` === query.get('turn')) ?? usual.turn;
  const asked = Number.parseFloat(query.get('time') ?? '');
  const time = Number.isNaN(asked) ? usual.time : Math.min(Math.max(asked, 0), 1);
  const settings = { ...usual, mode, turn, time };
  for (const name of SWITCHES) if (query.has(name)) settings[name] = query.get(name) !== '0';
  if (settings.depth) settings.split = false;
  return settings;
}

export function writeSettings(query: URLSearchParams, settings: Settings, usual: Settings): void {
  if (settings.mode !== usual.mode) query.set('mode', settings.mode);
  if (settings.turn !== usual.turn) query.set('turn', `${settings.turn}`);
  if (settings.time !== usual.time) query.set('time', `${settings.time}`);
  for (const name of SWITCHES) {
    if (settings[name] !== usual[name]) query.set(name, settings[name] ? '1' : '0');
  }
}
