import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Pixels } from '../../src/tools/testing/picture.js';
import { writePng } from '../../src/tools/testing/png.js';
import { ROOT } from '../support/project.js';
import { agreementOf, decodeDataUrl, type Agreement } from './agreement.js';
import { CANVAS, type Laboratory } from './laboratory.js';
import { LAP } from './page/workload.js';
import { PEERS } from './scenes.js';
import type { BenchScene, EngineName } from './scenes.js';
import { mean, median, round, spread } from './stats.js';

const WARM_FRAMES = 20;
/** The frames of a crowd, or of a peer with lamps, are ten times as long. */
const WARM_SLOW_FRAMES = 5;
const GROWTH_FRAMES = 10_000;
const MEASURES = ['mainMs', 'frameMs', 'cpuMs', 'worstMs', 'loadMs', 'heapMB'] as const;

export type Measure = (typeof MEASURES)[number];
type Figures = Record<Measure, number>;

export interface RenderRow extends Figures {
  scene: string;
  engine: EngineName;
  /** The range over the runs, as a share of the median. */
  spread: Figures;
  /** With the picture of the scene's first engine. */
  agreement?: Agreement;
}

export interface RenderPlan {
  runs: number;
  /** A run ends at whichever of these it reaches first. */
  frames: number;
  seconds: number;
  /** A folder for each engine's picture of each scene. */
  screenshots?: string;
}

export interface Growth {
  frames: number;
  heapMB: number;
  gpuObjects: number;
  gpuBufferBytes: number;
}

export function canLoad({ map }: BenchScene): boolean {
  return !map || existsSync(join(ROOT, '../shared/tiled', map));
}

export function warmFramesOf({ crowd, lamps }: BenchScene, engine: EngineName): number {
  return crowd || (lamps && engine in PEERS) ? WARM_SLOW_FRAMES : WARM_FRAMES;
}

function runOnce(
  laboratory: Laboratory,
  scene: BenchScene,
  engine: EngineName,
  { frames, seconds }: RenderPlan,
  wantsPicture: boolean,
): Promise<Figures & { picture?: Pixels }> {
  return laboratory.withTrial(engine, async ({ trial, heapMB }) => {
    const request = { scene, ...CANVAS };
    const loadMs = await trial.evaluate((page, load) => page.load(load), request);
    await trial.evaluate((page, count) => void page.run(count), warmFramesOf(scene, engine));
    const dataUrl = wantsPicture && (await trial.evaluate((page) => page.screenshot()));
    const cpuBefore = await laboratory.cpuSeconds();
    const { mainMs, frameMs } = await trial.evaluate(
      (page, [count, time]) => page.run(count, time),
      [frames, seconds],
    );
    const cpu = (await laboratory.cpuSeconds()) - cpuBefore;
    return {
      mainMs: median(mainMs),
      // The mean, since a cache does its work in a few of the frames.
      frameMs: mean(frameMs),
      cpuMs: (1000 * cpu) / frameMs.length,
      worstMs: Math.max(...frameMs),
      loadMs,
      heapMB: await heapMB(),
      picture: dataUrl ? decodeDataUrl(dataUrl) : undefined,
    };
  });
}

/** The engines take turns within each run, so that a slow spell of the machine hits them all. */
export async function measureScene(
  laboratory: Laboratory,
  scene: BenchScene,
  engines: EngineName[],
  plan: RenderPlan,
): Promise<RenderRow[]> {
  const results = engines.map(() => [] as Awaited<ReturnType<typeof runOnce>>[]);
  for (let run = 0; run < plan.runs; run++) {
    for (let turn = 0; turn < engines.length; turn++) {
      const i = (run + turn) % engines.length;
      console.error(`${scene.name}, run ${run + 1} of ${plan.runs}: ${engines[i]}`);
      const wantsPicture = run === 0 && (engines.length > 1 || plan.screenshots !== undefined);
      results[i].push(await runOnce(laboratory, scene, engines[i], plan, wantsPicture));
    }
  }

  const rows: RenderRow[] = [];
  for (const [i, engine] of engines.entries()) {
    const summarize = (summary: (values: number[]) => number): Figures =>
      Object.fromEntries(
        MEASURES.map((name) => [name, round(summary(results[i].map((run) => run[name])))]),
      ) as Figures;
    const row: RenderRow = {
      scene: scene.name,
      engine,
      ...summarize(median),
      spread: summarize(spread),
    };
    const [picture, first] = [results[i][0].picture, results[0][0].picture];
    if (picture && first && i > 0 && engine !== 'floor' && !scene.lamps) {
      row.agreement = agreementOf(picture, first);
    }
    if (picture && plan.screenshots) {
      await writePng(join(plan.screenshots, `${scene.name}-${engine}.png`), picture);
    }
    rows.push(row);
  }
  return rows;
}

/** What 10,000 frames of panning and moving add, after laps that have shown everything once. */
export function measureGrowth(laboratory: Laboratory, scene: BenchScene): Promise<Growth> {
  return laboratory.withTrial('dimetric', async ({ trial, heapMB }) => {
    const resources = await trial.evaluateHandle((page) => page.watchGpu());
    // A small canvas, since filling pixels takes time and allocates nothing.
    await trial.evaluate((page, load) => page.load(load), { scene, width: 320, height: 180 });
    const after = async (frames: number) => {
      await trial.evaluate((page, count) => void page.run(count), frames);
      return { ...(await resources.jsonValue()), heapMB: await heapMB() };
    };
    const start = await after(2 * LAP);
    const end = await after(GROWTH_FRAMES);
    return {
      frames: GROWTH_FRAMES,
      heapMB: round(end.heapMB - start.heapMB),
      gpuObjects: end.objects - start.objects,
      gpuBufferBytes: end.bufferBytes - start.bufferBytes,
    };
  });
}
