import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KHRMaterialsTransmission } from '@gltf-transform/extensions';
import { colorAt, render } from 'dimetric/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dimetric } from '../../support/cli.js';
import { tempFolder } from '../../support/folders.js';
import type { Outcome } from '../../support/project.js';
import { faultsOf, openAtlas, rayMeets, type Texel } from './baked.js';
import { ARCH, type Block, CUBE, Model, modelOf, skinnedCube } from './models.js';

const colorsOf = (texels: Texel[]) =>
  [...new Set(texels.filter(({ rgba }) => rgba[3] > 0).map(({ rgba }) => rgba.join()))].sort();
const texelAt = (texels: Texel[], x: number, y: number) =>
  texels.find(({ sx, sy }) => sx === x && sy === y)!;
const turned = ([x0, y0, z0, x1, y1, z1]: Block): Block => [-z1, y0, x0, -z0, y1, x1];
const lifted = (by: number): Block[] => [[-0.5, by, -0.5, 0.5, 1 + by, 0.5]];

describe('lit, in four turns', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'dimetric-'));
  const flags = '--turns 4 --fps 4 --once lift'.split(' ');
  const models = ['arch.glb', 'draco.glb', 'meshopt.glb', 'skin.glb'];
  let outcome: Outcome;
  let atlas: Awaited<ReturnType<typeof openAtlas>>;

  beforeAll(async () => {
    writeFileSync(join(cwd, 'arch.glb'), await modelOf(ARCH).glb());
    writeFileSync(join(cwd, 'draco.glb'), await modelOf(ARCH).glb('draco'));
    writeFileSync(join(cwd, 'meshopt.glb'), await modelOf(ARCH).glb('meshopt'));
    writeFileSync(join(cwd, 'skin.glb'), await skinnedCube().glb());
    outcome = await dimetric(['bake', ...models, '-o', 'one/art.json', ...flags], { cwd });
    expect(outcome.status, outcome.stderr).toBe(0);
    atlas = await openAtlas(join(cwd, 'one/art.json'));
  });
  afterAll(() => rmSync(cwd, { recursive: true }));

  test.each(['arch', 'draco', 'meshopt'])(
    'each view of %s has the cover, depth and normals of its blocks, turned',
    (name) => {
      let blocks = ARCH;
      expect(atlas.json.meta.views[name]).toHaveLength(4);
      for (const view of atlas.json.meta.views[name]) {
        expect(faultsOf(atlas.texelsOf(view), blocks), view).toEqual([]);
        blocks = blocks.map(turned);
      }
    },
  );

  test('a skin follows its clip, to the end of one that plays once', () => {
    const { animations, frames, meta } = atlas.json;
    const clip = meta.views['skin/lift'][1];
    const faults = animations[clip].map((frame: string, i: number) =>
      faultsOf(atlas.texelsOf(frame), lifted(i / 2)),
    );
    expect(faults).toEqual([[], [], []]);
    expect([frames[animations[clip][0]].duration, meta.playOnce]).toEqual([
      250,
      meta.views['skin/lift'],
    ]);
    expect(faultsOf(atlas.texelsOf(meta.views.skin[3]), [CUBE])).toEqual([]);
  });

  test('a cube is shaded as a plain box is, with no darker edge', async () => {
    const box = await render(
      { version: 1, entities: [{ position: [0, 0], size: [1, 1, 2], color: '#ff0000' }] },
      { mode: 'reference' },
    );
    const reds = [
      [0, -32],
      [-16, -8],
      [16, -8],
    ].map(([x, y]) => parseInt(colorAt(box, x, y).slice(1, 3), 16));
    for (const view of atlas.json.meta.views.skin) {
      expect(colorsOf(atlas.texelsOf(view))).toEqual(reds.map((red) => `${red},0,0,255`).sort());
    }
  });

  test('a clear texel beside the model has nothing dark or far in it', () => {
    const texels = atlas.texelsOf('arch@0');
    const edges = texels.flatMap((texel, i) =>
      texel.rgba[3] === 0 && texels[i + 1]?.sy === texel.sy && texels[i + 1].rgba[3] > 0
        ? [[texel, texels[i + 1]]]
        : [],
    );
    expect(edges.length).toBeGreaterThan(40);
    for (const [clear, inked] of edges)
      expect([clear.rgba[0], clear.nearness]).toEqual([inked.rgba[0], inked.nearness]);
  });

  test("it prints each model's box in grid units, and its clips", () => {
    expect(outcome.stdout).toContain('arch: size [2, 1, 3.06]\n');
    expect(outcome.stdout).toContain('skin: size [1, 1, 2.45], clips lift\n');
  });

  test('the boxes are shapes, in the projection that they were baked for', () => {
    const { meta } = JSON.parse(readFileSync(join(cwd, 'one/art.json'), 'utf8'));
    expect(meta.projection).toEqual({ tileWidth: 64, tileHeight: 32, unitZ: 16 });
    expect(meta.shapes.arch.size).toEqual([2, 1, expect.closeTo(3.06, 2)]);
    expect(meta.shapes['skin/lift']).toEqual({ size: [1, 1, expect.closeTo(2.45, 2)] });
  });

  test('the same models give the same bytes, in whatever order they are named', async () => {
    await dimetric(['bake', ...models.toReversed(), '-o', 'two/art.json', ...flags], { cwd });
    const files = ['art.depth.png', 'art.json', 'art.normal.png', 'art.png'];
    expect(readdirSync(join(cwd, 'two'))).toEqual(files);
    for (const file of files) {
      expect(
        readFileSync(join(cwd, 'two', file)).equals(readFileSync(join(cwd, 'one', file))),
        file,
      ).toBe(true);
    }
  });

  test('a model that fails after others were drawn is named, and the old atlas stays', async () => {
    const broken = new Model();
    const material = broken.textured([[0, 0, 0, 255]]);
    material.getBaseColorTexture()!.setImage(Buffer.from('not a picture'));
    broken.add(CUBE, material);
    writeFileSync(join(cwd, 'broken.glb'), await broken.glb());
    const contents = () =>
      readdirSync(join(cwd, 'one')).map((file) => readFileSync(join(cwd, 'one', file), 'base64'));
    const before = contents();
    const { status, stdout, stderr } = await dimetric(
      'bake arch.glb broken.glb -o one/art.json'.split(' '),
      { cwd },
    );
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain('dimetric: broken.glb: textures[0]: its image cannot be decoded\n');
    expect(contents()).toEqual(before);
  });
});

test('unlit and scaled, on true isometric tiles: materials, and files as people save them', async () => {
  const painted = new Model();
  painted.add(
    CUBE,
    painted.textured([
      [200, 100, 50, 255],
      [10, 20, 30, 255],
    ]),
  );
  const { json, resources } = await painted.gltf();
  json.images![0].uri = 'Textures\\p%C3%A4int%201.png';
  json.buffers![0].uri = '100%25.bin';

  const tinted = new Model();
  const green = Float32Array.from({ length: 3 * 24 }, (_, i) => (i % 3 === 1 ? 0.5 : 0));
  tinted
    .add(CUBE, tinted.material([1, 1, 1, 1]))
    .primitive.setAttribute('COLOR_0', tinted.accessor('VEC3', green));

  const cutOut = new Model();
  cutOut.add(
    CUBE,
    cutOut
      .textured([
        [0, 0, 0, 0],
        [0, 0, 255, 200],
      ])
      .setAlphaMode('MASK'),
  );

  const core: Block = [-0.1, 0.4, -0.1, 0.1, 0.6, 0.1];
  const jar = modelOf([CUBE], [0, 0, 1, 0.4]);
  jar.add(core, jar.material([1, 0, 0, 1]));

  // One morph target doubles its height, and its normal texture leans every face to the right.
  const rich = new Model();
  const glowing = rich.material([1, 0, 0, 1]).setEmissiveFactor([0, 0, 1]);
  glowing.setNormalTexture(rich.textured([[218, 128, 218, 255]]).getBaseColorTexture());
  const { node, primitive } = rich.add(CUBE, glowing);
  const heights = primitive
    .getAttribute('POSITION')!
    .getArray()!
    .map((at, i) => (i % 3 === 1 ? at : 0));
  primitive.addTarget(
    rich.document.createPrimitiveTarget().setAttribute('POSITION', rich.accessor('VEC3', heights)),
  );
  node.getMesh()!.setWeights([1]);

  const pane = new Model();
  const clear = pane.document
    .createExtension(KHRMaterialsTransmission)
    .createTransmission()
    .setTransmissionFactor(1);
  pane.add(
    CUBE,
    pane.material([0, 1, 0, 1]).setMetallicFactor(0).setExtension(clear.extensionName, clear),
  );

  const cwd = tempFolder({
    'rich.glb': await rich.glb(),
    'pane.glb': await pane.glb(),
    'my art/Cafe\u0301 1.GLTF': `\ufeff${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`,
    'my art/Textures/päint 1.png': resources['paint.png'],
    'my art/100%25.bin': resources['model.bin'],
    'tinted.glb': await tinted.glb(),
    'cut-out.glb': await cutOut.glb(),
    'jar.glb': await jar.glb(),
    'skin.glb': await skinnedCube().glb(),
  });
  const flags = '-o art.json --unlit --scale 0.5 --tile-w 97 --tile-h 56 --unit-z 10 --fps 4'.split(
    ' ',
  );
  const models = [
    'my art/Cafe\u0301 1.GLTF',
    'tinted.glb',
    'cut-out.glb',
    'jar.glb',
    'skin.glb',
    'rich.glb',
    'pane.glb',
  ];
  const { status, stderr } = await dimetric(['bake', ...models, ...flags], { cwd });
  expect(status, stderr).toBe(0);
  const { texelsOf, json: written } = await openAtlas(join(cwd, 'art.json'));
  const tile = { width: 97, height: 56 };
  const halved = (block: Block) => [block.map((edge) => edge / 2) as Block];

  expect(faultsOf(texelsOf('Café 1'), halved(CUBE), tile)).toEqual([]);
  expect(colorsOf(texelsOf('Café 1'))).toEqual(['10,20,30,255', '200,100,50,255']);
  // Linear 0.5 is 188 in sRGB.
  expect(colorsOf(texelsOf('tinted'))).toEqual(['0,188,0,255']);
  expect(colorsOf(texelsOf('cut-out'))).toEqual(['0,0,255,255']);
  const isInked = (x: number) => texelAt(texelsOf('cut-out'), x, -6.5)?.rgba[3] > 0;
  expect([isInked(-20.5), isInked(-4.5)]).toEqual([false, true]);

  expect(colorsOf(texelsOf('rich'))).toEqual(['255,0,255,255']);
  // This is on the +y face, and above where that would end without the morph.
  const leaning = texelAt(texelsOf('rich'), -10.5, -40.5);
  expect(leaning.nearness).toBeCloseTo(2 * 0.25 - 10.5 / 48.5, 2);
  expect(leaning.normal[0]).toBeCloseTo(0, 1);
  expect(colorsOf(texelsOf('pane'))).toEqual([expect.stringMatching(/^0,255,0,7[67]$/)]);

  // Glass keeps its colour and its own depth, and what is solid behind it has that solid's depth.
  expect(colorsOf(texelsOf('jar'))).toEqual(['0,0,255,102', '153,0,102,255']);
  expect(
    faultsOf(
      texelsOf('jar').filter(({ rgba }) => rgba[3] === 255),
      halved(core),
      tile,
    ),
  ).toEqual([]);
  expect(texelAt(texelsOf('jar'), 20.5, -6.5).nearness).toBeCloseTo(2 * 0.25 - 20.5 / 48.5, 2);

  expect([written.animations, written.meta.playOnce]).toEqual([
    { 'skin/lift': ['skin/lift/0', 'skin/lift/1'] },
    undefined,
  ]);
});

test.each([
  ['-o art.png', 'art.png: the output must be a .json file'],
  ['-o art.json --turns 3', 'Allowed choices are 1, 2, 4'],
  ['-o art.json --tile-h 64', '--tile-h must be less than --tile-w'],
])('bake %s is refused', async (flags, message) => {
  const { status, stderr } = await dimetric(['bake', 'a.glb', ...flags.split(' ')], {
    cwd: tempFolder(),
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('with --antialias, alpha is the share of a texel that the model covers, and edges keep its colour', async () => {
  const cwd = tempFolder({ 'arch.glb': await modelOf(ARCH).glb() });
  const bake = async (name: string, ...flags: string[]): Promise<Texel[]> => {
    await dimetric(['bake', 'arch.glb', '-o', name, '--unlit', ...flags], { cwd });
    return (await openAtlas(join(cwd, name))).texelsOf('arch');
  };
  const [hard, soft] = [await bake('hard.json'), await bake('soft.json', '--antialias')];
  const coverOf = ({ sx, sy }: Texel): number => {
    const offsets = Array.from({ length: 8 }, (_, i) => (i - 3.5) / 8);
    const met = offsets.flatMap((x) =>
      offsets.filter((y) => rayMeets(ARCH, sx + x, sy + y, { width: 64, height: 32 })),
    );
    return met.length / 64;
  };
  const errorOf = (texels: Texel[]): number =>
    texels.reduce((sum, texel) => sum + Math.abs(texel.rgba[3] / 255 - coverOf(texel)), 0);
  expect(errorOf(soft)).toBeLessThan(errorOf(hard) / 2);
  const shown = soft.filter(({ rgba }) => rgba[3] > 0);
  const colors = new Set(shown.map(({ rgba }) => `${rgba.slice(0, 3).join()},255`));
  expect([...colors].sort()).toEqual(colorsOf(hard));
  const moved = hard.filter(
    ({ sx, sy, rgba, nearness }) =>
      rgba[3] > 0 && Math.abs(texelAt(soft, sx, sy).nearness - nearness) > 0.01,
  );
  expect(moved).toEqual([]);
});
