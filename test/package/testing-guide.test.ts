import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { readImage } from '../../src/tools/testing/images.js';
import { pixelAt } from '../../src/tools/testing/picture.js';
import { fencesOf } from '../support/docs.js';
import { tempFolder } from '../support/folders.js';
import { mustRun, run } from '../support/project.js';

const guide = fencesOf('docs/testing.md');
const examples = (kind: string) =>
  guide.filter(({ language }) => language === kind).map(({ code }) => code);

// What a user's shell has, without the variables that this run of Vitest and npm have set.
const env = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^(VITEST|NODE_ENV$|CI$|GITHUB_ACTIONS$)/.test(name))
      .map((name) => [name, undefined]),
  ),
  NO_COLOR: '1',
};

test(
  'a project with only the tarball and Vitest can follow the guide',
  { timeout: 400_000 },
  async () => {
    const cwd = tempFolder({
      'package.json': { private: true },
      'yard.json': examples('json')[0],
      'yard.test.ts': examples('ts')[0],
      'walk.test.ts': examples('ts')[1],
      'script.mjs': examples('js')[0],
    });
    const { tarball } = inject('installation');
    await mustRun('npm', ['install', '--prefer-offline', tarball, 'vitest@4'], { cwd, env });
    const vitest = async (args: string[], more = {}) => {
      const command = ['vitest', 'run', '--testTimeout=120000', ...args];
      const { status, stdout, stderr } = await run('npx', command, {
        cwd,
        env: { ...env, ...more },
      });
      return { status, output: stdout + stderr };
    };
    const ending = (status: number, text: string) => ({
      status,
      output: expect.stringContaining(text),
    });
    const picturesOnly = ['yard', '-t', 'looks as it did'];

    expect(await vitest(picturesOnly, { CI: 'true' })).toEqual(ending(1, 'no baseline'));
    expect(existsSync(join(cwd, 'yard.png'))).toBe(false);

    const shards = [await vitest(['--shard=1/2']), await vitest(['--shard=2/2'])];
    expect(shards).toEqual(
      expect.arrayContaining([ending(0, '3 passed (3)'), ending(0, 'Tests  1 passed (1)')]),
    );
    const baseline = readFileSync(join(cwd, 'yard.png'));

    // One pixel to the right is 1/64 of a cell along x, and as much back along y.
    const scene = JSON.parse(examples('json')[0]);
    scene.entities[1].position = [0.5 + 1 / 64, 2.5 - 1 / 64, 0];
    writeFileSync(join(cwd, 'yard.json'), JSON.stringify(scene));
    const diffFile = join(cwd, '__failures__/yard.diff.png');
    const failure = await vitest(picturesOnly);
    expect(failure).toEqual(ending(1, diffFile));
    expect(failure.output).toMatch(/\d+ of \d+×\d+ pixels differ/);
    expect(readFileSync(join(cwd, 'yard.png')).equals(baseline)).toBe(true);

    // The picture starts at screen (−96, −48). The guard's right side was at screen x = −48.
    const diff = await readImage(diffFile);
    const marked = (x: number, y: number) =>
      String(pixelAt(diff, x + 96, y + 48)) === '255,0,0,255';
    expect([marked(-48, 24), marked(-47, 24), marked(-56, 24)]).toEqual([true, false, false]);

    expect(await vitest([...picturesOnly, '--update'])).toEqual(ending(0, '1 passed'));
    expect(readFileSync(join(cwd, 'yard.png')).equals(baseline)).toBe(false);
    expect(existsSync(diffFile)).toBe(false);

    // The script never closes its browser, and must still come to an end.
    await mustRun('node', ['script.mjs'], { cwd, env });
    expect(existsSync(join(cwd, 'baselines/large.png'))).toBe(true);
  },
);
