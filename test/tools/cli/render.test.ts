import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { showProgress } from '../../../src/tools/cli/progress.js';
import { readImage } from '../../../src/tools/testing/images.js';
import { pixelAt } from '../../../src/tools/testing/picture.js';
import { encodePng } from '../../../src/tools/testing/png.js';
import { COMMAND, dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';
import { CUBE, plain } from '../testing/samples.js';

const noBrowser = { CHROME_PATH: '/nowhere/chrome' };

test('it draws a view, then exits and leaves no browser profile behind', async () => {
  const cwd = tempFolder({ 'my scène.JSON': `\uFEFF${JSON.stringify(CUBE, null, '\r\n')}` });
  const TMPDIR = tempFolder();
  const args = ['-o', 'new/out.png', '--view', '-40,-20,80,60', '--zoom=2', '--background', 'navy'];
  const outcome = await dimetric(['render', 'my scène.JSON', ...args], { cwd, env: { TMPDIR } });
  expect(outcome).toMatchObject({ status: 0, stdout: '' });

  const picture = await readImage(join(cwd, 'new/out.png'));
  expect([picture.width, picture.height]).toEqual([160, 120]);
  expect(pixelAt(picture, 80, 40)).toEqual([255, 0, 0, 255]);
  expect(pixelAt(picture, 0, 0)).toEqual([0, 0, 128, 255]);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test('the reference mode needs no browser, and warnings go to standard error', async () => {
  const cwd = tempFolder({ 'a.json': { ...CUBE, backdrop: 'red' } });
  const args = ['render', 'a.json', '-o', 'a.png', '--mode', 'reference'];
  const stderr = expect.stringMatching(/^dimetric: warning: a\.json: backdrop/);
  expect(await dimetric(args, { cwd, env: noBrowser })).toEqual({ status: 0, stdout: '', stderr });
  expect(pixelAt(await readImage(join(cwd, 'a.png')), 32, 16)).toEqual([255, 0, 0, 255]);
});

const withEntity = (entity: object) => ({ version: 1, entities: [entity] });

test.each([
  ['a bad field', withEntity({ size: [1, 'two', 3] }), [], /a\.json: entities\[0\]\.size/],
  ['broken JSON', '{ "version": 1,', [], /a\.json: .*not valid JSON/],
  ['a missing image', withEntity({ image: 'x.png' }), [], /a\.json: entities\[0\]\.image.*x\.png/],
  ['an output that is its own art', withEntity({ image: 'out.png' }), [], /out\.png: the scene is/],
  ['a short view', CUBE, ['--view=1,2,3'], /--view.*Expected 4 numbers/],
  ['an unknown mode', CUBE, ['--mode', 'fast'], /--mode.*zbuffer, tuple/],
  ['an unknown colour', CUBE, ['--background', 'blurple'], /--background.*Expected a colour/],
  ['an output that is no PNG', CUBE, ['-o', 'out.jpg'], /--output.*\.png/],
  ['a missing browser', CUBE, [], /CHROME_PATH/],
])(
  '%s gives status 2 and one line, and the output is left alone',
  async (_, scene, flags, line) => {
    const old = encodePng(plain(2, 2, [1, 2, 3, 255]));
    const cwd = tempFolder({ 'a.json': scene, 'out.png': old });
    const args = ['render', 'a.json', '-o', 'out.png', ...flags];
    const { status, stdout, stderr } = await dimetric(args, { cwd, env: noBrowser });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^dimetric: .*\n$/);
    expect(stderr).toMatch(line);
    expect(readFileSync(join(cwd, 'out.png')).equals(old)).toBe(true);
    expect(readdirSync(cwd)).toEqual(['a.json', 'out.png']);
  },
);

test('only a long job shows progress', () => {
  onTestFinished(() => void vi.restoreAllMocks());
  const clock = vi.spyOn(performance, 'now');
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const job = (stepMs: number) => {
    clock.mockReturnValue(0);
    const report = showProgress('Drawing');
    for (const done of [1, 2, 3, 4]) {
      clock.mockReturnValue(done * stepMs);
      report(done, 4);
    }
    return write.mock.calls.map(([text]) => String(text).trim());
  };
  expect(job(100)).toEqual([]);
  expect(job(1000)).toEqual(['Drawing: 50%', 'Drawing: 100%']);
});

test('Ctrl-C ends a render quietly, and leaves no file', async () => {
  const cwd = tempFolder({ 'a.json': { version: 1, terrain: { heights: [[1]] } } });
  // The signal is raised from within, once the command listens for it: the browser is then at work.
  const interrupt = `data:text/javascript,process.on('newListener', (name) =>
    name === 'SIGINT' && setImmediate(() => process.kill(process.pid, 'SIGINT')))`;
  const args = ['--import', interrupt, COMMAND, 'render', 'a.json', '-o', 'a.png'];
  const { signal, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect([signal, stderr, readdirSync(cwd)]).toEqual(['SIGINT', '', ['a.json']]);
});
