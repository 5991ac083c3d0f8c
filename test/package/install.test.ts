import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { readImage } from '../../src/tools/testing/images.js';
import { pixelAt } from '../../src/tools/testing/picture.js';
import { tempFolder } from '../support/folders.js';
import { mustRun } from '../support/project.js';

const { source, tarball } = inject('installation');
const scene = { version: 1, entities: [{ position: [0.5, 0.5, 0], color: '#ff0000' }] };

async function installAndRender(from: string) {
  const cwd = tempFolder({ 'package.json': { private: true }, 'scene.json': scene });
  const options = { cwd, env: { NODE_ENV: undefined } };
  await mustRun('npm', ['install', '--prefer-offline', '--no-audit', from], options);
  await mustRun('npx', ['--no', 'dimetric', 'render', 'scene.json', '-o', 'out.png'], options);

  // A cube of one cell and one level: a 64×32 top above 16 px of sides.
  const picture = await readImage(join(cwd, 'out.png'));
  expect([picture.width, picture.height]).toEqual([64, 48]);
  expect(pixelAt(picture, 32, 16)).toEqual([255, 0, 0, 255]);
  expect(pixelAt(picture, 0, 0)).toEqual([0, 0, 0, 0]);
}

test('dimetric render works after installing the tarball alone', () => installAndRender(tarball));

test('dimetric render works after installing from a git URL', { timeout: 400_000 }, async () => {
  const cwd = tempFolder();
  cpSync(source, cwd, { recursive: true });
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  await mustRun('git', ['init'], { cwd });
  await mustRun('git', ['add', '.'], { cwd });
  await mustRun('git', [...identity, 'commit', '--no-gpg-sign', '-m', 'Copy'], { cwd });
  await installAndRender(`git+${pathToFileURL(cwd).href}`);
});
