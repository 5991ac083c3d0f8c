import type { DrawMode } from 'dimetric';
import { byId } from './dom.js';
import { SWITCHES, type Settings } from './settings.js';

const form = byId<HTMLFormElement>('tools');
const modes = form.elements.namedItem('mode') as RadioNodeList;
const switchNamed = (name: string): HTMLInputElement =>
  form.elements.namedItem(name) as HTMLInputElement;

export function showSettings(settings: Settings): void {
  modes.value = settings.mode;
  for (const name of SWITCHES) switchNamed(name).checked = settings[name];
}

/** Calls `change` with the one setting that the user has changed. */
export function onToolbar(change: (patch: Partial<Settings>) => void): void {
  form.addEventListener('change', ({ target }) => {
    const { name, value, checked } = target as HTMLInputElement;
    // The slider has no name, and is no setting.
    if (name) change(name === 'mode' ? { mode: value as DrawMode } : { [name]: checked });
  });
}

/** Calls `turn` with the clockwise quarter turns that a button, or the key Q or E, asks for. */
export function onTurn(turn: (quarters: number) => void): void {
  byId('turn').addEventListener('click', () => turn(1));
  addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
    const quarters = { q: 3, e: 1 }[key.toLowerCase()];
    if (quarters && !ctrlKey && !metaKey && !altKey) turn(quarters);
  });
}
