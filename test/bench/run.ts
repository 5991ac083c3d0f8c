import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { mustRun } from '../support/project.js';
import { drawChart } from './chart.js';
import { Laboratory } from './laboratory.js';
import { canLoad, measureGrowth, measureScene, SAME_PICTURE } from './rendering.js';
import { formatResults, type Results } from './results.js';
import { ENGINES, SCENES } from './scenes.js';
import { checkTargets } from './targets.js';

const PARTS = [...SCENES.map(({ name }) => name), 'growth', 'headless', 'paths'];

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
  .option('--runs <n>', 'fresh pages for each engine and scene', count, 3)
  .option('--frames <n>', 'timed frames in each run', count, 20)
  .option('--json', 'print JSON in place of tables')
  .option('--chart <file>', 'write an SVG chart')
  .option('--screenshots <folder>', "keep each engine's picture of each scene")
  .parse()
  .opts<{
    scene: string[];
    engine: string[];
    runs: number;
    frames: number;
    json?: true;
    chart?: string;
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

const peers = await installPeers();
const results: Results = {
  machine: { cpu: `${cpus().length} × ${cpus()[0].model}`, node: process.version, peers },
  render: [],
  paths: [],
  targets: [],
};

const chosen = ENGINES.filter((engine) => options.engine.includes(engine));
const laboratory = await Laboratory.open(chosen);
try {
  const { runs, frames } = options;
  const browser = `Chromium ${laboratory.browser.version()}`;
  Object.assign(results.machine, { browser, gpu: laboratory.gpu, runs, frames });
  for (const scene of SCENES.filter(({ name }) => options.scene.includes(name))) {
    const engines = scene.engines.filter((engine) => chosen.includes(engine));
    if (!canLoad(scene)) console.error(`${scene.name} is skipped: it needs ../shared/tiled`);
    else results.render.push(...(await measureScene(laboratory, scene, engines, options)));
  }
  if (options.scene.includes('growth') && chosen.includes('dimetric')) {
    console.error('growth');
    results.growth = await measureGrowth(laboratory, SCENES[1]);
  }
} finally {
  await laboratory.close();
}

if (options.scene.includes('headless')) {
  console.error('headless');
  results.headless = await (await import('./headless.js')).measureHeadless();
}
if (options.scene.includes('paths')) {
  console.error('paths');
  results.paths = (await import('./paths.js')).measurePaths();
}
results.targets = checkTargets(results);

console.log(options.json ? JSON.stringify(results, null, 2) : formatResults(results));
if (options.chart) writeFileSync(options.chart, drawChart(results.render));

for (const { scene, engine, agreement } of results.render) {
  if (!agreement || agreement.blocks >= SAME_PICTURE) continue;
  console.error(`${engine} drew a different picture of ${scene}; see it with --screenshots`);
  process.exitCode = 1;
}
