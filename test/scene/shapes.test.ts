import {
  applyPatch,
  groundHeight,
  Journal,
  parseScene,
  Pathfinder,
  pick,
  readScene,
} from 'dimetric/core';
import { renderReference, type Scene, serializeScene, type Turn } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { giveShapes, roomOf, sceneWithArt, SHAPES } from './shaped-room.js';

const TURNS: Turn[] = [0, 1, 2, 3];
const MIDDLE = [0.5, 0.5, 0] as const;

function pictureOf(scene: Scene, turn: Turn): string {
  const { x, y } = scene.projection.toScreen([2.5, 2.5], undefined, turn);
  const view = { x: x - 90, y: y - 70, width: 180, height: 120 };
  return Buffer.from(renderReference(scene, { view, turn }).data).toString('base64');
}

function shaped(): Scene {
  const scene = sceneWithArt();
  giveShapes(scene);
  return scene;
}

describe.each(['entities', 'tiles'] as const)('%s that leave their shapes to their art', (way) => {
  const stated = roomOf('stated');

  test.each(TURNS)('are drawn, lit and shadowed as if they stated them, at turn %i', (turn) => {
    const scene = roomOf(way);
    const without = pictureOf(scene, turn);
    giveShapes(scene);
    expect(pictureOf(scene, turn) === pictureOf(stated, turn)).toBe(true);
    expect(without === pictureOf(stated, turn)).toBe(false);
  });

  test('stop paths that were planned before the shapes came, and carry walkers', () => {
    const scene = roomOf(way);
    const paths = new Pathfinder(scene);
    expect(paths.findPath({ x: -1, y: 2 }, { x: 1, y: 2 })!.cost).toBe(2);
    giveShapes(scene);
    expect(paths.findPath({ x: -1, y: 2 }, { x: 1, y: 2 })!.cost).toBeGreaterThan(2);
    expect(groundHeight(scene, [2.5, 4.75])).toBe(1.125);
    scene.art.setShape('wall', null);
    expect(paths.findPath({ x: -1, y: 2 }, { x: 1, y: 2 })!.cost).toBe(2);
  });

  test('are picked on their faces', () => {
    const scene = roomOf(way);
    giveShapes(scene);
    const { point, face } = pick(scene, scene.projection.toScreen([2.5, 0.25, 2.75]))!;
    expect([face, point.y]).toEqual(['+y', expect.closeTo(0.25, 3)]);
  });

  test('save nothing that their art says', () => {
    const scene = roomOf(way);
    const before = serializeScene(scene);
    giveShapes(scene);
    const saved = JSON.parse(JSON.stringify(serializeScene(scene)));
    expect(saved).toEqual({ ...before, shapes: SHAPES });
    expect(pictureOf(parseScene(saved), 1) === pictureOf(stated, 1)).toBe(true);
  });
});

test('what an entity says itself wins, and is saved', () => {
  const scene = shaped();
  const wall = scene.add({ id: 'wall', image: 'wall', position: MIDDLE });
  expect([wall.solid, wall.walkable, wall.size]).toEqual([true, false, [1, 0.25, 3]]);
  wall.set({ solid: false, size: [2, 2, 1] });
  const reopened = parseScene(serializeScene(scene)).get('wall')!;
  expect(reopened.solid).toBe(false);
  expect(reopened.getBox()).toEqual({ x0: -0.5, y0: -0.5, z0: 0, x1: 1.5, y1: 1.5, z1: 1 });
  wall.set({ solid: undefined, size: undefined });
  expect([wall.solid, wall.getBox().y1]).toEqual([true, 0.25]);
});

test('what a tile says itself wins', () => {
  const { tiles } = shaped();
  const id = tiles.add({ image: 'doorway', solid: false });
  expect(tiles.get(id)).toMatchObject({ solid: false, size: [1, 0.25, 3], anchored: true });
  tiles.set(id, { size: [1, 1, 1], offset: [0, 2] });
  expect(tiles.get(id)).toMatchObject({ parts: null, boxOffset: [0, 0], anchored: false });
});

test('a new image brings its shape, by each way of setting it', () => {
  const scene = shaped();
  scene.art.setShape('wall0', SHAPES.wall);
  const thing = scene.add({ image: 'figure0', position: MIDDLE });
  thing.image = 'wall0';
  expect([thing.solid, thing.getBox().y0]).toEqual([true, 0]);
  thing.set({ image: 'ramp', direction: 1 });
  expect([thing.solid, groundHeight(scene, [0.75, 0.5])]).toEqual([false, 1.125]);
  scene.remove(thing);
  thing.image = 'figure';
  expect([thing.ramp, thing.getBox().y0]).toEqual([null, 0.25]);
  const [, second] = scene.addMany({ image: 'wall' }, [0.5, 4.5], [0.5, 0.5]);
  expect(second.getBox()).toEqual({ x0: 4, y0: 0, z0: 0, x1: 5, y1: 0.25, z1: 3 });
});

test('a shape is scaled and mirrored with its art', () => {
  const scene = shaped();
  const wall = scene.add({ image: 'wall', flipX: true, scale: [2, 0.5] });
  expect(wall.getBox()).toEqual({ x0: -1, y0: -1, z0: 0, x1: -0.5, y1: 1, z1: 1.5 });
});

test.each(TURNS)('at turn %i, art that is flipped or has one view keeps to its box', (turn) => {
  // The middle of the top of a wall along the cell's −x edge, or along its −y edge.
  const cases = [
    ['wall', true, [0.125, 0.5, 3]],
    ['wall0', false, [0.5, 0.125, 3]],
  ] as const;
  for (const [image, flipX, top] of cases) {
    for (const isTile of [false, true]) {
      const scene = shaped();
      scene.art.setShape('wall0', SHAPES.wall);
      if (isTile) scene.addTileLayer({ band: 'actor' }).setTile(0, 0, image, { flipX });
      else scene.add({ image, flipX, position: MIDDLE });
      const hit = pick(scene, scene.projection.toScreen(top, undefined, turn), { turn });
      expect([hit?.face, hit?.point.z], `${image} ${isTile}`).toEqual(['top', 3]);
      expect(scene.bounds(turn)!.width).toBeLessThanOrEqual(22);
    }
  }
});

test('a bad shape names its place, and changes nothing', () => {
  const json = { version: 1, shapes: { wall: { size: [1, -1] } } };
  expect(() => parseScene(json)).toThrow(/shapes\["wall"\]\.size\[1\]/);
  const { art } = shaped();
  expect(() => art.setShape('wall', { soild: true } as object)).toThrow(/solid/);
  expect(art.getShape('wall')).toEqual(SHAPES.wall);
});

describe('with an atlas', () => {
  const projection = { tileWidth: 128, tileHeight: 74, unitZ: 37 };
  const atlasOf = (shapes: object) => ({
    frames: { wall: { frame: { x: 0, y: 0, w: 1, h: 1 } } },
    meta: { image: 'pack.png', projection, antialias: true, shapes },
  });
  const entities = [{ id: 'wall', image: 'wall', position: MIDDLE }];
  function open(keys: object, file = 'level.json', shapes: object = { wall: SHAPES.wall }) {
    const reads: string[] = [];
    const files = {
      'level.json': { version: 1, atlases: ['art/pack.json'], entities, ...keys },
      'art/pack.json': atlasOf(shapes),
    };
    const scene = readScene(file, {
      read: async (path) =>
        new TextEncoder().encode(JSON.stringify(files[reads[reads.push(path) - 1]])),
      readImage: async () => ({ width: 1, height: 1, data: new Uint8Array(4) }),
    });
    return Object.assign(scene, { reads });
  }

  test('a scene takes its antialias with its projection, unless it states either', async () => {
    const scenes = await Promise.all(
      [{}, { antialias: false }, { projection }].map((keys) => open(keys)),
    );
    expect(scenes.map(({ antialias }) => antialias)).toEqual([true, false, false]);
  });

  test('a scene that states no projection takes its own, and reads it once', async () => {
    const opening = open({});
    const scene = await opening;
    expect(scene.projection).toMatchObject(projection);
    expect(opening.reads).toEqual(['level.json', 'art/pack.json']);
    expect([scene.get('wall')!.getBox().z1, scene.warnings]).toEqual([3, []]);
    expect(serializeScene(scene).shapes).toBeUndefined();
    expect(serializeScene(scene, { embedImages: true }).shapes).toEqual({ wall: SHAPES.wall });
  });

  test('it opens by itself', async () => {
    const scene = await open({}, 'art/pack.json');
    expect(scene.projection).toMatchObject(projection);
    expect(scene.add({ image: 'wall' }).solid).toBe(true);
  });

  test('in another projection its shapes fill the same pixels', async () => {
    const taller = await open({ projection: { ...projection, unitZ: 74 } });
    expect([taller.get('wall')!.getBox().z1, taller.warnings]).toEqual([1.5, []]);
    const { warnings } = await open({ projection: { tileWidth: 64 } });
    expect(warnings).toEqual([
      'atlas "art/pack.json" is drawn for 128×74 tiles, but the projection\'s are 64×32',
    ]);
  });

  test("the scene's own shape comes first, and undo and patches bring back the atlas's", async () => {
    const own = await open({ shapes: { wall: { size: [1, 1, 1] } } });
    expect(own.get('wall')!.solid).toBe(false);
    const [scene, other] = [await open({}), await open({})];
    const journal = new Journal(scene);
    const heights = () => [scene, other].map((one) => one.get('wall')!.getBox().z1);
    scene.art.setShape('wall', { size: [1, 1, 5] });
    applyPatch(other, journal.commit()!);
    expect(heights()).toEqual([5, 5]);
    applyPatch(other, journal.undo()!);
    expect(heights()).toEqual([3, 3]);
  });

  test('a bad shape names the atlas', async () => {
    await expect(open({}, 'level.json', { wall: { ramp: 'up' } })).rejects.toThrow(
      /art\/pack\.json.*shapes\["wall"\]\.ramp/,
    );
  });
});
