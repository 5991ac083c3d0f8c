import { isRecord } from '../../math/checks.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { MAX_FOG_SIDE } from '../../scene/light/fog-cells.js';
import { listsIn, recordsIn } from '../journal/tile-ids.js';

/** @internal */
export interface PlaceVisitor {
  cell(x: number, y: number): void;
  fogCell(x: number, y: number): void;
  /** Anything that may be the id of an entity or a light. */
  name(text: string): void;
}

/** @internal Visits what a patch needs to find in the scene. It has not been checked yet. */
export function visitPlaces(patch: Json, visitor: PlaceVisitor): void {
  const painted = recordsIn(patch.layers).flatMap(({ tiles }) => listsIn(tiles));
  for (const [x, y] of [...listsIn(patch.terrain), ...painted]) visitor.cell(Number(x), Number(y));
  for (const [x, y, length] of listsIn(patch.fog)) {
    for (let i = 0; i < Math.min(Number(length), MAX_FOG_SIDE); i++) {
      visitor.fogCell(Number(x) + i, Number(y));
    }
  }
  const visitNames = (value: unknown, depth: number): void => {
    if (typeof value === 'string') visitor.name(value);
    if (depth === 0 || !(isRecord(value) || Array.isArray(value))) return;
    for (const [key, item] of Object.entries(value)) {
      visitor.name(key);
      visitNames(item, depth - 1);
    }
  };
  for (const key of ['remove', 'add', 'change', 'lights', 'scene']) visitNames(patch[key], 4);
}
