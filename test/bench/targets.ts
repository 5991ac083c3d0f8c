import { MAIN_SCENES } from './main-scenes.js';
import type { MainRow } from './main-thread.js';
import type { Measure, RenderRow } from './rendering.js';
import type { Results } from './results.js';
import { PEER_NAMES, SCENES } from './scenes.js';
import { round } from './stats.js';
import { TASKS } from './tasks.js';

export interface TargetRow {
  target: string;
  value: number;
  goal: string;
  met: boolean;
}

// The collector and the compiler move the heap by about this much with nothing leaking.
const HEAP_NOISE_MB = 0.25;

const TITLES: Record<Measure, string> = {
  mainMs: 'main thread',
  frameMs: 'whole frame',
  cpuMs: 'CPU time',
  worstMs: 'worst frame',
  loadMs: 'first frame',
  heapMB: 'heap',
};

export function figureOf(
  rows: RenderRow[],
  scene: string,
  engine: string,
  measure: Measure,
): number {
  return rows.find((row) => row.scene === scene && row.engine === engine)?.[measure] ?? NaN;
}

/** The best peer's figure divided by ours. */
export function leadOf(rows: RenderRow[], scene: string, measure: Measure): number {
  const peers = PEER_NAMES.map((peer) => figureOf(rows, scene, peer, measure));
  return Math.min(...peers.filter(Number.isFinite)) / figureOf(rows, scene, 'dimetric', measure);
}

export function threadMsOf(rows: MainRow[], scene: string, engine: string): number {
  return rows.find((row) => row.scene === scene && row.engine === engine)?.threadMs ?? NaN;
}

/** The best peer's time on the main thread divided by ours. */
export function mainLeadOf(rows: MainRow[], scene: string): number {
  const peers = PEER_NAMES.map((peer) => threadMsOf(rows, scene, peer));
  return Math.min(...peers.filter(Number.isFinite)) / threadMsOf(rows, scene, 'dimetric');
}

/** Each target that this run has the figures for. */
export function checkTargets({
  main,
  render,
  ratios,
  growth,
  endless,
  tasks,
}: Omit<Results, 'targets'>): TargetRow[] {
  const ours = (scene: string, measure: Measure) => figureOf(render, scene, 'dimetric', measure);
  const goals = (of: object = {}) => Object.entries(of) as [Measure, number][];
  const rows: TargetRow[] = [];
  const hold = (target: string, value = NaN, sign: '≥' | '≤', limit = NaN): void => {
    if (!Number.isFinite(value + limit)) return;
    const met = sign === '≥' ? value >= limit : value <= limit;
    rows.push({ target, value: round(value), goal: `${sign} ${limit}`, met });
  };

  for (const { name, leastLead, mostMs } of MAIN_SCENES) {
    hold(`\`${name}\` main thread, lead`, mainLeadOf(main, name), '≥', leastLead);
    hold(`\`${name}\` main thread, ms`, threadMsOf(main, name, 'dimetric'), '≤', mostMs);
  }
  for (const { name, lead, firstFrame, atMost: { times, ...limits } = {} } of SCENES) {
    for (const [measure, goal] of goals(lead)) {
      hold(`\`${name}\` ${TITLES[measure]}, lead`, leadOf(render, name, measure), '≥', goal);
    }
    // With no peer in the run the lead is infinite, and must not pass for a time of 0.
    const loadLead = leadOf(render, name, 'loadMs');
    if (Number.isFinite(loadLead))
      hold(`\`${name}\` ÷ best peer, first frame`, 1 / loadLead, '≤', firstFrame);
    for (const [measure, goal] of goals(limits)) {
      const [unit, value] = times
        ? [` ÷ \`${times}\``, ratios[name]?.[measure]]
        : ['', ours(name, measure)];
      hold(`\`${name}\`${unit}, ${TITLES[measure]}`, value, '≤', goal);
    }
    for (const measure of ['frameMs', 'loadMs', 'heapMB'] as const) {
      const share = ours(name, measure) / figureOf(render, name, 'baseline', measure);
      hold(`\`${name}\` ÷ baseline, ${TITLES[measure]}`, share, '≤', 1);
    }
  }
  hold('Heap growth in 10,000 frames, MB', growth?.heapMB, '≤', HEAP_NOISE_MB);
  hold('GPU objects added in 10,000 frames', growth?.gpuObjects, '≤', 0);
  hold('GPU buffer bytes added in 10,000 frames', growth?.gpuBufferBytes, '≤', 0);
  hold('`endless`: most that streaming adds to a frame, ms', endless?.addedMs, '≤', 4);
  hold('`endless`: heap growth from cell 50,000 to 100,000, MB', endless?.heapMB, '≤', 1);
  hold('`endless`: GPU memory added from cell 50,000 to 100,000, MB', endless?.gpuMB, '≤', 0);
  hold('`endless`: GPU objects added from cell 50,000 to 100,000', endless?.gpuObjects, '≤', 0);
  for (const { name, atMostMs } of TASKS) hold(`\`${name}\`, ms`, tasks[name], '≤', atMostMs);
  return rows;
}
