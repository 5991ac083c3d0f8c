import { isRecord } from '../../math/checks.js';
import type { Fields } from '../../scene/fields/fields.js';

export type Json = Record<string, unknown>;

export interface SerializeOptions {
  /** Saves the pixels of every loaded image, so that the file needs no other. Default false. */
  embedImages?: boolean;
  /** The file that the save will be written to. Paths in it are made relative to that. */
  file?: string;
  /** @internal A copy to be drawn: atlases are flattened, pixels left out and transients kept. */
  omitPixels?: boolean;
}

/** Keys that this release does not know, by the part of the scene that they were found on. */
const unknown = new WeakMap<object, Json>();

export function keepUnknownKeys(owner: object, entries: [string, unknown][]): void {
  if (entries.length > 0) unknown.set(owner, Object.fromEntries(entries));
  else unknown.delete(owner);
}

/** `json`, with the unknown keys that were read on `owner`. */
export function withUnknownKeys(owner: object, json: Json): Json {
  return unknown.has(owner) ? { ...json, ...unknown.get(owner) } : json;
}

/** A copy of a checked value, with the unknown keys that were read on it at any depth. */
export function savedForm(value: object): Json;
export function savedForm(value: unknown): unknown;
export function savedForm(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item: unknown) => savedForm(item));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, savedForm(item)]);
  return withUnknownKeys(value, Object.fromEntries(entries));
}

/** The values that differ from their defaults. */
export function savedFields<T extends object>({ keys, defaults }: Fields<T>, values: T): Json {
  const json: Json = {};
  for (const key of keys) {
    const value = values[key];
    const usual = defaults[key];
    if (Array.isArray(usual) ? String(value) === String(usual) : value === usual) continue;
    json[key] = key === 'data' ? value : savedForm(value);
  }
  return json;
}

export function withoutEmpty(sections: Record<string, object>): Json {
  return Object.fromEntries(
    Object.entries(sections).filter(([, section]) => Object.keys(section).length > 0),
  );
}
