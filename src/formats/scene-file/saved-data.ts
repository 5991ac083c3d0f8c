import { FieldError, show } from '../../math/checks.js';
import { findJsonFault, placeOf } from './json-fault.js';
import type { Json } from './saved-form.js';

/** `data` may be any value of the program's, and may change after it was given. */
export function checkSavedData(json: Json): void {
  visitData(json, (data, place) => {
    const fault = findJsonFault(data);
    if (fault === null) return data;
    const [field, owner] = place();
    const reason = `a save cannot hold ${fault.what}; the data of ${owner} must be JSON`;
    throw new FieldError(placeOf([field, ...fault.path]), reason);
  });
}

/** For a copy that is only to be drawn. */
export function blankUnwritableData(json: Json): void {
  visitData(json, (data) => (findJsonFault(data) ? null : data));
}

/** Each `data` of a save is replaced by what `visit` gives. */
function visitData(
  json: Json,
  visit: (data: unknown, place: () => [field: string, owner: string]) => unknown,
): void {
  if ('data' in json) json.data = visit(json.data, () => ['data', 'the scene']);
  for (const [key, kind] of [
    ['tiles', 'tile'],
    ['layers', 'layer'],
    ['entities', 'entity'],
    ['lines', 'line'],
    ['texts', 'text'],
  ]) {
    for (const [i, thing] of ((json[key] ?? []) as Json[]).entries()) {
      if (!('data' in thing)) continue;
      const name = thing.id ?? thing.name ?? thing.image;
      const owner = name === undefined ? `a ${kind}` : `the ${kind} ${show(name)}`;
      thing.data = visit(thing.data, () => [`${key}[${i}].data`, owner]);
    }
  }
  const terrain = json.terrain as { data?: [number, number, unknown][] } | undefined;
  for (const [i, entry] of (terrain?.data ?? []).entries()) {
    const [x, y, data] = entry;
    entry[2] = visit(data, () => [`terrain.data[${i}][2]`, `cell (${x}, ${y})`]);
  }
}
