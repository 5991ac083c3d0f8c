import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from '../support/project.js';
import { drawChart } from './chart.js';
import { MAIN_SCENES } from './main-scenes.js';
import type { Measure } from './rendering.js';
import {
  machineTable,
  pathsTable,
  racesTable,
  table,
  targetsTable,
  type Results,
} from './results.js';
import { PEER_NAMES, PEERS, SCENES, type BenchScene } from './scenes.js';
import { figureOf, leadOf, mainLeadOf, threadMsOf } from './targets.js';
import { TASKS } from './tasks.js';

const PAGE = join(ROOT, 'docs/performance.md');
const CHART = join(ROOT, 'docs/images/frame-times.svg');

function tablesOf(results: Results): Record<string, string> {
  const { main, render, tasks } = results;
  const measured = SCENES.filter(({ name }) => render.some((row) => row.scene === name));
  const raced = measured.filter(({ beside }) => beside);
  const title = ({ name, holds }: Pick<BenchScene, 'name' | 'holds'>) => `\`${name}\`: ${holds}`;
  const pair = (scene: string, engine: string, first: Measure, second: Measure): string => {
    const [a, b] = [first, second].map((measure) => figureOf(render, scene, engine, measure));
    return Number.isFinite(a) ? `${a} (${b})` : '';
  };
  const byEngine = (scene: string, first: Measure, second: Measure): string[] =>
    ['dimetric', ...PEER_NAMES].map((engine) => pair(scene, engine, first, second));
  const lead = (scene: string, measure: Measure) => leadOf(render, scene, measure).toFixed(1);
  const header = ['Scene', 'Dimetric', ...Object.values(PEERS)];
  const spreads = render
    .map((row) => Math.round(50 * row.spread.frameMs))
    .toSorted((a, b) => a - b);
  const facts = {
    floor: `${figureOf(render, 'S1', 'floor', 'frameMs')} ms for one textured quad over the canvas`,
    spread: `frame times vary between runs by ±${spreads[spreads.length >> 1]}% as a rule, and ±${spreads.at(-1)}% at most`,
  };
  const orBlank = (value: number, text = String(value)) => (Number.isFinite(value) ? text : '');
  return {
    main: table(
      [...header, 'Lead'],
      MAIN_SCENES.filter(({ name }) => main.some((row) => row.scene === name)).map((scene) => {
        const times = ['dimetric', ...PEER_NAMES].map((engine) =>
          threadMsOf(main, scene.name, engine),
        );
        const mainLead = mainLeadOf(main, scene.name);
        return [
          title(scene),
          ...times.map((ms) => orBlank(ms)),
          orBlank(mainLead, mainLead.toFixed(1)),
        ];
      }),
    ),
    frames: table(
      [...header, 'Lead'],
      raced.map((scene) => [
        title(scene),
        ...byEngine(scene.name, 'frameMs', 'mainMs'),
        `${lead(scene.name, 'frameMs')} (${lead(scene.name, 'mainMs')})`,
      ]),
    ),
    loading: table(
      header,
      raced.map(({ name }) => [`\`${name}\``, ...byEngine(name, 'loadMs', 'heapMB')]),
    ),
    alone: table(
      ['Scene', 'ms'],
      [
        ...measured
          .filter(({ beside }) => !beside)
          .map((scene) => [title(scene), pair(scene.name, 'dimetric', 'frameMs', 'mainMs')]),
        ...TASKS.filter(({ name }) => name in tasks).map((task) => [title(task), tasks[task.name]]),
      ],
    ),
    races: racesTable(results.races),
    paths: pathsTable(results.paths),
    targets: targetsTable(results.targets.filter(({ target }) => !target.includes('baseline'))),
    machine: machineTable({ ...results.machine, ...facts }),
  };
}

/** Rewrites the chart, and each table of the performance page that lies between two marks. */
export async function writeDocs(results: Results): Promise<void> {
  const tables = tablesOf(results);
  const page = readFileSync(PAGE, 'utf8').replaceAll(
    /(<!-- bench: (\w+) -->)[^]*?(<!-- end -->)/g,
    (_, start: string, name: string, end: string) => `${start}\n\n${tables[name]}\n${end}`,
  );
  writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
  writeFileSync(CHART, drawChart(results.render));
}
