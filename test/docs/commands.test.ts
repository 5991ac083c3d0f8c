import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dimetric } from '../support/cli.js';
import { fencesOf } from '../support/docs.js';
import { tempFolder } from '../support/folders.js';
import { ROOT } from '../support/project.js';

const transcripts = ['docs/cli.md', 'docs/draw-modes.md', 'docs/picking.md']
  .flatMap(fencesOf)
  .filter(({ language }) => language === 'console')
  .flatMap(({ code }) => code.split(/^\$ dimetric /m).slice(1))
  .map((text) => [text.split('\n')[0], text.slice(text.indexOf('\n') + 1)]);

test.each(transcripts)('dimetric %s prints what the docs show', async (line, printed) => {
  const cwd = tempFolder();
  cpSync(join(ROOT, 'assets'), join(cwd, 'assets'), { recursive: true });
  const { status, stdout } = await dimetric(line.split(' '), { cwd });
  expect([status, stdout]).toEqual([line.startsWith('compare') ? 1 : 0, printed]);
});
