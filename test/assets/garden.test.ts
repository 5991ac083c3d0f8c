import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pickAll, type Scene } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import { expect, test } from 'vitest';
import { makeGarden } from '../../assets/source/garden/garden.js';
import { animateStrollers } from '../../src/demo/strollers.js';
import { ROOT } from '../support/project.js';

const file = join(ROOT, 'assets/garden/garden.json');

/** Whether, on the gardener's pixels, he is before a thing and whether he is behind it. */
function sidesOf(scene: Scene, id: string): Set<string> {
  const feet = scene.projection.toScreen(scene.get('gardener')!);
  const sides = new Set<string>();
  for (let y = -64; y < 0; y += 3) {
    for (let x = -12; x < 12; x += 3) {
      const ids = pickAll(scene, { x: feet.x + x, y: feet.y + y }).map(({ entity }) => entity?.id);
      const [his, its] = [ids.indexOf('gardener'), ids.indexOf(id)];
      if (his >= 0 && its >= 0) sides.add(his < its ? 'before' : 'behind');
    }
  }
  return sides;
}

test('the committed garden is what `npm run art` makes', () => {
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(makeGarden());
});

test('on his round the gardener passes through the arch, inside the pergola and under the oak', async () => {
  const scene = await loadScene(file);
  expect(scene.warnings).toEqual([]);
  const advance = animateStrollers(scene);
  const seen = new Set<string>();
  for (let step = 0; step < 110; step++) {
    advance(0.25);
    const { x, y } = scene.get('gardener')!;
    for (const id of ['arch', 'pergola', 'oak']) {
      const thing = scene.get(id)!;
      if (Math.hypot(x - thing.x, y - thing.y) > 1.5) continue;
      seen.add(`${[...sidesOf(scene, id)].sort().join(' and ')} the ${id}`);
    }
  }
  const wanted = [
    'behind the arch',
    'before the arch',
    'before and behind the pergola',
    'behind the oak',
  ];
  expect([...seen]).toEqual(expect.arrayContaining(wanted));
});
