import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { renderReference, type EntityOptions } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dimetric } from '../../support/cli.js';
import { faultsOf, openAtlas } from './baked.js';
import { type Block, Model, modelOf } from './models.js';

const cwd = mkdtempSync(join(tmpdir(), 'dimetric-'));
const bake = (words: string) => dimetric(['bake', ...words.split(' ')], { cwd });

const BODY: Block = [-0.25, 0, -0.25, 0.25, 1, 0.25];
const HEAD: Block = [-0.15, 1, -0.15, 0.15, 1.3, 0.15];
/** It passes through the body. */
const SHIELD: Block = [-0.5, 0.3, 0.1, 0.1, 0.7, 0.4];
const BLADE: Block = [0, 0, 0, 0.8, 0.1, 0.1];
/** The blade in the hand, which is at (0.3, 0.5, 0): a tenth higher, and turned from +x to −z. */
const HELD: Block = [0.3, 0.6, -0.8, 0.4, 0.7, 0];

function knight(shirt: [number, number, number, number], holdsBlade = false): Model {
  const model = new Model();
  model.add(BODY, model.material(shirt).setName('Cloth'));
  model.add(HEAD, model.material([1, 0.5, 0.3, 1]));
  model.add(SHIELD, model.material([0, 1, 0, 1])).node.setName('Shield.L');
  model.add([1, 0, 1, 2, 1, 2], model.material([1, 1, 1, 1])).node.setName('Spare Axe');
  const rig = model.document
    .createNode('rig')
    .setTranslation([0.3, 0.5, 0])
    .setScale([0.01, 0.01, 0.01]);
  const hand = model.document.createNode('mixamorig:Hand');
  model.scene.addChild(rig.addChild(hand));
  model.slide('lift', hand, [0, 50, 0], 1);
  if (holdsBlade) model.add(HELD, model.material([1, 1, 0, 1]));
  return model;
}

const COMMON = '--facings 8 --skip spare* --fps 1 --once lift';

beforeAll(async () => {
  writeFileSync(join(cwd, 'knight.glb'), await knight([1, 0, 0, 1]).glb());
  writeFileSync(join(cwd, 'whole.glb'), await knight([0, 0, 1, 1], true).glb());
  writeFileSync(join(cwd, 'sword.glb'), await modelOf([BLADE], [1, 1, 0, 1]).glb());
  const gear = '--layer shield=Shield.L --attach sword.glb@mixamorig:Hand@0,0.1,0,0,90,0';
  const parts = await bake(
    `knight.glb -o parts.json ${COMMON} ${gear} --mask a=Cloth --mask b=#e01008`,
  );
  expect(parts.stdout, parts.stderr).toMatch('layers shield, sword, masks knight.a, knight.b');
  await bake(`whole.glb -o whole.json ${COMMON}`);
  writeFileSync(
    join(cwd, 'scene.json'),
    '{ "version": 1, "atlases": ["parts.json", "whole.json"] }',
  );
});
afterAll(() => rmSync(cwd, { recursive: true }));

test('a layer has its own nodes alone, and an attachment follows its bone at its own size', async () => {
  const { texelsOf } = await openAtlas(join(cwd, 'parts-1.json'));
  expect(faultsOf(texelsOf('knight@0'), [BODY, HEAD])).toEqual([]);
  expect(faultsOf(texelsOf('shield@0'), [SHIELD])).toEqual([]);
  expect(faultsOf(texelsOf('sword@0'), [HELD])).toEqual([]);
  expect(faultsOf(texelsOf('sword/lift@0/1'), [[0.3, 1.1, -0.8, 0.4, 1.2, 0]])).toEqual([]);
  // Two views on is a quarter turn. One view on, grid +x points straight down the screen.
  expect(faultsOf(texelsOf('sword@2'), [[0, 0.6, 0.3, 0.8, 0.7, 0.4]])).toEqual([]);
  const across = texelsOf('sword@1')
    .filter(({ rgba }) => rgba[3] > 0)
    .map(({ sx }) => sx);
  expect([Math.min(...across), Math.max(...across)]).toEqual([0.5, 35.5]);
});

test.each(['a', 'b'])(
  'dressed and shaded by mask %s, it is the model baked whole',
  async (mask) => {
    const scene = await loadScene(join(cwd, 'scene.json'));
    const entity = scene.add({});
    const picture = (options: EntityOptions) => {
      entity.set({ wear: null, recolor: null, ...options });
      return renderReference(scene, { view: { x: -50, y: -70, width: 100, height: 100 } }).data;
    };
    for (let view = 0; view < 8; view++) {
      entity.set({ direction: view >> 1, diagonal: view % 2 === 1 } as EntityOptions);
      const whole = picture({ image: 'whole' });
      const wear = { left: 'shield', right: 'sword' };
      const dressed = picture({ image: 'knight', wear, recolor: { [mask]: 'blue' } });
      expect(whole.filter(Boolean).length).toBeGreaterThan(2000);
      expect(dressed.filter((byte, at) => byte !== whole[at]).length, `view ${view}`).toBe(0);
    }
  },
);

test('--only keeps some nodes, and several models each get their layers', async () => {
  const { stdout } = await bake(
    'knight.glb whole.glb -o two.json --only shield.l --attach sword.glb@rig --fps 1',
  );
  expect(stdout).toMatch(/layers knight\.sword\n.*layers whole\.sword\n/);
  const { texelsOf } = await openAtlas(join(cwd, 'two.json'));
  expect(faultsOf(texelsOf('whole'), [SHIELD])).toEqual([]);
});

test.each([
  ['--skip Axe', '--skip: no model has a node named "Axe"; they have Shield.L, Spare Axe, rig'],
  ['--attach sword.glb@foot', '--attach: no model has a node named "foot"'],
  ['--attach axe.glb@rig', 'axe.glb: cannot be read'],
  ['--attach sword.glb@rig@1,2', 'Expected sword.glb@hand'],
  ['--mask team=Silk', 'no model has a material named "Silk"; they have Cloth'],
  ['--mask red=Cloth', 'recolor would take "red" for a colour'],
])('%s is refused', async (words, message) => {
  const { status, stderr } = await bake(`knight.glb -o bad.json ${words}`);
  expect([status !== 0, stderr]).toEqual([true, expect.stringContaining(message)]);
});
