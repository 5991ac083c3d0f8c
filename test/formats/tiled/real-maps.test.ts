import { join } from 'node:path';
import { parseScene, renderReference, serializeScene } from 'dimetric/core';
import { loadArt, loadScene, readImage, render } from 'dimetric/testing';
import { afterAll, describe, expect, test } from 'vitest';
import { describeWithMaps, sharedMaps } from '../../support/shared-maps.js';
import { agreement } from './agreement.js';

const MODES = ['reference', 'zbuffer', 'tuple'] as const;

describeWithMaps('real maps', () => {
  const scores: { mode: string; name: string; slack: number; score: number }[] = [];

  afterAll(() => {
    for (const mode of MODES) {
      const lowest = [0, 1].flatMap((slack) =>
        scores
          .filter((entry) => entry.mode === mode && entry.slack === slack)
          .sort((a, b) => a.score - b.score)
          .slice(0, 1)
          .map(({ name, score }) => `${(100 * score).toFixed(3)}% (${name}, slack ${slack})`),
      );
      if (lowest.length > 0)
        process.stdout.write(`Lowest agreement in ${mode}: ${lowest.join(', ')}\n`);
    }
  });

  test('all 18 are there', () => expect(sharedMaps).toHaveLength(18));

  describe.each(sharedMaps)('$name', ({ name, file, folder, view, slack }) => {
    let tileds;
    afterAll(() => void (tileds = undefined));

    test.each(MODES)('agrees with Tiled in %s mode', async (mode) => {
      tileds ??= await readImage(join(folder, 'reference.png'));
      const picture = await render(file, { mode, view, background: 'transparent' });
      const score = agreement(picture, tileds, slack);
      scores.push({ mode, name, slack, score });
      expect(score).toBeGreaterThanOrEqual(slack ? 0.99 : 0.999);
    });

    test('draws the same after it is saved as a scene file', async () => {
      const scene = await loadScene(file);
      const text = JSON.stringify(serializeScene(scene));
      const saved = parseScene(JSON.parse(text), { file });
      await loadArt(saved);
      const zoom = Math.min(1, 500 / view.width);
      const [before, after] = [scene, saved].map((one) => renderReference(one, { view, zoom }));
      await expect(after).toMatchPicture(before);
      expect(JSON.stringify(serializeScene(saved))).toBe(text);
    });
  });
});
