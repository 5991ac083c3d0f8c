// Kenney's Mini Arena, from ../shared/models.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeImage, diffPictures, render } from 'dimetric/testing';
import sirv from 'sirv';
import { expect, test } from 'vitest';
import { bakeModels } from '../../../src/tools/bake/bake-models.js';
import { writeAtlas } from '../../../src/tools/cli/write-atlas.js';
import { tempFolder } from '../../support/folders.js';
import { openPage, serve } from '../../support/pages.js';
import { ROOT } from '../../support/project.js';
import type { Placed } from './meshes.js';

const MODELS = join(ROOT, '../shared/models');
const SOLDIER = 'character-soldier';
/** One level in true space. */
const LEVEL = 1 / Math.sqrt(6);
const STRIDE_SECONDS = 2 / 3;
const view = { x: -112, y: -64, width: 144, height: 144 };

const PROPS: Placed[] = [
  { model: 'wall-gate', at: [0, 0, 0] },
  { model: 'tree', at: [-0.25, 1.25, 0] },
  { model: 'stairs', at: [0, 2.5, 0], reversed: true },
];

/** The soldier's y and level at each step. All put his feet on a whole pixel, as art is drawn. */
const WALK = [
  [-0.5, 0],
  [-0.125, 0],
  [0.125, 0],
  [0.5, 0],
  [1, 0],
  [1.375, 0],
  [2.125, 0.375],
  [2.75, 1.25],
];

test.skipIf(!existsSync(MODELS) && !process.env.CI)(
  'the soldier walks through the gate, under the tree and up the stairs as he does as a mesh',
  async () => {
    const files = [SOLDIER, ...PROPS.map(({ model }) => model)].map((name) =>
      join(MODELS, `${name}.glb`),
    );
    const options = {
      tileWidth: 64,
      tileHeight: 32,
      scale: 1,
      unlit: true,
      turns: 4,
      fps: 12,
      clip: ['walk'],
    };
    const baked = await bakeModels(files, { ...options, onProgress() {} });
    const atlas = join(tempFolder(), 'arena.json');
    await writeAtlas(atlas, { ...baked, resolution: 1, sources: new Set() });
    const frames = JSON.parse(readFileSync(atlas, 'utf8')).animations[`${SOLDIER}/walk@0`];
    expect(frames).toHaveLength(WALK.length);

    const serveModels = sirv(MODELS, { dev: true });
    const folder = await serve((request, response) =>
      serveModels(request, response.setHeader('Access-Control-Allow-Origin', '*')),
    );
    const page = await openPage('/test/tools/bake/blank.html');
    const wrong = { zbuffer: 0, reference: 0, tuple: 0 };
    for (const [step, [y, level]] of WALK.entries()) {
      const soldier = {
        model: SOLDIER,
        at: [0, y, level * LEVEL],
        time: (STRIDE_SECONDS * step) / WALK.length,
      };
      const request = JSON.stringify([folder, [...PROPS, soldier], view]);
      const url: string = await page.evaluate(
        `import('/test/tools/bake/meshes.ts').then((it) => it.drawMeshes(...${request}))`,
      );
      const meshes = await decodeImage(Buffer.from(url.split(',')[1], 'base64'));
      const entities = [
        ...PROPS.map(({ model, at, reversed }) => ({
          image: `${model}@${reversed ? 2 : 0}`,
          position: at,
        })),
        { image: frames[step], position: [0, y, level] },
      ];
      for (const mode of ['zbuffer', 'reference', 'tuple'] as const) {
        const art = await render({ version: 1, atlases: [atlas], entities }, { mode, view });
        wrong[mode] += diffPictures(art, meshes, { tolerance: 2 }).differentPixels;
      }
    }
    expect(wrong).toMatchObject({ zbuffer: 0, reference: 0 });
    // No order of whole pictures could have passed.
    expect(wrong.tuple).toBeGreaterThan(100);
  },
);
