import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseScene, Scene, type EntityOptions, type Motion } from 'dimetric/core';
import { ROOT } from '../support/project.js';

/** Terrain from rows of text: a digit is a height, `#` is blocked, and a space is a hole. */
export function board(rows: string[], ...entities: EntityOptions[]): Scene {
  const scene = new Scene();
  rows.forEach((row, y) =>
    row.split('').forEach((mark, x) => {
      if (mark !== ' ')
        scene.terrain.set(x, y, { height: Number(mark) || 0, blocked: mark === '#' });
    }),
  );
  for (const entity of entities) scene.add(entity);
  return scene;
}

export const flat = (width: number, length = width): string[] =>
  Array.from({ length }, () => '0'.repeat(width));

/** A road along y, between two banks of height 3, and a deck across it on row 2. */
export const bridge = (...entities: EntityOptions[]): Scene =>
  board(
    Array.from({ length: 5 }, () => '3300033'),
    { id: 'deck', position: [3.5, 2.5, 2.5], size: [3, 1, 0.5], walkable: true },
    ...entities,
  );

export const VILLAGE = join(ROOT, 'assets/village.json');

/** The demo world without its images. */
export const village = (): Scene => parseScene(JSON.parse(readFileSync(VILLAGE, 'utf8')));

export function run(motion: Motion, seconds: number, eachFrame?: () => void): void {
  for (let frame = 0; frame < Math.round(seconds * 60); frame++) {
    motion.update(1 / 60);
    eachFrame?.();
  }
}
