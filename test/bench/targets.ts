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
  loadMs: 'load',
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

/** Each target that this run has the figures for. */
export function checkTargets({
  render,
  ratios,
  growth,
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

  for (const { name, lead, atMost: { times, ...limits } = {} } of SCENES) {
    for (const [measure, goal] of goals(lead)) {
      hold(`\`${name}\` ${TITLES[measure]}, lead`, leadOf(render, name, measure), '≥', goal);
    }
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
  for (const { name, atMostMs } of TASKS) hold(`\`${name}\`, ms`, tasks[name], '≤', atMostMs);
  return rows;
}
