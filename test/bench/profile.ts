import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import type { CDPSession } from 'playwright-core';
import { round } from './stats.js';

const ROWS = 45;
const SAMPLE_MICROSECONDS = 100;

interface Place {
  functionName: string;
  url: string;
  lineNumber: number;
  columnNumber: number;
}

export interface ProfileRow {
  name: string;
  file: string;
  /** Its self time in a frame. The samples follow the wall clock, so a wait counts too. */
  ms: number;
  share: number;
}

/** Gives a function that names the source file of a place in the bundles. */
function sourceFinder(folder: string): (at: Place) => string {
  const maps = new Map<string, SourceMap>();
  return ({ url, lineNumber, columnNumber }) => {
    const file = url && join(folder, `${new URL(url).pathname}.map`);
    if (!existsSync(file)) return '';
    if (!maps.has(file)) maps.set(file, new SourceMap(JSON.parse(readFileSync(file, 'utf8'))));
    const entry = maps.get(file)!.findEntry(lineNumber, columnNumber);
    if (!('originalSource' in entry)) return '';
    const path = entry.originalSource.replace(/.*node_modules\/|.*\/(?=(src|test)\/)/, '');
    return `${path}:${entry.originalLine + 1}`;
  };
}

/** The functions with the most self time while `run` lasts. `folder` holds the page's bundles. */
export async function profile(
  devtools: CDPSession,
  folder: string,
  run: () => Promise<{ frames: number }>,
): Promise<ProfileRow[]> {
  await devtools.send('Profiler.enable');
  await devtools.send('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
  await devtools.send('Profiler.start');
  const { frames } = await run();
  const { nodes, startTime, endTime } = (await devtools.send('Profiler.stop')).profile;

  // A function has a node for each way that it was reached.
  const functions = new Map<string, { at: Place; hits: number }>();
  let samples = 0;
  for (const { callFrame: at, hitCount = 0 } of nodes) {
    const key = `${at.functionName} ${at.url} ${at.lineNumber}`;
    functions.set(key, { at, hits: hitCount + (functions.get(key)?.hits ?? 0) });
    samples += hitCount;
  }
  const frameMs = (endTime - startTime) / 1000 / frames;
  const busy = [...functions.values()].filter(({ at }) => at.functionName !== '(idle)');
  const sourceOf = sourceFinder(folder);
  return busy
    .toSorted((a, b) => b.hits - a.hits)
    .slice(0, ROWS)
    .map(({ at, hits }) => ({
      name: at.functionName || '(anonymous)',
      file: sourceOf(at),
      ms: round((frameMs * hits) / samples),
      share: round(hits / samples),
    }));
}
