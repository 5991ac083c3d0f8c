import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { expect, inject, test } from 'vitest';
import { compileFences, fencesOf, PAGES } from '../support/docs.js';
import { mustRun, ROOT, run } from '../support/project.js';

const { project } = inject('installation');
const ENTRIES = [
  'dimetric',
  'dimetric/core',
  'dimetric/element',
  'dimetric/react',
  'dimetric/testing',
];

/** What a user's bundler makes of a module: the chunks loaded at once, and those on demand. */
async function bundle(code: string) {
  const input = join(project, 'bundled.js');
  writeFileSync(input, code);
  const { output } = (await build({
    root: project,
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input, external: ['three'] } },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === 'chunk');
  const eager = new Set([output[0]]);
  for (const { imports } of eager) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) eager.add(chunk);
  }
  return { eager: [...eager], lazy: chunks.filter((chunk) => !eager.has(chunk)) };
}

const gzipBytes = (chunks: Rolldown.OutputChunk[]) =>
  chunks.reduce((sum, { code }) => sum + gzipSync(code).length, 0);

test('every entry point can be imported on a server', async () => {
  const script = `for (const name of ${JSON.stringify(ENTRIES)}) console.log(name, Object.keys(await import(name)).length > 0)`;
  const output = await mustRun('node', ['--input-type=module', '-e', script], { cwd: project });
  expect(output).toBe(ENTRIES.map((name) => `${name} true\n`).join(''));
});

test('the types stand on their own, and the examples in the docs need no internal member', async () => {
  const settings = {
    strict: true,
    module: 'nodenext',
    target: 'es2023',
    jsx: 'react-jsx',
    types: ['node'],
  };
  expect(
    compileFences(PAGES.flatMap(fencesOf), project, {
      ...settings,
      module: 'preserve',
      types: ['node', 'vite/client'],
    }),
  ).toEqual([]);

  writeFileSync(join(project, 'types.ts'), ENTRIES.map((name) => `import '${name}';`).join('\n'));
  const config = { compilerOptions: { ...settings, noEmit: true }, files: ['types.ts'] };
  writeFileSync(join(project, 'tsconfig.types.json'), JSON.stringify(config));
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout } = await run('node', [tsc, '-p', 'tsconfig.types.json'], { cwd: project });
  expect(stdout).toBe('');
});

test('an IsoView with Scene and light has the size that the manual gives, with readers and decoders on demand', async () => {
  const { eager, lazy } = await bundle(`
    import { addLight, IsoView, Scene, setFog, setLighting } from 'dimetric';
    const scene = new Scene();
    setLighting(scene, { ambient: '#333' });
    setFog(scene);
    addLight(scene);
    new IsoView(document.querySelector('canvas'), { scene });
  `);
  const bytes = gzipBytes(eager);
  console.log(`IsoView, Scene and light without three: ${(bytes / 1000).toFixed(1)} kB of gzip`);
  const manual = readFileSync(join(ROOT, 'docs/embedding.md'), 'utf8');
  expect(Math.abs(bytes / 1000 - Number(/is (\d+) kB of gzip/.exec(manual)![1]))).toBeLessThan(1);
  // The layout of lines and texts is fetched only for a file that has some.
  const laysOutMarks = ({ moduleIds }: Rolldown.OutputChunk) =>
    moduleIds.some((id) => /dist.marks/.test(id));
  const layouts = lazy.filter(laysOutMarks);
  expect([eager.some(laysOutMarks), layouts.length]).toEqual([false, 1]);
  expect(lazy.flatMap(({ imports }) => imports)).not.toContain(layouts[0].fileName);
  const others = [...eager, ...lazy].filter((chunk) => chunk !== layouts[0]);
  const bundled = others.flatMap(({ moduleIds }) => moduleIds);
  expect(bundled.filter((id) => /dist.(gameplay|editing|reference|bindings)/.test(id))).toEqual([]);

  for (const library of ['parse-xml', 'fflate', 'jpeg-js']) {
    const holdsIt = ({ moduleIds }: Rolldown.OutputChunk) =>
      moduleIds.some((id) => id.includes(library));
    expect(eager.some(holdsIt), library).toBe(false);
    expect(lazy.some(holdsIt), library).toBe(true);
  }
});

test('Parcel, which ignores `exports` unless told, finds the same files by `main` and `alias`', () => {
  const file = join(project, 'node_modules/dimetric/package.json');
  const { main, alias, exports } = JSON.parse(readFileSync(file, 'utf8'));
  const forPages = Object.keys(exports).filter(
    (name) => exports[name].default && name !== './testing',
  );
  expect({ '.': main, ...alias }).toEqual(
    Object.fromEntries(forPages.map((name) => [name, exports[name].default])),
  );
});

test("a page's code names no global of Node's, for which Parcel would want a polyfill", async () => {
  const { eager, lazy } = await bundle(`import * as all from 'dimetric'; console.log(all);`);
  const code = [...eager, ...lazy].map((chunk) => chunk.code).join('\n');
  expect(code.match(/\b(Buffer|process)\.[a-z]\w*/g)).toBeNull();
});

test('dimetric/core does not import three', async () => {
  const { eager, lazy } = await bundle(`import * as core from 'dimetric/core'; console.log(core);`);
  expect([...eager, ...lazy].flatMap(({ imports }) => imports)).not.toContain('three');
});

test('the modules keep the names of the source, and map back to it', () => {
  const read = (file: string) => readFileSync(join(project, 'node_modules/dimetric', file), 'utf8');
  expect(read('dist/scene/entities/entity-index.js')).toContain('this.freeSlots.pop()');
  const { sourcesContent } = JSON.parse(read('dist/scene/entities/entity-index.js.map'));
  expect(sourcesContent).toEqual([
    readFileSync(join(ROOT, 'src/scene/entities/entity-index.ts'), 'utf8'),
  ]);
});
