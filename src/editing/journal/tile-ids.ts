import { isRecord } from '../../math/checks.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import type { Json } from '../../formats/scene-file/saved-form.js';

/**
 * Replaces the id of each tile that a patch puts in a cell, and keeps its flips. What has the wrong
 * shape is passed over, to be refused by its name when it is applied.
 */
export function replaceTileIds(patch: Json, replace: (id: number) => number): void {
  const visit = (holder: object, key: string | number): void => {
    const value: unknown = Reflect.get(holder, key);
    if (typeof value !== 'number' || value >>> 0 !== value) return;
    const id = value & TILE_ID_MASK;
    if (id !== 0) Reflect.set(holder, key, value - id + replace(id));
  };
  for (const [, , cell] of listsIn(patch.terrain)) {
    if (isRecord(cell)) for (const key of ['tile', 'cliff']) visit(cell, key);
  }
  for (const { tiles } of recordsIn(patch.layers))
    for (const cell of listsIn(tiles)) visit(cell, 2);
  for (const layer of recordsIn(patch.layerOrder)) {
    for (const { tiles } of [layer, ...recordsIn(layer.patches)]) {
      for (const row of listsIn(tiles)) for (const x of row.keys()) visit(row, x);
    }
  }
}

export function listsIn(value: unknown): unknown[][] {
  return Array.isArray(value) ? value.filter(Array.isArray) : [];
}

export function recordsIn(value: unknown): Json[] {
  return Object.values(value ?? {}).filter(isRecord);
}
