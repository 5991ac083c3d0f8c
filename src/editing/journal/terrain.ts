import { checkList } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { CELL_FIELDS } from '../../scene/cells/cell-fields.js';
import type { Terrain } from '../../scene/cells/terrain.js';
import { savedFields } from '../../formats/scene-file/saved-form.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { CellRecord } from './cell-record.js';
import type { Applying, Difference, Tracker } from './patch.js';
import { frozen, isAsTaken, snapshot } from './snapshot.js';

/** The key `terrain` lists `[x, y, cell]`, each cell whole but for its defaults. */
export class TerrainTracker implements Tracker {
  private readonly record = new CellRecord<Json>();
  /** A cell's `data` may be changed in place, and then the terrain is not told. */
  private readonly snapshots = new Map<string, unknown>();

  constructor(private readonly terrain: Terrain) {
    terrain.forEachWith('data', (x, y) => this.keepData(x, y));
  }

  willChange(x: number, y: number): void {
    this.record.note(x, y, this.readBefore);
  }

  take(): Difference {
    for (const [key, taken] of this.snapshots) {
      const [x, y] = key.split(',').map(Number);
      if (!isAsTaken(this.terrain.get(x, y).data, taken)) this.willChange(x, y);
    }
    const { forward, backward } = this.record.take((x, y) => {
      this.keepData(x, y);
      return this.read(x, y);
    });
    return { forward: { terrain: forward }, backward: { terrain: backward } };
  }

  private keepData(x: number, y: number): void {
    const { data } = this.terrain.get(x, y);
    if (typeof data === 'object') this.snapshots.set(`${x},${y}`, snapshot(data));
    else if (this.snapshots.size > 0) this.snapshots.delete(`${x},${y}`);
  }

  private read(x: number, y: number): Json {
    return frozen(savedFields(CELL_FIELDS, this.terrain.get(x, y)));
  }

  private readonly readBefore = (x: number, y: number): Json => {
    const json = this.read(x, y);
    const data = this.snapshots.size > 0 ? this.snapshots.get(`${x},${y}`) : undefined;
    return data === undefined ? json : { ...json, data };
  };
}

export function applyTerrain({ scene: { terrain }, patch, onFailure }: Applying): void {
  for (const [i, entry] of patch.list('terrain').entries()) {
    const apply = (): void => {
      const [x, y, cell] = checkList('', entry, 3) as [number, number, Json];
      checkKeys(cell, CELL_FIELDS.keys);
      const before = terrain.get(x, y);
      onFailure(() => terrain.set(x, y, before));
      terrain.set(x, y, { ...CELL_FIELDS.defaults, ...cell });
    };
    patch.attempt(apply, (field) => `terrain[${i}]${field && `.${field}`}`);
  }
}
