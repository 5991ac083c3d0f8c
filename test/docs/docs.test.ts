import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseScene } from 'dimetric/core';
import { expect, test } from 'vitest';
import tsconfig from '../../tsconfig.json';
import { compileFences, fencesOf, PAGES, readPage } from '../support/docs.js';
import { ROOT } from '../support/project.js';

const settings = { ...tsconfig.compilerOptions, noUnusedLocals: false, noUnusedParameters: false };

test('a faulty example is reported with its page and line', () => {
  const fence = { page: 'a.md', line: 10, language: 'ts', code: '\nconst n: number = "one";' };
  expect(compileFences([fence], ROOT, { types: [], lib: ['ES5'] })).toEqual([
    "a.md:11: Type 'string' is not assignable to type 'number'.",
  ]);
});

test('every code example compiles', () => {
  expect(compileFences(PAGES.flatMap(fencesOf), ROOT, settings)).toEqual([]);
});

test.each(PAGES)('%s: its scene files parse, and its links lead somewhere', (page) => {
  for (const { language, code, line } of fencesOf(page)) {
    if (language !== 'json' || !/^\{\s*("\$schema".*\s*)?"version": 1,/.test(code)) continue;
    expect(parseScene(JSON.parse(code)).warnings, `line ${line}`).toEqual([]);
  }
  const links = Array.from(readPage(page).matchAll(/\]\((?!\w+:|#)([^)#\s]+)/g), ([, to]) => to);
  expect(links.filter((to) => !existsSync(join(ROOT, dirname(page), to)))).toEqual([]);
});
