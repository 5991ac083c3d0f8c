import { checkList } from '../../math/checks.js';
import { checkKeys } from '../../math/keys.js';
import { CELL_FIELDS } from '../../scene/cells/cell-fields.js';
import type { Terrain } from '../../scene/cells/terrain.js';
import { savedFields } from '../../formats/scene-file/saved-form.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import { CellRecord } from './cell-record.js';
import { frozen, textOf } from './mirror.js';
import type { Applying, Difference, Tracker } from './patch.js';

/** The key `terrain` lists `[x, y, cell]`, each cell whole but for its defaults. */
export class TerrainTracker implements Tracker {
  private readonly record = new CellRecord<Json>();
  /** A cell's `data` may be changed in place, and then the terrain is not told. */
  private readonly dataTexts = new Map<string, string | undefined>();

  constructor(private readonly terrain: Terrain) {
    terrain.forEachWith('data', (x, y) => this.keepData(x, y));
  }

  willChange(x: number, y: number): void {
    this.record.note(x, y, this.readBefore);
  }

  take(): Difference {
    for (const [key, text] of this.dataTexts) {
      const [x, y] = key.split(',').map(Number);
      if (textOf(this.terrain.get(x, y).data) !== text) this.willChange(x, y);
    }
    const { forward, backward } = this.record.take((x, y) => {
      this.keepData(x, y);
      return this.read(x, y);
    });
    return { forward: { terrain: forward }, backward: { terrain: backward } };
  }

  private keepData(x: number, y: number): void {
    const { data } = this.terrain.get(x, y);
    if (typeof data === 'object') this.dataTexts.set(`${x},${y}`, textOf(data));
    else if (this.dataTexts.size > 0) this.dataTexts.delete(`${x},${y}`);
  }

  private read(x: number, y: number): Json {
    return frozen(savedFields(CELL_FIELDS, this.terrain.get(x, y)));
  }

  private readonly readBefore = (x: number, y: number): Json => {
    const json = this.read(x, y);
    const text = this.dataTexts.size > 0 ? this.dataTexts.get(`${x},${y}`) : undefined;
    return text === undefined ? json : { ...json, data: JSON.parse(text) };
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
