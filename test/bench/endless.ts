// An endless walk through the example's land: what streaming adds to a frame, and whether memory stays level.
import type { JSHandle } from 'playwright-core';
import type { Laboratory, OpenPage } from './laboratory.js';
import { threadSeconds } from './main-thread.js';
import type { openWalk, Walk } from './page/endless.js';
import { round } from './stats.js';

export interface Endless {
  /** The most that a frame's main thread takes beyond that of the same frame on land that is all loaded. */
  addedMs: number;
  /** Growth in the second half of the walk. In the first, the compiler still adds code. */
  heapMB: number;
  gpuMB: number;
  gpuObjects: number;
}

const CELLS = 100_000;
/** 15 cells a second, at 60 frames. */
const STRIDE = 0.25;
const [WARM_FRAMES, FRAMES] = [40, 130];
const RUNS = 2;

function withWalk<T>(
  laboratory: Laboratory,
  options: Parameters<typeof openWalk>[0],
  job: (walk: JSHandle<Walk>, open: OpenPage) => Promise<T>,
): Promise<T> {
  const viewport = { width: options.width!, height: options.height! };
  const start = `import('/walk/endless.js').then((page) => page.openWalk(${JSON.stringify(options)}))`;
  const run = async (open: OpenPage) => job(await open.page.evaluateHandle<Walk>(start), open);
  return laboratory.withPage(run, { viewport, draws: false });
}

/** The land repeats no frame, so each run is a fresh page. */
function timeFrames(laboratory: Laboratory, ahead: number): Promise<number[]> {
  return withWalk(laboratory, { width: 1920, height: 1080, ahead }, async (walk, open) => {
    await open.devtools.send('Performance.enable');
    await walk.evaluate(
      (own, [frames, stride]) => Array.from({ length: frames }, () => own.frame(stride)),
      [WARM_FRAMES, STRIDE],
    );
    const times: number[] = [];
    for (let before = await threadSeconds(open); times.length < FRAMES;) {
      await walk.evaluate((own, stride) => own.frame(stride), STRIDE);
      const after = await threadSeconds(open);
      times.push(1000 * (after - before));
      before = after;
    }
    return times;
  });
}

/** A frame's time is the least of the runs, which leaves out the collector's pauses on either side. */
async function measureAdded(laboratory: Laboratory): Promise<number> {
  const [streamed, loaded]: number[][][] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    streamed.push(await timeFrames(laboratory, 0));
    loaded.push(await timeFrames(laboratory, 64 + STRIDE * (WARM_FRAMES + FRAMES)));
  }
  const least = (runs: number[][], frame: number): number =>
    Math.min(...runs.map((run) => run[frame]));
  return Math.max(...streamed[0].map((_, i) => least(streamed, i) - least(loaded, i)));
}

/** A small view, since the time goes with the chunks that are passed. */
function measureGrowth(laboratory: Laboratory): Promise<Omit<Endless, 'addedMs'>> {
  return withWalk(laboratory, { width: 160, height: 90, radius: 2 }, async (walk, { heapMB }) => {
    const after = async (cells: number) => {
      await walk.evaluate((own, far) => own.run(far, 64), cells);
      return { heap: await heapMB(), ...(await walk.evaluate((own) => own.gpu)) };
    };
    const [early, late] = [await after(CELLS / 2), await after(CELLS / 2)];
    const bytes = late.bufferBytes + late.textureBytes - early.bufferBytes - early.textureBytes;
    return {
      heapMB: round(late.heap - early.heap),
      gpuMB: round(bytes / 1e6),
      gpuObjects: late.objects - early.objects,
    };
  });
}

export async function measureEndless(laboratory: Laboratory): Promise<Endless> {
  return { addedMs: round(await measureAdded(laboratory)), ...(await measureGrowth(laboratory)) };
}
