import { join } from 'node:path';
import type { GLTF } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { bakeModels, type BakeOptions } from '../../../src/tools/bake/bake-models.js';
import { tempFolder } from '../../support/folders.js';
import { CUBE, modelOf, skinnedCube } from './models.js';

const usual = {
  tileWidth: 64,
  tileHeight: 32,
  scale: 1,
  unlit: false,
  turns: 1,
  fps: 4,
  onProgress() {},
};

function bake(
  files: Parameters<typeof tempFolder>[0],
  names: string[],
  options?: Partial<BakeOptions>,
) {
  const folder = tempFolder(files);
  return bakeModels(
    names.map((name) => join(folder, name)),
    { ...usual, ...options },
  );
}

async function bakeEdited(
  edit: (json: Required<GLTF.IGLTF>) => unknown,
  options?: Partial<BakeOptions>,
) {
  const { json, resources } = await skinnedCube().gltf();
  edit(json as Required<GLTF.IGLTF>);
  return bake({ ...resources, 'a.gltf': json }, ['a.gltf'], options);
}

const glb = await modelOf([CUBE]).glb();

test.each([
  ['is not a glTF model', ''],
  ['is not a glTF model', 'v 0 0 0\n'],
  ['is a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\n'],
  ['the file is cut short', glb.subarray(0, -8)],
  ['the file is cut short', glb.subarray(0, 6)],
  ['not valid JSON', '{ "asset": '],
  ['asset: expected the "version" of glTF 2', '{ "asset": { "version": "1.0" } }'],
])('a file that is no model: %s', async (message, content) => {
  await expect(bake({ 'a.glb': content }, ['a.glb'])).rejects.toThrow(`a.glb: ${message}`);
});

test.each<[string | RegExp, Parameters<typeof bakeEdited>[0]]>([
  [
    /a\.gltf: buffers\[0\]: uri: .*lost\.bin: cannot be read/,
    (json) => (json.buffers[0].uri = 'lost.bin'),
  ],
  [
    /a\.gltf: images\[0\]: uri: .*only local files/,
    (json) => (json.images = [{ uri: 'https://example.invalid/a.png' }]),
  ],
  ['a.gltf: buffers[0]: is cut short', (json) => json.buffers[0].byteLength++],
  [
    'a.gltf: accessors[1]: runs past the end of bufferViews[',
    (json) => (json.accessors[1].count = 9999),
  ],
  ['a.gltf: nodes[0]: mesh: there is no meshes[7]', (json) => (json.nodes[0].mesh = 7)],
  [
    'a.gltf: nodes[0]: is its own ancestor',
    (json) => ((json.nodes[0].children = [1]), (json.nodes[1].children = [0])),
  ],
  ['a.gltf: has no mesh', (json) => (json.scenes[0].nodes = [1])],
  [
    'a.gltf: animations[1]: two clips are named "lift"',
    (json) => json.animations.push(json.animations[0]),
  ],
  [
    'a.gltf: extensionsRequired: EXT_unheard_of is not supported',
    (json) => (json.extensionsRequired = json.extensionsUsed = ['EXT_unheard_of']),
  ],
])('a damaged model: %s', async (message, edit) => {
  await expect(bakeEdited(edit)).rejects.toThrow(message);
});

test('damaged Draco data is named', async () => {
  const bytes = Buffer.from(await modelOf([CUBE]).glb('draco'));
  bytes.fill(255, bytes.indexOf('DRACO') + 5);
  await expect(bake({ 'a.glb': bytes }, ['a.glb'])).rejects.toThrow('a.glb: cannot be loaded: ');
});

test.each<[Partial<BakeOptions>, string | RegExp]>([
  [{ scale: 100 }, /a\.gltf: would be 640\d×712\d pixels/],
  [{ fps: 1e6 }, 'a.gltf: animations[0]: the model needs over 20000 frames'],
  [{ clip: ['lfit'] }, 'no model has a clip named "lfit"; they have lift'],
])('%o is refused', async (options, message) => {
  await expect(bakeEdited(() => {}, options)).rejects.toThrow(message);
});

test('two models of one name are refused', async () => {
  const files = { 'old/a.glb': glb, 'new/a.glb': glb };
  await expect(bake(files, Object.keys(files))).rejects.toThrow(
    /new.a\.glb: the name "a" is already taken, by .*old.a\.glb/,
  );
});

test('it reports each frame, and warns of an extension that it ignores', async () => {
  const progress: number[] = [];
  const onProgress = (done: number, total: number) => progress.push(done / total);
  const { models } = await bakeEdited((json) => (json.extensionsUsed = ['EXT_unheard_of']), {
    onProgress,
  });
  expect([progress, models[0].warnings]).toEqual([
    [1 / 3, 2 / 3, 1],
    ['EXT_unheard_of is ignored'],
  ]);
});
