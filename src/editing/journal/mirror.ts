import type { Json } from '../../formats/scene-file/saved-form.js';
import { whyUnwritable } from '../../formats/scene-file/save-warnings.js';

/** A value as JSON text, or `undefined` if a save would leave it out. */
export function textOf(data: unknown): string | undefined {
  try {
    return JSON.stringify(data);
  } catch {
    return undefined;
  }
}

/** A saved form with its own copy of `data`, which the program may go on to change in place. */
export function frozen(json: Json): Json {
  if (!('data' in json)) return json;
  const { data, ...rest } = json;
  const text = whyUnwritable(data) === null ? textOf(data) : undefined;
  return text === undefined ? rest : { ...rest, data: JSON.parse(text) };
}

interface Entry {
  stamp: unknown;
  dataText: string | undefined;
  json: Json;
}

/** The saved forms of some things. One is written again only when its stamp or its `data` differs. */
export class Mirror<Thing extends object> {
  private readonly entries = new WeakMap<Thing, Entry>();

  formOf(thing: Thing, stamp: unknown, data: unknown, write: (thing: Thing) => Json): Json {
    const dataText = typeof data === 'object' ? textOf(data) : undefined;
    const entry = this.entries.get(thing);
    if (entry && entry.stamp === stamp && entry.dataText === dataText) return entry.json;
    const json = frozen(write(thing));
    this.entries.set(thing, { stamp, dataText, json });
    return json;
  }
}
