import type { Measure } from './rendering.js';
import type { Results } from './results.js';
import { PEERS } from './scenes.js';
import { round } from './stats.js';

export interface TargetRow {
  target: string;
  value: number;
  goal: string;
  met: boolean;
}

// The collector and the compiler move the heap by about this much with nothing leaking.
const HEAP_NOISE_MB = 0.25;

/** Each target that this run has the figures for. */
export function checkTargets({ render, growth, headless }: Omit<Results, 'targets'>): TargetRow[] {
  const figure = (scene: string, engine: string, measure: Measure): number =>
    render.find((row) => row.scene === scene && row.engine === engine)?.[measure] ?? NaN;
  const ours = (scene: string, measure: Measure): number => figure(scene, 'dimetric', measure);
  const lead = (scene: string, measure: Measure): number => {
    const peers = PEERS.map((peer) => figure(scene, peer, measure)).filter(Number.isFinite);
    return Math.min(...peers) / ours(scene, measure);
  };

  const rows: TargetRow[] = [];
  const hold = (target: string, value = NaN, sign: '≥' | '≤', limit: number): void => {
    if (!Number.isFinite(value)) return;
    const met = sign === '≥' ? value >= limit : value <= limit;
    rows.push({ target, value: round(value), goal: `${sign} ${limit}`, met });
  };

  for (const scene of ['S1', 'S2', 'S3', 'S4', 'S5']) {
    hold(`${scene} whole frame, best peer ÷ ours`, lead(scene, 'frameMs'), '≥', 2);
  }
  for (const [scene, goal] of Object.entries({ S2: 1.5, S3: 2, S5: 8 })) {
    hold(`${scene} main thread, best peer ÷ ours`, lead(scene, 'mainMs'), '≥', goal);
  }
  hold('S4 load, best peer ÷ ours', lead('S4', 'loadMs'), '≥', 2);
  hold('S4 heap, best peer ÷ ours', lead('S4', 'heapMB'), '≥', 3);
  hold('Whole frame, 4096² ÷ 256²', ours('huge', 'frameMs') / ours('S1', 'frameMs'), '≤', 1.2);
  const swarm = ours('swarm', 'mainMs') / ours('S3', 'mainMs');
  hold('Main thread, 200,000 ÷ 20,000 actors', swarm, '≤', 12);
  hold('Heap growth in 10,000 frames, MB', growth?.heapMB, '≤', HEAP_NOISE_MB);
  hold('GPU objects added in 10,000 frames', growth?.gpuObjects, '≤', 0);
  hold('GPU buffer bytes added in 10,000 frames', growth?.gpuBufferBytes, '≤', 0);
  hold('Headless 512×512 render, ms', headless?.medianMs, '≤', 150);
  return rows;
}
