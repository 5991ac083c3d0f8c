import { checkCell, checkInteger, checkList } from '../../math/checks.js';
import { checkColor, formatColor } from '../../math/color.js';
import { FogCells, MAX_FOG_SIDE, UNSET } from '../../scene/light/fog-cells.js';
import { fogColor, setFog } from '../../scene/light/fog.js';
import { knownPart } from '../../formats/scene-file/section.js';
import type { Scene } from '../../scene/scene.js';
import type { Applying, Difference, Tracker } from './patch.js';

interface Change {
  x: number;
  y: number;
  before: number;
  after: number;
}

type Run = [x: number, y: number, length: number, rgba: number];

const NO_CELLS = new FogCells();

/** The key `fog` lists `[x, y, length, color]` for runs of cells along x. `null` is no colour. */
export class FogTracker implements Tracker {
  private copy = NO_CELLS;
  /** The fog's own array, which it replaces as it grows, and its revision, when last copied. */
  private colors = NO_CELLS.colors;
  private revision = 0;
  private hadFog = false;

  constructor(private readonly scene: Scene) {
    this.copyAll(scene.fog?.cells ?? NO_CELLS);
  }

  take(): Difference {
    const cells = this.scene.fog?.cells ?? NO_CELLS;
    const { hadFog } = this;
    this.hadFog = this.scene.fog !== null;
    const changes = cells.colors === this.colors ? this.takeBlocks(cells) : this.takeAll(cells);
    changes.sort((a, b) => a.y - b.y || a.x - b.x);
    // A fog that goes takes its cells with it.
    return {
      forward: { fog: this.scene.fog ? runsOf(changes, 'after') : [] },
      backward: { fog: hadFog ? runsOf(changes, 'before') : [] },
    };
  }

  private takeBlocks(cells: FogCells): Change[] {
    const { copy } = this;
    const changes: Change[] = [];
    cells.visitChanged(this.revision, ({ minX, minY, maxX, maxY }) => {
      for (let y = minY; y <= maxY; y++) {
        for (let x = minX; x <= maxX; x++) {
          const [before, after] = [copy.get(x, y), cells.get(x, y)];
          if (before !== after) changes.push({ x, y, before, after });
        }
      }
    });
    if (changes.length > 0) copy.cover(cells.extent);
    for (const { x, y, after } of changes) copy.set(x, y, after);
    this.revision = cells.revision;
    return changes;
  }

  private takeAll(cells: FogCells): Change[] {
    const { copy } = this;
    const changes: Change[] = [];
    copy.forEach((x, y, before) => {
      if (cells.get(x, y) === UNSET) changes.push({ x, y, before, after: UNSET });
    });
    cells.forEach((x, y, after) => {
      const before = copy.get(x, y);
      if (before !== after) changes.push({ x, y, before, after });
    });
    this.copyAll(cells);
    return changes;
  }

  private copyAll(cells: FogCells): void {
    const copy = (this.copy = new FogCells());
    if (cells.width > 0) copy.cover(cells.extent);
    cells.forEach((x, y, rgba) => copy.set(x, y, rgba));
    this.colors = cells.colors;
    this.revision = cells.revision;
  }
}

function runsOf(changes: Change[], side: 'before' | 'after'): unknown[] {
  const runs: Run[] = [];
  for (const { x, y, [side]: rgba } of changes) {
    const last = runs.at(-1);
    if (last && last[1] === y && last[0] + last[2] === x && last[3] === rgba) last[2]++;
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
