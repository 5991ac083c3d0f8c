import { checkCell, checkInteger, checkList } from '../../math/checks.js';
import { checkColor, formatColor } from '../../math/color.js';
import { CHUNK_BITS, CHUNK_MASK, CHUNK_SIDE, chunkKey } from '../../scene/cells/chunk-grid.js';
import type { Chunk } from '../../scene/cells/chunk-grid.js';
import { MAX_FOG_SIDE, UNSET } from '../../scene/light/fog-cells.js';
import type { Fog } from '../../scene/light/fog.js';
import { fogColor, setFog } from '../../scene/light/fog.js';
import { knownPart } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import { cellKey } from './cell-record.js';
import type { Applying, Difference, Tracker } from './patch.js';

interface Change {
  x: number;
  y: number;
  before: number;
  after: number;
}

type Run = [x: number, y: number, length: number, rgba: number];

const NO_CELLS = new Uint32Array(CHUNK_SIDE ** 2).fill(UNSET);

/** The key `fog` lists `[x, y, length, color]` for runs of cells along x. `null` is no colour. */
export class FogTracker implements Tracker {
  private fog: Fog | null;
  private hadFog: boolean;
  /** The chunks that are being edited, as they were before. */
  private readonly copies = new Map<number, Pick<Chunk, 'x' | 'y' | 'cells'>>();
  private readonly changes = new Map<number, Change>();

  constructor(private readonly scene: Scene) {
    this.fog = scene.fog;
    this.hadFog = scene.fog !== null;
  }

  willChange(owner: object, x: number, y: number): void {
    if (owner === this.fog) this.copy(x & ~CHUNK_MASK, y & ~CHUNK_MASK);
  }

  willStream(): void {
    const { fog } = this.scene;
    for (const one of fog === this.fog ? [] : [this.fog, fog]) {
      for (const { x, y } of one?.cells.chunks.values() ?? []) this.copy(x, y);
    }
    this.fog = fog;
    for (const { x, y, cells: before } of this.copies.values()) {
      const after = fog?.cells.chunkAt(x, y)?.cells ?? NO_CELLS;
      for (let i = 0; i < after.length; i++) {
        if (before[i] === after[i]) continue;
        this.note(x + (i & CHUNK_MASK), y + (i >> CHUNK_BITS), before[i], after[i]);
      }
    }
    this.copies.clear();
  }

  take(): Difference {
    this.willStream();
    const { hadFog } = this;
    this.hadFog = this.fog !== null;
    const changes = [...this.changes.values()].filter(({ before, after }) => before !== after);
    this.changes.clear();
    changes.sort((a, b) => a.y - b.y || a.x - b.x);
    // A fog that goes takes its cells with it.
    return {
      forward: { fog: this.fog ? runsOf(changes, 'after') : [] },
      backward: { fog: hadFog ? runsOf(changes, 'before') : [] },
    };
  }

  private copy(x: number, y: number): void {
    const key = chunkKey(x, y);
    if (this.copies.has(key)) return;
    this.copies.set(key, { x, y, cells: this.fog?.cells.chunkAt(x, y)?.cells.slice() ?? NO_CELLS });
  }

  private note(x: number, y: number, before: number, after: number): void {
    const key = cellKey(x, y);
    this.changes.set(key, { x, y, before: this.changes.get(key)?.before ?? before, after });
  }
}

function runsOf(changes: Change[], side: 'before' | 'after'): unknown[] {
  const runs: Run[] = [];
  for (const { x, y, [side]: rgba } of changes) {
    const last = runs.at(-1);
    if (
      last &&
      last[1] === y &&
      last[0] + last[2] === x &&
      last[3] === rgba &&
      last[2] < MAX_FOG_SIDE
    )
      last[2]++;
    else runs.push([x, y, 1, rgba]);
  }
  return runs.map(([x, y, length, rgba]) => [
    x,
    y,
    length,
    rgba === UNSET ? null : formatColor(rgba),
  ]);
}

/** To be called before the fog's settings change. The result is to be called after. */
export function planFog({ scene, patch, onFailure }: Applying): () => void {
  const { fog: held } = scene;
  onFailure(() => {
    if (held === null || scene.fog === held) return;
    Object.assign(scene, { fog: held });
    setFog(scene);
  });
  return () => {
    const { fog } = scene;
    for (const [i, run] of patch.list('fog').entries()) {
      if (fog === null) throw patch.error('fog', 'the scene has no fog');
      const paint = (): void => {
        const [x, y, length, color] = checkList('', run, 4) as [number, number, number, unknown];
        checkCell(x, y);
        checkCell(x + checkInteger('length', length, 1, MAX_FOG_SIDE) - 1, y);
        const rgba = fogColor('color', knownPart('color', color, checkColor));
        const range = { minX: x, minY: y, maxX: x + length - 1, maxY: y };
        const before = Array.from({ length }, (_, at) => fog.cells.get(x + at, y));
        fog.write(range, () => rgba);
        onFailure(() => fog.write(range, (at) => before[at]));
      };
      patch.attempt(paint, () => `fog[${i}]`);
    }
  };
}
