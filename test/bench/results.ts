import type { Agreement } from './agreement.js';
import type { Endless } from './endless.js';
import type { MainRow } from './main-thread.js';
import type { RaceRow } from './path-race.js';
import type { PathRow } from './paths.js';
import type { Ratio } from './ratios.js';
import type { Growth, Measure, RenderRow } from './rendering.js';
import type { TargetRow } from './targets.js';

export interface Results {
  machine: Record<string, string | number>;
  /** The main thread's CPU time, with drawing off. */
  main: MainRow[];
  render: RenderRow[];
  /** By scene, for those whose goal is a multiple of another's figures. */
  ratios: Record<string, Ratio>;
  paths: PathRow[];
  races: RaceRow[];
  growth?: Growth;
  endless?: Endless;
  /** Milliseconds, by name. */
  tasks: Record<string, number>;
  targets: TargetRow[];
}

export function table(header: string[], rows: (string | number)[][]): string {
  if (rows.length === 0) return '';
  const cells = [header, ...rows].map((row) => row.map(String));
  const widths = header.map((_, i) => Math.max(3, ...cells.map((row) => row[i].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  const line = (row: string[]): string =>
    `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |\n`;
  return cells.toSpliced(1, 0, rule).map(line).join('');
}

function agreementCell(agreement?: Agreement): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return agreement ? `${percent(agreement.pixels)} / ${percent(agreement.blocks)}` : '';
}

function mainCells(row: MainRow): (string | number)[] {
  const time = `${row.threadMs} ±${Math.round(50 * row.spread)}%`;
  return [row.scene, row.engine, time, row.gameMs, row.frames, agreementCell(row.agreement)];
}

function profileTable({ scene, profile = [] }: MainRow): string {
  return table(
    [`Function in \`${scene}\``, 'File', 'Self ms', 'Share'],
    profile.map(({ name, file, ms, share }) => [name, file, ms, `${(100 * share).toFixed(1)}%`]),
  );
}

function renderCells(row: RenderRow): (string | number)[] {
  const withSpread = (measure: Measure): string =>
    `${row[measure]} ±${Math.round(50 * row.spread[measure])}%`;
  return [
    row.scene,
    row.engine,
    withSpread('mainMs'),
    withSpread('frameMs'),
    row.cpuMs,
    row.worstMs,
    withSpread('loadMs'),
    row.heapMB,
    agreementCell(row.agreement),
  ];
}

export function machineTable(machine: Results['machine']): string {
  return table(['Run', 'Details'], Object.entries(machine));
}

export function pathsTable(paths: PathRow[]): string {
  return table(
    ['Library', 'Search, ms', 'Set-up, ms', 'Shortest paths'],
    paths.map((row) => [row.engine, row.medianMs, row.setUpMs, row.optimal ? 'yes' : 'no']),
  );
}

export function racesTable(races: RaceRow[]): string {
  return table(
    ['Map', 'Set-up, ms', 'Query, ms', 'After an edit, ms', 'Plain A\\*, ms', 'Lead', 'Shortest'],
    races.map((row) => [
      `${row.map}, ${row.side}²`,
      row.setUpMs,
      row.queryMs,
      row.afterEditMs,
      row.peerMs,
      row.lead,
      row.optimal ? 'yes' : 'no',
    ]),
  );
}

export function targetsTable(targets: TargetRow[]): string {
  return table(
    ['Target', 'Measured', 'Goal', 'Met'],
    targets.map((row) => [row.target, row.value, row.goal, row.met ? 'yes' : '**no**']),
  );
}

/** The results as Markdown tables. */
export function formatResults(results: Results): string {
  const { machine, main, render, paths, races, tasks, targets } = results;
  const figures = ['Main ms', 'Frame ms', 'CPU ms', 'Worst ms', 'Load ms', 'Heap MB'];
  return [
    machineTable(machine),
    ...main.map(profileTable),
    table(
      ['Scene', 'Engine', 'Main thread, ms', 'Game ms, left out', 'Frames', 'Same pixels / blocks'],
      main.map(mainCells),
    ),
    table(['Scene', 'Engine', ...figures, 'Same pixels / blocks'], render.map(renderCells)),
    table(['Task', 'ms'], Object.entries(tasks)),
    racesTable(races),
    pathsTable(paths),
    targetsTable(targets),
  ]
    .filter(Boolean)
    .join('\n');
}
