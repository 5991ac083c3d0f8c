import { InputError } from '../../formats/input-error.js';
import { findJsonFault, placeOf } from '../../formats/scene-file/json-fault.js';
import type { Path } from '../../formats/scene-file/json-fault.js';
import { PATCH_VERSION } from './patch.js';
import type { Patch } from './patch.js';
import { MAX_DEPTH } from './same.js';

/** Throws if a patch holds what JSON would drop or change. */
export function checkIsJson(patch: unknown): void {
  const error = whyNotJson(patch);
  if (error) throw error;
}

/**
 * A patch as plain JSON. One whose `data` JSON cannot hold throws only when it is written or applied,
 * since a program that wants no more than undo may keep any `data`.
 */
export function sendable(patch: Patch): Patch {
  const error = whyNotJson(patch);
  if (error === null) return JSON.parse(JSON.stringify(patch)) as Patch;
  return {
    version: PATCH_VERSION,
    toJSON(): never {
      throw error;
    },
  };
}

function whyNotJson(patch: unknown): InputError | null {
  const fault = findJsonFault(patch, MAX_DEPTH);
  if (fault === null) return null;
  const place = placeOf(spelledOut(patch, fault.path)) || undefined;
  return new InputError(`JSON cannot hold ${fault.what}`, { file: 'patch', place });
}

/** A path that leads into an edit, with that edit's own path in place of its number. */
function spelledOut(patch: unknown, path: Path): Path {
  let node = patch;
  for (const [depth, step] of path.entries()) {
    if (step === 'data') break;
    node = Reflect.get(node as object, step);
    if (!Array.isArray(node) || !Array.isArray(node[0]) || typeof node[0][0] !== 'string') continue;
    const edited = [...path.slice(0, depth), ...(node[0] as Path)];
    if (path[depth + 1] !== 3) return [...edited, ...path.slice(depth + 2)];
    // Among the items of a splice.
    return [...edited, Number(node[1]) + Number(path[depth + 2]), ...path.slice(depth + 3)];
  }
  return path;
}
