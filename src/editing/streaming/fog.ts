import { checkInteger, checkList } from '../../math/checks.js';
import { formatColor } from '../../math/color.js';
import { UNSET } from '../../scene/light/fog-cells.js';
import { fogColor } from '../../scene/light/fog.js';
import type { Scene } from '../../scene/scene.js';
import type { Chunk, ChunkContent } from './chunk.js';

/** @internal */
export type FogRuns = NonNullable<ChunkContent['fog']>;

/** @internal Cells that have a colour already keep it. */
export function putFog({ fog }: Scene, chunk: Chunk, runs: FogRuns): void {
  if (fog === null || checkList('fog', runs, 0, Infinity).length === 0) return;
  const size = chunk.maxX - chunk.minX + 1;
  const colors = new Uint32Array(size * size).fill(UNSET);
  let end = 0;
  for (const [i, run] of runs.entries()) {
    const [length, color] = checkList(`fog[${i}]`, run, 2);
    const start = end;
    end += checkInteger(`fog[${i}][0]`, length, 1, colors.length - start);
    colors.fill(fogColor(`fog[${i}][1]`, color), start, end);
  }
  fog.write(chunk, (i) => {
    const present = fog.cells.get(chunk.minX + (i % size), chunk.minY + Math.floor(i / size));
    return present === UNSET ? colors[i] : present;
  });
}

/** @internal */
export function readFog({ fog }: Scene, { minX, minY, maxX, maxY }: Chunk): FogRuns {
  const runs: [length: number, rgba: number][] = [];
  for (let y = minY; fog !== null && y <= maxY; y++) {
    for (let x = minX; x <= maxX; x++) {
      const rgba = fog.cells.get(x, y);
      const last = runs.at(-1);
      if (last?.[1] === rgba) last[0]++;
      else runs.push([1, rgba]);
    }
  }
  if (runs.at(-1)?.[1] === UNSET) runs.pop();
  return runs.map(([length, rgba]) => [length, rgba === UNSET ? null : formatColor(rgba)]);
}

/** @internal */
export function clearFog({ fog }: Scene, chunk: Chunk): void {
  fog?.write(chunk, () => UNSET);
}
