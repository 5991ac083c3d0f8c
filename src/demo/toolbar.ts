import type { DrawMode } from 'dimetric';
import { byId } from './dom.js';
import { SWITCHES, type Settings } from './settings.js';

const form = byId<HTMLFormElement>('tools');
const modes = form.elements.namedItem('mode') as RadioNodeList;
const slider = byId<HTMLInputElement>('time');
const switchNamed = (name: string): HTMLInputElement =>
  form.elements.namedItem(name) as HTMLInputElement;

export function showSettings(settings: Settings): void {
  modes.value = settings.mode;
  slider.valueAsNumber = settings.time;
  for (const name of SWITCHES) switchNamed(name).checked = settings[name];
}

/** Calls `change` with the one setting that the user has changed. */
export function onToolbar(change: (patch: Partial<Settings>) => void): void {
  form.addEventListener('change', ({ target }) => {
    const { name, value, checked } = target as HTMLInputElement;
    if (target === slider) change({ time: slider.valueAsNumber });
    else change(name === 'mode' ? { mode: value as DrawMode } : { [name]: checked });
  });
}

/** Calls `preview` as the slider is dragged. Browsers limit how often the address may be rewritten. */
export function onTimeDrag(preview: (time: number) => void): void {
  slider.addEventListener('input', () => preview(slider.valueAsNumber));
}

/** Calls `turn` with the clockwise quarter turns that a button, or the key Q or E, asks for. */
export function onTurn(turn: (quarters: number) => void): void {
  byId('turn').addEventListener('click', () => turn(1));
  addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
    const quarters = { q: 3, e: 1 }[key.toLowerCase()];
    if (quarters && !ctrlKey && !metaKey && !altKey) turn(quarters);
  });
}
