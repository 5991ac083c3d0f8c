// Expected values follow from the glTF specification and its extensions.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Material, Primitive } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, KHRMaterialsTransmission } from '@gltf-transform/extensions';
import { encodePng, pixelAt } from 'dimetric/testing';
import { beforeAll, expect, test } from 'vitest';
import { type Baked, bakeModels } from '../../../src/tools/bake/bake-models.js';
import { type Block, CUBE, Model, modelOf, skinnedCube } from './models.js';

const WHITE = [255, 255, 255, 255];
const BLACK = [0, 0, 0, 255];
const pane = (z: number): Block => [-1, 0, z, 1, 2, z];

const halves = (left: number[], right: number[]) => [left, left, right, right];

function glass(model: Model, material: Material) {
  const clear = model.document.createExtension(KHRMaterialsTransmission).createTransmission();
  model.add(pane(0), material.setMetallicFactor(0).setExtension(clear.extensionName, clear));
  return clear.setTransmissionFactor(1);
}

const MODELS: Record<string, (model: Model) => Model | void> = {
  flipbook(model) {
    const { node } = model.add([-0.3, 0, -0.3, 0.3, 0, 0.3], model.material([1, 0, 0, 1]));
    const keys = Array.from({ length: 13 }, (_, key) => key);
    for (const [name, round] of Object.entries({ exact: Number, rounded: (t) => t.toFixed(3) })) {
      model.slide(name, node, [0, 0, 0], 1);
      const [sampler] = model.document.getRoot().listAnimations().at(-1)!.listSamplers();
      sampler.setInterpolation('STEP');
      sampler.getInput()!.setArray(Float32Array.from(keys, (key) => round(key / 12)));
      sampler.getOutput()!.setArray(Float32Array.from(keys.flatMap((key) => [key, 0, 0])));
    }
  },
  broken(model) {
    glass(model, model.textured([[0, 0, 0, 0], WHITE]).setAlphaMode('MASK'));
  },
  framed(model) {
    const where = model.textured(halves(BLACK, [255, 0, 0, 255])).getBaseColorTexture();
    glass(model, model.material([1, 1, 1, 1])).setTransmissionTexture(where);
  },
  leaded(model) {
    const where = model.textured(halves([0, 0, 255, 255], [0, 255, 0, 255])).getBaseColorTexture();
    const material = model.material([1, 1, 1, 1]).setMetallicRoughnessTexture(where);
    glass(model, material);
    material.setMetallicFactor(1);
  },
  metal(model) {
    const material = model.material([1, 1, 1, 1]);
    glass(model, material);
    material.setMetallicFactor(1);
  },
  // Two cards of one mesh that cross, so that no order of triangles is right.
  crossed(model) {
    const { primitive } = model.add(CUBE, model.material([1, 1, 1, 0.5]));
    const card = (z: number) => [-1, 0, z, 1, 0, -z, 1, 2, -z, -1, 2, z];
    const colors = [0, 0, 0, 0, 2, 2, 2, 2].flatMap((own) => [0, 1, 2].map((i) => +(i === own)));
    primitive
      .setAttribute('NORMAL', null)
      .setAttribute('TEXCOORD_0', null)
      .setAttribute(
        'POSITION',
        model.accessor('VEC3', Float32Array.of(...card(0.2), ...card(-0.2))),
      )
      .setAttribute('COLOR_0', model.accessor('VEC3', Float32Array.from(colors)))
      .setIndices(model.accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7)));
  },
  coplanar(model) {
    model.add(pane(0), model.material([1, 0, 0, 0.5]));
    model.add(pane(0), model.material([1, 0, 0, 0.5]));
  },
  fence(model) {
    // 15 texels to a pixel, so that each pixel's centre is a texel's.
    const bars = Array.from({ length: 960 }, (_, x) => (x % 23 < 7 ? WHITE : [0, 0, 0, 0]));
    const material = model.textured(bars).setAlphaMode('MASK');
    material.getBaseColorTextureInfo()!.setMagFilter(9729).setMinFilter(9987);
    model.add(pane(0), material);
  },
  mirrored(model) {
    const { node, primitive } = model.add([0.5, 0, 0, 1, 1, 0], model.material([1, 1, 1, 1]));
    // Only the face toward +Z.
    primitive.getIndices()!.setArray(primitive.getIndices()!.getArray()!.slice(24, 30));
    const instances = model.document
      .createExtension(EXTMeshGPUInstancing)
      .createInstancedMesh()
      .setAttribute('SCALE', model.accessor('VEC3', Float32Array.of(1, 1, 1, -1, 1, 1)))
      .setAttribute('_COLOR_0', model.accessor('VEC3', Float32Array.of(1, 0, 0, 0, 0, 1)));
    node.setExtension(instances.extensionName, instances);
  },
  wired(model) {
    const material = model.material([1, 0, 0, 1]);
    model.add(CUBE, material);
    model.add([-5, 0, -5, 5, 9, 5], material).primitive.setMode(Primitive.Mode.LINES);
  },
  scenes() {
    const model = modelOf([CUBE]);
    model.document.createScene().addChild(model.scene.listChildren()[0]);
    return model;
  },
  joints() {
    const model = skinnedCube();
    const [primitive] = model.document.getRoot().listMeshes()[0].listPrimitives();
    primitive.setAttribute('JOINTS_1', primitive.getAttribute('JOINTS_0'));
    primitive.setAttribute('WEIGHTS_1', primitive.getAttribute('WEIGHTS_0'));
    return model;
  },
};

/** Buffers 0 and 1, and so a red image that is the third file, beside a blue one in buffer view 2. */
async function twoKindsOfImage(): Promise<string> {
  const model = new Model();
  model.add([-1, 0, 0, 0, 2, 0], model.textured([[255, 0, 0, 255]], 'red.png'));
  model.add([0, 0, 0, 1, 2, 0], model.textured([BLACK], 'blue.png'));
  const { json, resources } = await model.gltf();
  const embed = (bytes: Uint8Array) => `data:;base64,${Buffer.from(bytes).toString('base64')}`;
  const blue = encodePng({ width: 1, height: 1, data: Uint8Array.of(0, 0, 255, 255) });
  const { buffers = [], bufferViews = [], accessors = [], images = [] } = json;
  buffers[0].uri = embed(resources['model.bin']);
  buffers.push({ uri: embed(blue), byteLength: blue.length });
  bufferViews.splice(2, 0, { buffer: 1, byteLength: blue.length });
  for (const accessor of accessors) if (accessor.bufferView! >= 2) accessor.bufferView!++;
  images[0].uri = embed(resources['red.png']);
  images[1] = { bufferView: 2, mimeType: 'image/png' };
  return JSON.stringify(json);
}

let baked: Baked;

beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'dimetric-'));
  const fileOf = (name: string) => join(folder, `${name}.glb`);
  for (const [name, make] of Object.entries(MODELS)) {
    const model = new Model();
    writeFileSync(fileOf(name), await (make(model) ?? model).glb());
  }
  writeFileSync(fileOf('images'), await twoKindsOfImage());
  baked = await bakeModels([...Object.keys(MODELS), 'images'].map(fileOf), {
    tileWidth: 64,
    tileHeight: 32,
    scale: 1,
    unlit: true,
    turns: 1,
    fps: 12,
    clip: ['exact', 'rounded'],
    onProgress() {},
  });
  return () => rmSync(folder, { recursive: true });
});

/** The RGBA where a point of the model, at Z = 0, lands. */
function see(name: string, x: number, y: number): number[] {
  const { pixels, anchor } = baked.sprites.find((sprite) => sprite.name === name)!;
  const column = Math.floor(anchor![0] + 32 * x);
  const row = Math.floor(anchor![1] + 16 * x - 16 * Math.sqrt(6) * y);
  const isInside = column >= 0 && column < pixels.width && row >= 0 && row < pixels.height;
  return isInside ? pixelAt(pixels, column, row) : [0, 0, 0, 0];
}
const halvesOf = (name: string) => [see(name, -0.7, 0.7), see(name, 0.7, 0.7)];
const modelNamed = (name: string) => baked.models.find((model) => model.name === name)!;

test.each(['exact', 'rounded'])('each frame shows its own STEP key, with %s times', (clip) => {
  const keys = Array.from({ length: 12 }, (_, key) => key);
  const shown = keys.map((step) => keys.find((x) => see(`flipbook/${clip}/${step}`, x, 0)[3] > 0));
  expect(shown).toEqual(keys);
});

const GLASS = expect.toBeOneOf([76, 77]);

test.each([
  ['broken', 'a cutoff takes only the base colour into account', [0, GLASS]],
  ['framed', "the texture's red scales transmission", [255, GLASS]],
  ['leaded', "the texture's blue says what is metal", [255, GLASS]],
  ['metal', 'metal transmits nothing', [255, 255]],
  ['coplanar', 'layers at one depth both count', [191, 191]],
])('%s: %s', (name, _, alphas) => {
  expect(halvesOf(name).map((rgba) => rgba[3])).toEqual(alphas);
});

test('the nearer of two blended surfaces is on top at each pixel', () => {
  expect([see('crossed', -0.5, 1), see('crossed', 0.5, 1)]).toEqual([
    [170, 0, 85, 191],
    [85, 0, 170, 191],
  ]);
});

test('thin bars of a large texture keep their share of the pixels', () => {
  const row = Array.from({ length: 64 }, (_, x) => see('fence', (x + 0.5) / 32 - 1, 1));
  const share = row.filter((rgba) => rgba[3] > 0).length / row.length;
  expect(Math.abs(share - 7 / 23)).toBeLessThan(0.05);
});

test('a mirrored instance shows its front, and each has its colour', () => {
  expect(halvesOf('mirrored')).toEqual([
    [0, 0, 255, 255],
    [255, 0, 0, 255],
  ]);
});

test('an image by URI and one in a buffer view stay apart', () => {
  expect(halvesOf('images')).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ]);
});

test.each([
  ['wired', 'points and lines are left out'],
  ['scenes', 'only scenes[0] of its 2 scenes is baked'],
  ['joints', 'only the first 4 joints of a vertex move it'],
])('%s: what is left out is warned of, and adds nothing to the size', (name, warning) => {
  const { size, warnings } = modelNamed(name);
  expect([size, warnings]).toEqual([[1, 1, 1], [expect.stringContaining(warning)]]);
});
