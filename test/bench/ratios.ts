import { CANVAS, type Laboratory } from './laboratory.js';
import { warmFramesOf } from './rendering.js';
import type { Measure, RenderPlan } from './rendering.js';
import type { BenchScene } from './scenes.js';
import { mean, median } from './stats.js';

/** Two scenes take turns of this many timed frames. */
const TURN = 4;

export type Ratio = Partial<Record<Measure, number>>;

type Times = { mainMs: number[]; frameMs: number[] };
type Runner = (frames: number) => Promise<Times>;

function withScene<T>(
  laboratory: Laboratory,
  scene: BenchScene,
  use: (run: Runner) => Promise<T>,
): Promise<T> {
  return laboratory.withTrial('dimetric', async ({ trial }) => {
    const run: Runner = (frames) => trial.evaluate((page, count) => page.run(count), frames);
    await trial.evaluate((page, load) => page.load(load), { scene, ...CANVAS });
    await run(warmFramesOf(scene, 'dimetric'));
    return use(run);
  });
}

async function takeTurns(runners: Runner[], { frames, seconds }: RenderPlan): Promise<Ratio> {
  const [own, base] = runners.map((): Times => ({ mainMs: [], frameMs: [] }));
  const end = performance.now() + 1000 * seconds * runners.length;
  do {
    for (const [i, times] of [own, base].entries()) {
      // The first frame pays for the change of page, which would pull every ratio toward 1.
      await runners[i](1);
      const { mainMs, frameMs } = await runners[i](TURN);
      times.mainMs.push(...mainMs);
      times.frameMs.push(...frameMs);
    }
  } while (own.frameMs.length < frames && performance.now() < end);
  return {
    mainMs: median(own.mainMs) / median(base.mainMs),
    frameMs: mean(own.frameMs) / mean(base.frameMs),
  };
}

/** Dimetric's times in one scene as a multiple of another's. Both are open, so a slow spell hits both. */
export async function measureRatio(
  laboratory: Laboratory,
  scene: BenchScene,
  base: BenchScene,
  plan: RenderPlan,
): Promise<Ratio> {
  const runs: Ratio[] = [];
  for (let run = 0; run < plan.runs; run++) {
    const ratio = await withScene(laboratory, base, (other) =>
      withScene(laboratory, scene, (own) => takeTurns([own, other], plan)),
    );
    console.error(
      `${scene.name} ÷ ${base.name}, run ${run + 1} of ${plan.runs}: ${ratio.frameMs!.toFixed(2)}`,
    );
    runs.push(ratio);
  }
  return {
    mainMs: median(runs.map(({ mainMs }) => mainMs!)),
    frameMs: median(runs.map(({ frameMs }) => frameMs!)),
  };
}
