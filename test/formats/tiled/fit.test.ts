import {
  addLight,
  Pathfinder,
  readScene,
  renderReference,
  type Scene,
  setLighting,
} from 'dimetric/core';
import { expect, test } from 'vitest';
import { DOORWAY, draw, FLAT, studioOf, TREE, WALL } from '../found-art/draw-pack.js';
import { layer, properties, tmx } from './small-maps.js';

const PICTURES = [FLAT, WALL, TREE, DOORWAY].map((thing) => draw(studioOf(32, 16), thing));

/** A corridor of three cells along y, with a wall across it, and a tree and a doorway to one side. */
function open(tiled?: object, { ofMap = '', ofWall = '', more = '' } = {}): Promise<Scene> {
  const tiles = PICTURES.map(
    (_, id) =>
      `<tile id="${id}">${id === 1 ? ofWall : ''}<image source="${id}.png" width="32" height="56"/></tile>`,
  );
  const map = tmx(
    `${ofMap}<tileset firstgid="1" tilewidth="32" tileheight="56">${tiles.join('')}</tileset>` +
      layer('Floor', [
        [1, 0, 0],
        [1, 0, 0],
        [1, 0, 0],
        [1, 0, 0],
      ]) +
      layer('Things', [
        [0, 0, 0],
        [0, 0, 0],
        [0, 0, 3],
        [2, 0, 4],
      ]) +
      more,
    { width: 3, height: 4 },
  );
  const files = {
    read: async () => new TextEncoder().encode(map),
    readImage: async (path: string) => PICTURES[parseInt(path)],
  };
  return readScene('map.tmx', files, { tiled });
}

const isOpen = (scene: Scene) =>
  new Pathfinder(scene).findPath({ x: 0, y: 0 }, { x: 0, y: 3 }) !== null;

test('tall tiles take their shapes, in the levels of the map', async () => {
  const scene = await open({ fit: true, unitZ: 16 });
  expect(scene.tiles.get(2)).toMatchObject({
    size: [1, 0.25, 1.5],
    boxOffset: [0, -0.375, 0],
    solid: true,
  });
  expect([1, 3].map((gid) => scene.tiles.get(gid)!.size)).toEqual([null, null]);
  expect(scene.tiles.get(4)!.parts).toHaveLength(3);
  expect([isOpen(scene), isOpen(await open())]).toEqual([false, true]);
});

test('a wall stops a torch', async () => {
  const isLitBehindWall = async (ofMap: string) => {
    const scene = await open({}, { ofMap });
    setLighting(scene, { ambient: '#000000' });
    addLight(scene, { position: [0.5, 4.5, 1], radius: 12, shadows: true });
    const view = { ...scene.projection.toScreen([0.5, 0.5]), width: 1, height: 1 };
    return renderReference(scene, { view }).data[0] > 0;
  };
  expect(await isLitBehindWall('')).toBe(true);
  expect(await isLitBehindWall(properties({ fit: true }))).toBe(false);
});

test('what the map states is kept', async () => {
  const stated = await open({ fit: true }, { ofWall: properties({ boxHeight: 1 }) });
  expect(stated.tiles.get(2)).toMatchObject({ size: [1, 1, 1], solid: null });
  const more = layer('Collision', [[0, 0, 1]], { visible: 0 });
  const withCollisions = await open({ fit: true }, { more });
  expect([withCollisions.tiles.get(2)!.size, isOpen(withCollisions)]).toEqual([[1, 0.25, 3], true]);
});
