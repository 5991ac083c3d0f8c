// What a player with a GPU waits for: the main thread's CPU time, in a browser that does not draw.
import { join } from 'node:path';
import type { Pixels } from '../../src/tools/testing/picture.js';
import { writePng } from '../../src/tools/testing/png.js';
import { agreementOf, decodeDataUrl, type Agreement } from './agreement.js';
import type { Laboratory, OpenPage, OpenTrial } from './laboratory.js';
import type { MainScene } from './main-scenes.js';
import type { Spin } from './page/measure.js';
import { LAP } from './page/workload.js';
import { profile, type ProfileRow } from './profile.js';
import type { RenderPlan } from './rendering.js';
import type { EngineName } from './scenes.js';
import { median, round, spread } from './stats.js';

const CANVAS = { width: 1920, height: 1080 };
/** Whole laps, so that engines which are quick enough are timed on the same frames. */
const WARM_FRAMES = 4 * LAP;
const TIMED_FRAMES = 4 * LAP;

export interface MainRow {
  scene: string;
  engine: EngineName;
  /** The main thread's CPU time for a frame, without the game's own work. */
  threadMs: number;
  /** Its range over the runs, as a share of the median. */
  spread: number;
  /** The game's own work, which was subtracted. */
  gameMs: number;
  /** How many were timed in a run. */
  frames: number;
  /** With the picture of the scene's first engine. */
  agreement?: Agreement;
  profile?: ProfileRow[];
}

export interface MainPlan extends RenderPlan {
  profile?: boolean;
}

type Run = Pick<MainRow, 'threadMs' | 'gameMs' | 'frames' | 'profile'>;

function withScene<T>(
  laboratory: Laboratory,
  { scene, engine, draws }: { scene: MainScene; engine: EngineName; draws: boolean },
  job: (open: OpenTrial) => Promise<T>,
): Promise<T> {
  const loadAndRun = async (open: OpenTrial): Promise<T> => {
    await open.trial.evaluate((page, load) => page.load(load), { scene, ...CANVAS, hasGpu: true });
    return job(open);
  };
  return laboratory.withTrial(engine, loadAndRun, { viewport: CANVAS, draws });
}

export async function threadSeconds({ devtools }: OpenPage): Promise<number> {
  const { metrics } = await devtools.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'ThreadTime')!.value;
}

async function time(open: OpenTrial, spin: Spin): Promise<{ ms: number; frames: number }> {
  const before = await threadSeconds(open);
  const frames = await open.trial.evaluate((page, plan) => page.spin(plan), spin);
  return { ms: (1000 * ((await threadSeconds(open)) - before)) / frames, frames };
}

function runOnce(
  laboratory: Laboratory,
  scene: MainScene,
  engine: EngineName,
  plan: MainPlan,
): Promise<Run> {
  return withScene(laboratory, { scene, engine, draws: false }, async (open) => {
    await open.devtools.send('Performance.enable');
    // Warming up and timing share a run's seconds. The compiler works between two warm spells.
    const timed = { frames: TIMED_FRAMES, seconds: plan.seconds / 2, draws: true };
    const warm = { frames: WARM_FRAMES / 2, seconds: plan.seconds / 4, draws: true };
    await time(open, warm);
    await time(open, warm);
    const { ms, frames } = await time(open, timed);
    const game = await time(open, { ...timed, frames, draws: false });
    const run: Run = { threadMs: ms - game.ms, gameMs: game.ms, frames };
    // Sampling slows the page, so it has frames of its own.
    if (plan.profile)
      run.profile = await profile(open.devtools, laboratory.folder, () => time(open, timed));
    return run;
  });
}

function takePicture(
  laboratory: Laboratory,
  scene: MainScene,
  engine: EngineName,
): Promise<Pixels> {
  return withScene(laboratory, { scene, engine, draws: true }, async ({ trial }) =>
    decodeDataUrl(await trial.evaluate((page) => page.screenshot())),
  );
}

/** The engines take turns within each run, so that a slow spell of the machine hits them all. */
export async function measureMainThread(
  laboratory: Laboratory,
  scene: MainScene,
  engines: EngineName[],
  plan: MainPlan,
): Promise<MainRow[]> {
  const results = engines.map((): Run[] => []);
  for (let run = 0; run < plan.runs; run++) {
    for (let turn = 0; turn < engines.length; turn++) {
      const i = (run + turn) % engines.length;
      console.error(`${scene.name}, main thread, run ${run + 1} of ${plan.runs}: ${engines[i]}`);
      const isProfiled = plan.profile && run === 0 && engines[i] === 'dimetric';
      results[i].push(
        await runOnce(laboratory, scene, engines[i], { ...plan, profile: isProfiled }),
      );
    }
  }

  const rows = engines.map((engine, i): MainRow => {
    const times = results[i].map(({ threadMs }) => threadMs);
    return {
      scene: scene.name,
      engine,
      threadMs: round(median(times)),
      spread: round(spread(times)),
      gameMs: round(median(results[i].map(({ gameMs }) => gameMs))),
      frames: Math.round(median(results[i].map(({ frames }) => frames))),
      profile: results[i][0].profile,
    };
  });
  const isCompared = engines.length > 1 && scene.beside !== undefined;
  if (!isCompared && plan.screenshots === undefined) return rows;
  const { props = scene.props, blockSide } = scene.pictured ?? {};
  let first: Pixels | undefined;
  for (const row of rows) {
    const picture = await takePicture(laboratory, { ...scene, props }, row.engine);
    if (first) row.agreement = agreementOf(picture, first, blockSide);
    first ??= picture;
    if (plan.screenshots) {
      await writePng(join(plan.screenshots, `main-${scene.name}-${row.engine}.png`), picture);
    }
  }
  return rows;
}
