import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { ROOT, run } from '../support/project.js';

// `npm run typecheck` holds it to the source, which also has the members marked internal.
test('the program written against the release compiles against the published types', async () => {
  const folder = join(inject('installation').project, 'released');
  const compilerOptions = {
    module: 'nodenext',
    jsx: 'react-jsx',
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    types: ['node'],
  };
  cpSync(join(ROOT, 'test/released/program'), folder, { recursive: true });
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  expect(await run(process.execPath, [tsc, '-p', folder])).toMatchObject({ status: 0, stdout: '' });
});
