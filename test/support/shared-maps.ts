import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { ROOT } from './project.js';

/** Real Tiled maps with Tiled's own pictures of them. Their licences keep them out of this repository. */
export const SHARED_MAPS = join(ROOT, '../shared/tiled');

export interface SharedMap {
  name: string;
  /** The map file and its folder, as absolute paths. */
  file: string;
  folder: string;
  /** The screen rectangle that Tiled's picture shows. */
  view: { x: number; y: number; width: number; height: number };
  slack: number;
  features: string[];
}

const index = join(SHARED_MAPS, 'index.json');
const present = existsSync(index);

type Row = Pick<SharedMap, 'name' | 'slack' | 'features'> & { map: string; view: number[] };
const rows: Row[] = present ? JSON.parse(readFileSync(index, 'utf8')) : [];

export const sharedMaps: SharedMap[] = rows.map(({ name, map, view, slack, features }) => ({
  name,
  file: join(SHARED_MAPS, map),
  folder: join(SHARED_MAPS, name),
  view: { x: view[0], y: view[1], width: view[2], height: view[3] },
  slack,
  features,
}));

export function sharedMap(name: string): SharedMap {
  const map = sharedMaps.find((candidate) => candidate.name === name);
  if (!map) throw new Error(`${index} lists no map named ${name}`);
  return map;
}

/** A suite that needs the real maps. Without them it shows as one skipped test. */
export function describeWithMaps(name: string, suite: () => void): void {
  if (present) describe(name, suite);
  else describe(name, (test) => test('real maps', ({ skip }) => skip('needs ../shared/tiled')));
}
