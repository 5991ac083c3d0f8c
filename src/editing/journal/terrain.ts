import { checkList } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { IntList } from '../../math/lists.js';
import { CELL_FIELDS } from '../../scene/cells/cell-fields.js';
import type { Terrain } from '../../scene/cells/terrain.js';
import { savedFields } from '../../formats/scene-file/saved-form.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { cellKey, cellOfKey, CellRecord } from './cell-record.js';
import { DataWatch } from './data-watch.js';
import type { Applying, Difference, Tracker } from './patch.js';

/** The key `terrain` lists `[x, y, cell]`, each cell whole but for its defaults. */
export class TerrainTracker implements Tracker {
  private readonly record = new CellRecord<Json>(
    (x, y) => this.read(x, y, this.watchData(x, y)),
    (x, y) => this.read(x, y, this.data.snapshotOf(cellKey(x, y))),
  );
  private readonly data = new DataWatch<number>();
  /** The cells that have been streamed in or out, as pairs of numbers. */
  private readonly streamed = new IntList();

  constructor(private readonly terrain: Terrain) {
    terrain.forEachWith('data', (x, y) => this.watchData(x, y));
  }

  willChange(x: number, y: number, isEdit: boolean): void {
    if (isEdit) return this.record.note(x, y);
    this.streamed.push(x);
    this.streamed.push(y);
  }

  willStream(): void {
    this.data.visitChanged((key) => this.record.note(...cellOfKey(key)));
    this.record.gather();
  }

  didStream(): void {
    const { data, length } = this.streamed;
    this.streamed.length = 0;
    if (this.data.isEmpty && this.terrain.cellData.grid.count === 0) return;
    for (let i = 0; i < length; i += 2) this.watchData(data[i], data[i + 1]);
  }

  take(): Difference {
    this.willStream();
    const { forward, backward } = this.record.take();
    return { forward: { terrain: forward }, backward: { terrain: backward } };
  }

  private watchData(x: number, y: number): unknown {
    return this.data.watch(cellKey(x, y), this.terrain.dataAt(x, y));
  }

  private read(x: number, y: number, data: unknown): Json {
    const json = savedFields(CELL_FIELDS, this.terrain.get(x, y));
    return data === undefined ? json : { ...json, data };
  }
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
