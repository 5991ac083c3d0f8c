// Each test/render/<feature>/<case>/ folder is a test: see docs/testing.md.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readImage, render, type RenderMode, type RenderOptions } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';

interface CaseOptions extends Omit<RenderOptions, 'mode'> {
  /** The modes that must all give `expected.png`. The first is the one that writes it. */
  modes?: RenderMode[];
  /** For the other modes: how many blends, each rounded to 8 bits, a pixel has at most. */
  tolerance?: number;
  /** The same, for a case that needs it only on llvmpipe, which rounds each term of a blend. */
  blends?: number;
}

const inputs = readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' })
  .filter((path) => /^([^/\\]+[/\\]){2}(scene\.json|map\.tm[xj])$/.test(path))
  .map((path) => ({ name: dirname(path), file: join(import.meta.dirname, path) }));

describe.each(inputs)('$name', ({ file }) => {
  const settings = join(dirname(file), 'options.json');
  const given: CaseOptions = existsSync(settings) ? JSON.parse(readFileSync(settings, 'utf8')) : {};
  const {
    modes = ['reference', 'zbuffer', 'topological'],
    tolerance: stated,
    blends,
    ...options
  } = given;
  const tolerance = stated ?? (process.env.WEBGL === 'llvmpipe' ? blends : 0);
  const expected = join(dirname(file), 'expected.png');

  test.each(modes)('%s', async (mode) => {
    const picture = await render(file, { ...options, mode });
    if (mode === modes[0]) await expect(picture).toMatchPicture(expected);
    else await expect(picture).toMatchPicture(await readImage(expected), { tolerance });
  });
});
