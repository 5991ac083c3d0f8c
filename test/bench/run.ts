import { cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { mustRun } from '../support/project.js';
import { SAME_PICTURE } from './agreement.js';
import { measureEndless } from './endless.js';
import { Laboratory } from './laboratory.js';
import { MAIN_SCENES } from './main-scenes.js';
import { measureMainThread } from './main-thread.js';
import { measureRatio } from './ratios.js';
import { canLoad, measureGrowth, measureScene } from './rendering.js';
import { formatResults, type Results } from './results.js';
import { ENGINES, PEER_NAMES, SCENES, type BenchScene, type EngineName } from './scenes.js';
import { round } from './stats.js';
import { checkTargets } from './targets.js';
import { TASKS } from './tasks.js';

const NAMES = [...MAIN_SCENES, ...SCENES, ...TASKS].map(({ name }) => name);
const PARTS = [...new Set(NAMES), 'growth', 'endless', 'paths'];

function listOf(known: readonly string[]): (text: string) => string[] {
  return (text) => {
    const names = text.split(',');
    if (names.every((name) => known.includes(name))) return names;
    throw new InvalidArgumentError(`Choose among ${known.join(', ')}.`);
  };
}

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a whole number above 0.');
}

const options = new Command('npm run bench --')
  .option('--scene <names>', 'only these, with commas between', listOf(PARTS), PARTS)
  .option('--engine <names>', 'only these, with commas between', listOf(ENGINES), [...ENGINES])
  .addOption(
    new Option('--only <measure>', 'only the main thread, or only whole frames').choices([
      'main',
      'frames',
    ]),
  )
  .option('--runs <n>', 'fresh pages for each engine and scene', count, 3)
  .option('--frames <n>', 'the most whole frames that are timed in a run', count, 40)
  .option('--seconds <n>', 'the longest that a run is timed', count, 1)
  .option('--baseline <folder>', 'also run the Dimetric of another checkout')
  .option('--profile', "print the functions that take most of Dimetric's main thread")
  .option('--json', 'print JSON in place of tables')
  .option('--docs', 'write the tables and the chart of docs/performance.md')
  .option('--screenshots <folder>', "keep each engine's picture of each scene")
  .parse()
  .opts<{
    scene: string[];
    engine: string[];
    only?: 'main' | 'frames';
    profile?: true;
    runs: number;
    frames: number;
    json?: true;
    docs?: true;
    seconds: number;
    baseline?: string;
    screenshots?: string;
  }>();

/** Installs the peers unless they are there already, and gives their versions. */
async function installPeers(): Promise<string> {
  const npm = (...args: string[]): Promise<string> =>
    mustRun('npm', args, { cwd: import.meta.dirname });
  const listing = await npm('ls', '--json').catch(async () => {
    console.error('Installing the peers');
    await npm('ci', '--no-audit', '--no-fund');
    return npm('ls', '--json');
  });
  const peers = Object.entries<{ version: string }>(JSON.parse(listing).dependencies);
  return peers.map(([name, { version }]) => `${name} ${version}`).join(', ');
}

function enginesOf({ beside = [] }: BenchScene): EngineName[] {
  const baseline = options.baseline ? (['baseline'] as const) : [];
  const engines = ['dimetric', ...baseline, ...beside] as const;
  return engines.filter((engine) => options.engine.includes(engine));
}

const isNamed = ({ name }: BenchScene): boolean => options.scene.includes(name);
const mainScenes = options.only === 'frames' ? [] : MAIN_SCENES.filter(isNamed);
const scenes = options.only === 'main' ? [] : SCENES.filter(isNamed);
/** Whether to run a part that is neither of the two measures. */
const wants = (name: string): boolean => !options.only && options.scene.includes(name);
const engines = new Set([...mainScenes, ...scenes].flatMap(enginesOf));
if (wants('growth') || wants('endless')) engines.add('dimetric');
const results: Results = {
  machine: { cpu: `${cpus().length} × ${cpus()[0].model}`, node: process.version },
  main: [],
  render: [],
  ratios: {},
  paths: [],
  tasks: {},
  targets: [],
};
if (wants('paths') || PEER_NAMES.some((peer) => engines.has(peer))) {
  results.machine.peers = await installPeers();
}

if (engines.size > 0) {
  const laboratory = await Laboratory.open([...engines], options.baseline, wants('endless'));
  try {
    const browser = `Chromium ${laboratory.browser.version()}`;
    Object.assign(results.machine, { browser, gpu: laboratory.gpu, runs: options.runs });
    for (const scene of mainScenes) {
      results.main.push(...(await measureMainThread(laboratory, scene, enginesOf(scene), options)));
    }
    for (const scene of scenes) {
      if (!canLoad(scene)) console.error(`${scene.name} is skipped: it needs ../shared/tiled`);
      else
        results.render.push(...(await measureScene(laboratory, scene, enginesOf(scene), options)));
    }
    for (const scene of engines.has('dimetric') ? scenes : []) {
      const base = scenes.find(({ name }) => name === scene.atMost?.times);
      if (base) results.ratios[scene.name] = await measureRatio(laboratory, scene, base, options);
    }
    if (wants('growth')) {
      console.error('growth');
      results.growth = await measureGrowth(
        laboratory,
        SCENES.find(({ name }) => name === 'S2')!,
      );
    }
    if (wants('endless')) {
      console.error('endless');
      results.endless = await measureEndless(laboratory);
    }
  } finally {
    await laboratory.close();
  }
}

for (const task of TASKS.filter(({ name }) => wants(name))) {
  console.error(task.name);
  results.tasks[task.name] = round(await task.measure());
}
if (wants('paths')) {
  console.error('paths');
  results.paths = (await import('./paths.js')).measurePaths();
}
results.targets = checkTargets(results);

console.log(options.json ? JSON.stringify(results, null, 2) : formatResults(results));
if (options.docs) await (await import('./docs.js')).writeDocs(results);

for (const { scene, engine, agreement } of [...results.main, ...results.render]) {
  if (!agreement || agreement.blocks >= SAME_PICTURE) continue;
  console.error(`${engine} drew a different picture of ${scene}; see it with --screenshots`);
  process.exitCode = 1;
}
