import { join } from 'node:path';
import { build, type Rolldown } from 'vite';
import { expect, test } from 'vitest';
import { ROOT } from '../../support/project.js';

test("the reader's rarer parts are not bundled with it", async () => {
  const input = ['tiled/load.ts', 'read-scene.ts'].map((file) => join(ROOT, 'src/formats', file));
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input, preserveEntrySignatures: 'allow-extension' } },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === 'chunk');
  const needed = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of needed) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) needed.add(chunk);
  }
  const rarer =
    /parse-xml|fzstd|tiled\/(base64|tile-objects|collision-shapes|project|wang-sets|lights|walls|regions)/;
  const rareIn = (list) =>
    [...list].flatMap(({ moduleIds }) => moduleIds.filter((id) => rarer.test(id)));
  expect(rareIn(needed)).toEqual([]);
  expect(rareIn(chunks).length).toBeGreaterThanOrEqual(10);
});
