import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseScene, serializeScene } from 'dimetric/core';
import { loadScene, readImage, render } from 'dimetric/testing';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, dimetric } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { COMMANDS, PACK, VIEW } from './program/commands.js';
import * as core from './program/core.js';
import * as motion from './program/motion.js';
import { testPictures } from './program/testing.js';
import { record } from './record.js';

const saved = join(import.meta.dirname, 'saved');
const readJson = (file: string) => JSON.parse(readFileSync(join(saved, file), 'utf8'));

function copyOfSaved() {
  const folder = tempFolder();
  cpSync(saved, folder, { recursive: true });
  return folder;
}

test('the program sees what it saw in the release', async () => {
  const files = {
    read: (path: string) => readFile(join(saved, path)),
    readImage: (path: string) => readImage(join(saved, path)),
  };
  const seen = await record({
    ...core,
    ...motion,
    readFiles: () => core.readFiles(files),
    testPictures: () => testPictures(saved, tempFolder()),
  });
  expect(seen).toMatchObject(readJson('seen-in-node.json'));
});

test("the release's scene file and atlas open whole", async () => {
  const town = await loadScene(join(saved, 'town.json'));
  expect(town.warnings).toEqual([]);
  const json = readJson('town.json');
  expect(serializeScene(parseScene(json), { embedImages: true })).toEqual(json);
  const picture = await render(town, { mode: 'reference' });
  await expect(picture).toMatchPicture(await readImage(join(saved, 'town.png')));
});

test('the commands print what they printed in the release', async () => {
  const cwd = copyOfSaved();
  const printed = async (line: string) => {
    const { status, stdout, stderr } = await dimetric(line.split(' '), { cwd });
    expect(status, stderr).toBe(0);
    if (line.startsWith('to-')) return stdout;
    return line.includes('--json') ? JSON.parse(`[${stdout.trim().split('\n').join()}]`) : null;
  };
  const seen = await record(
    Object.fromEntries([PACK, ...COMMANDS].map((line) => [line, () => printed(line)])),
  );
  expect(seen).toMatchObject(readJson('seen-in-commands.json'));
  expect(JSON.parse(readFileSync(join(cwd, 'atlas.json'), 'utf8'))).toMatchObject(
    readJson('atlas.json'),
  );
});

test('the viewer starts with the flags of the release', async () => {
  const viewer = spawn(process.execPath, [COMMAND, ...VIEW.split(' ')], { cwd: saved });
  onTestFinished(() => void viewer.kill());
  const [printed] = await Promise.race([once(viewer.stdout, 'data'), once(viewer, 'exit')]);
  expect(String(printed)).toContain('http://127.0.0.1:');
});
