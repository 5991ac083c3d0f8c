// Packs the library and installs it outside the checkout, once for test/package and test/examples.
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import manifest from '../../package.json' with { type: 'json' };
import { mustRun, ROOT } from './project.js';

export interface Installation {
  /** A copy of the files that git tracks or would track. */
  source: string;
  tarball: string;
  /** A project that has installed the tarball, Vitest and what the examples import. */
  project: string;
}

declare module 'vitest' {
  interface ProvidedContext {
    installation: Installation;
  }
}

const COMPANIONS = [
  'three',
  '@types/three',
  'vitest',
  'react',
  '@types/react',
  'react-dom',
  '@types/react-dom',
  '@react-three/fiber',
  '@types/node',
] as const;

async function copyCheckout(to: string): Promise<void> {
  const files = await mustRun('git', ['ls-files', '-zco', '--exclude-standard']);
  for (const file of files.split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(to, file));
  }
}

export default async function setUp(tests: TestProject): Promise<(() => void) | undefined> {
  if (process.env.EXAMPLES_FROM_SOURCE) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'dimetric-package-'));
  const [source, project] = [join(folder, 'source'), join(folder, 'project')];
  const tarball = join(folder, `${manifest.name}-${manifest.version}.tgz`);
  // Vitest sets NODE_ENV to "test", which no user's build would see.
  const env = { NODE_ENV: undefined };

  await copyCheckout(source);
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'), 'junction');
  const isBuilt = Boolean(process.env.DIST_IS_CURRENT);
  if (isBuilt) cpSync(join(ROOT, 'dist'), join(source, 'dist'), { recursive: true });
  const pack = ['pack', '--pack-destination', folder, `--ignore-scripts=${isBuilt}`];
  await mustRun('npm', pack, { cwd: source, env });
  rmSync(join(source, 'node_modules'));

  mkdirSync(project);
  await writeFile(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  const companions = COMPANIONS.map((name) => `${name}@${manifest.devDependencies[name]}`);
  const install = ['install', '--prefer-offline', '--no-audit', tarball, ...companions];
  await mustRun('npm', install, { cwd: project, env });
  for (const path of ['assets', 'docs/examples', 'dist']) {
    cpSync(join(source, path), join(project, path), { recursive: true });
  }

  tests.provide('installation', { source, tarball, project });
  return () => rmSync(folder, { recursive: true });
}
