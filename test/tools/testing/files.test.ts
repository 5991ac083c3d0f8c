import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFilesAtomically } from '../../../src/tools/testing/files.js';
import { tempFolder } from '../../support/folders.js';

test('if one file cannot be written, none is changed and no draft is left', async () => {
  const folder = tempFolder({ 'a.txt': 'old', 'b.txt/inside': '' });
  const files = { [join(folder, 'a.txt')]: 'new', [join(folder, 'b.txt')]: 'new' };
  await expect(writeFilesAtomically(files)).rejects.toThrow(
    'b.txt: cannot be written: it is a folder',
  );
  expect(readFileSync(join(folder, 'a.txt'), 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['a.txt', 'b.txt']);
});

test('a link is written through, and stays a link', async () => {
  const folder = tempFolder({ 'real.txt': 'old' });
  symlinkSync('real.txt', join(folder, 'link.txt'));
  await writeFilesAtomically({ [join(folder, 'link.txt')]: 'new' });
  expect(readFileSync(join(folder, 'real.txt'), 'utf8')).toBe('new');
  expect(lstatSync(join(folder, 'link.txt')).isSymbolicLink()).toBe(true);
});
