// Models the garden, bakes it with the built command, and writes it into assets/garden/.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toLines } from '../lines.js';
import { makeGarden, MODELS, TILE_WIDTH } from './garden.js';
import { toGlb } from './gltf.js';

const root = join(import.meta.dirname, '../../..');
const folder = mkdtempSync(join(tmpdir(), 'dimetric-garden-'));
try {
  const files = Object.keys(MODELS).map((name) => join(folder, `${name}.glb`));
  for (const [i, make] of Object.values(MODELS).entries())
    writeFileSync(files[i], await toGlb(make()));
  const flags = ['-o', 'assets/garden/models.json', '--turns', '4', '--tile-w', `${TILE_WIDTH}`];
  execFileSync(process.execPath, ['dist/tools/cli/main.js', 'bake', ...files, ...flags], {
    cwd: root,
    stdio: 'inherit',
  });
  writeFileSync(join(root, 'assets/garden/garden.json'), `${toLines(makeGarden(), 2)}\n`);
} finally {
  rmSync(folder, { recursive: true });
}
