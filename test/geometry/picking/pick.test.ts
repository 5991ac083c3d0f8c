import { pick, pickAll, pickRect, Scene } from 'dimetric/core';
import { describe, expect, test } from 'vitest';

function flatScene(options = {}) {
  const scene = new Scene(options);
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 5, maxY: 5 }, { height: 0 });
  return scene;
}

function paint(scene, name, width, height, alphaAt = (_x, _y) => 255) {
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let i = 0; i < width * height; i++) data[i * 4 + 3] = alphaAt(i % width, (i / width) | 0);
  scene.art.setImage(name, { width, height, data });
  return name;
}

const diamond = (x, y) => (Math.abs(x - 31.5) / 32 + Math.abs(y - 15.5) / 16 <= 1 ? 255 : 0);
const at = (x, y) => ({ x, y });
// Matchers would otherwise walk the whole scene behind an entity or a layer.
const brief = (hit) => ({ ...hit, entity: hit.entity?.id, layer: hit.layer?.name });
const names = (hits) => hits.map((hit) => hit.entity?.id ?? `${hit.cell.x},${hit.cell.y}`);

describe('terrain', () => {
  test('a raised cell is hit on its top and on both cliffs', () => {
    const scene = flatScene();
    scene.terrain.set(2, 2, { height: 3, data: { ore: 7 } });
    expect(pick(scene, at(0, 32))).toEqual({
      kind: 'terrain',
      entity: null,
      line: null,
      text: null,
      layer: null,
      cell: at(2, 2),
      paintedCell: at(2, 2),
      tile: null,
      face: 'top',
      point: { x: 2.5, y: 2.5, z: 3 },
      withinCell: at(0.5, 0.5),
      data: { ore: 7 },
    });
    expect(pick(scene, at(16, 64))).toMatchObject({
      cell: at(2, 2),
      face: '+x',
      point: { x: 3, y: 2.5, z: 1.5 },
      withinCell: at(1, 0.5),
    });
    expect(pick(scene, at(-16, 64))).toMatchObject({
      cell: at(2, 2),
      face: '+y',
      point: { x: 2.5, y: 3, z: 1.5 },
    });
  });

  test('holes and the void give null, and negative cells are floored', () => {
    const scene = flatScene();
    scene.terrain.remove(1, 1);
    expect(pick(scene, at(0, 48))).toBeNull();
    expect(pick(scene, at(-20, 2))).toBeNull();
    scene.terrain.fill({ minX: -1, minY: -1, maxX: 0, maxY: 0 }, { height: 0 });
    expect(pick(scene, at(-20, 2))?.cell).toEqual(at(-1, 0));
    expect(pick(scene, at(20, 2))?.cell).toEqual(at(0, -1));
    expect(pick(scene, at(0, 0))?.cell).toEqual(at(0, 0));
  });

  test('a ramp gives the point on its slope', () => {
    const scene = flatScene();
    scene.terrain.set(2, 2, { height: 1, ramp: '-x' });
    const point = { x: 2.25, y: 2.5, z: 1.75 };
    expect(pick(scene, scene.projection.toScreen(point))).toMatchObject({ face: 'top', point });
  });

  test('a height that is no binary fraction comes back as it was given', () => {
    const scene = flatScene();
    scene.terrain.set(2, 2, { height: 0.3 });
    expect(pick(scene, at(0, 76))?.point.z).toBe(0.3);
  });

  test('a staggered map gives columns and rows', () => {
    const scene = new Scene({ projection: { stagger: { axis: 'y', index: 'odd' } } });
    scene.terrain.fill({ minX: -1, minY: 0, maxX: 2, maxY: 3 }, { height: 0 });
    const cells = [at(0, 16), at(28, 30), at(-28, 30)].map((point) => pick(scene, point)?.cell);
    expect(cells).toEqual([at(0, 0), at(0, 1), at(-1, 1)]);
  });
});

describe('entities', () => {
  test('the cell is the one of the footprint nearest to the point', () => {
    const scene = flatScene();
    scene.add({ id: 'wall', position: [2, 1.5, 0], size: [4, 1, 4], data: 'brick' });
    const point = { x: 2.5, y: 2, z: 1 };
    expect(brief(pick(scene, scene.projection.toScreen(point)))).toMatchObject({
      kind: 'entity',
      entity: 'wall',
      cell: at(2, 1),
      face: '+y',
      point,
      data: 'brick',
    });
  });

  test('a transparent texel gives what lies behind it, and a shadow steals no click', () => {
    const scene = flatScene();
    const alphas = [0, 127, 128, 255];
    const image = paint(scene, 'bars', 32, 40, (x) => alphas[x >> 3]);
    scene.add({ id: 'sprite', position: [2.5, 2.5, 0], image });
    const row = (options) => names([-12, -4, 4, 12].map((x) => pick(scene, at(x, 48), options)));
    expect(row({})).toEqual(['1,1', '1,1', 'sprite', 'sprite']);
    expect(row({ alphaThreshold: 0 })).toEqual(['1,1', 'sprite', 'sprite', 'sprite']);
    expect(row({ alphaThreshold: 1 })).toEqual(['1,1', '1,1', '1,1', 'sprite']);
    scene.get('sprite').opacity = 0.5;
    expect(row({})).toEqual(['1,1', '1,1', '1,1', 'sprite']);
  });

  test('art is hit far from its feet, and after a long move', () => {
    const scene = flatScene();
    const tree = scene.add({ image: paint(scene, 'tree', 300, 600) });
    tree.moveTo(4000.5, 4000.5);
    expect(pick(scene, at(-149.5, 128016 - 599.5))).toMatchObject({ cell: at(4000, 4000) });
    expect(pick(scene, at(-150.5, 128016 - 599.5))).toBeNull();
  });

  test('of two things in one place, the tie rule names the one that is hit', () => {
    const scene = flatScene();
    const [first] = ['first', 'second'].map((id) => scene.add({ id, position: [2.5, 2.5, 0] }));
    expect(names(pickAll(scene, at(1, 70)))).toEqual(['second', 'first', '2,2']);
    first.zBias = 1;
    expect(names(pickAll(scene, at(1, 70)))).toEqual(['first', 'second', '2,2']);
  });

  test('a painter mode is followed, also where it is wrong', () => {
    const scene = new Scene();
    scene.add({ id: 'crate', position: [1, 1, 0], size: [2, 2, 2] });
    scene.add({ id: 'unit', position: [0.25, 0.25, 2], size: [0.5, 0.5, 1] });
    const modes = ['zbuffer', 'topological', 'tuple', 'frontmost'];
    const hits = modes.map((mode) => pick(scene, at(0.5, -24.5), { mode }));
    expect(names(hits)).toEqual(['unit', 'unit', 'crate', 'crate']);
  });
});

describe('what is shown', () => {
  function wallAndHero() {
    const scene = flatScene();
    const hero = scene.add({ id: 'hero', position: [1.5, 1.5, 0], size: [0.5, 0.5, 2] });
    const wall = scene.add({ id: 'wall', position: [2.5, 2.5, 0], size: [1, 1, 6] });
    return { scene, hero, wall, seen: (options) => names([pick(scene, at(1, 30), options)])[0] };
  }

  test.each([
    ['hidden', ({ wall }) => (wall.visible = false)],
    ['unpickable', ({ wall }) => (wall.pickable = false)],
    ['cut away', ({ scene }) => (scene.cutaway = { z: 1.5 })],
    ['faded', ({ scene, hero }) => (scene.fade = { entity: hero })],
    ['under something on top', ({ hero }) => (hero.onTop = true)],
  ])('a wall that is %s is not hit', (_, change) => {
    const setup = wallAndHero();
    expect(setup.seen()).toBe('wall');
    change(setup);
    expect(setup.seen()).toBe('hero');
  });

  test('filters pass through what they leave out', () => {
    const { scene, hero, wall, seen } = wallAndHero();
    expect(seen({ ignore: wall })).toBe('hero');
    expect(seen({ ignore: [wall, hero] })).toBe('0,0');
    expect(seen({ only: 'terrain' })).toBe('0,0');
    expect(seen({ filter: (hit) => pick(scene, at(0, 0)) && hit.entity !== wall })).toBe('hero');
    expect(names(pickAll(scene, at(1, 30), { only: 'entities' }))).toEqual(['wall', 'hero']);
    hero.walkable = true;
    expect(seen({ only: 'floors' })).toBe('hero');
    hero.parent = wall;
    expect(seen({ ignore: wall })).toBe('0,0');
  });

  test('opaque ground hides what is under it', () => {
    const scene = flatScene();
    scene.add({ id: 'pipe', position: [2.5, 2.5, -2] });
    expect(names(pickAll(scene, at(1, 100)))).toEqual(['3,3', 'pipe']);
  });

  test('a cover layer comes first', () => {
    const { scene } = wallAndHero();
    const roof = scene.addTileLayer({ name: 'roof', band: 'cover' });
    const tile = scene.tiles.add({ image: paint(scene, 'roof', 64, 32, diamond), data: 'slate' });
    roof.setTile(0, 0, tile);
    expect(brief(pick(scene, at(1, 30)))).toMatchObject({
      kind: 'tile',
      layer: 'roof',
      tile,
      data: 'slate',
    });
    expect(pick(scene, at(1, 30), { only: 'terrain' })?.kind).toBe('terrain');
    roof.visible = false;
    expect(pick(scene, at(1, 30))?.entity?.id).toBe('wall');
  });

  test('an elevated tile gives the cell it stands on and the cell it is painted on', () => {
    const scene = flatScene();
    const deck = scene.addTileLayer({ name: 'deck', elevation: 4, tileHeight: 0, walkable: true });
    deck.setTile(1, 0, paint(scene, 'plank', 64, 32, diamond));
    expect(brief(pick(scene, at(32, 32), { only: 'terrain' }))).toMatchObject({
      layer: 'deck',
      paintedCell: at(1, 0),
      cell: at(3, 2),
      point: { x: 3.5, y: 2.5, z: 4 },
    });
  });
});

describe('a rectangle', () => {
  test('holds what has a pixel inside it, whichever way it was dragged', () => {
    const scene = flatScene();
    const inside = pickRect(scene, { x: -10, y: 26, width: 20, height: 12 });
    expect(names(inside).sort()).toEqual(['0,0', '0,1', '1,0', '1,1']);
    expect(pickRect(scene, { x: 10, y: 38, width: -20, height: -12 })).toEqual(inside);
    expect(names(pickRect(scene, { x: -4, y: 44, width: 8, height: 8 }))).toEqual(['1,1']);
  });

  test('tests the art, and can ask for whole things', () => {
    const scene = flatScene();
    const image = paint(scene, 'ring', 32, 32, (x, y) => (x % 31 && y % 31 ? 0 : 255));
    scene.add({ id: 'ring', position: [2.5, 2.5, 0], image });
    const found = (x, y, width, height, enclosed = false) =>
      names(pickRect(scene, { x, y, width, height }, { only: 'entities', enclosed }));
    expect(found(-15, 49, 30, 30)).toEqual([]);
    expect(found(-15, 49, 31, 30)).toEqual(['ring']);
    expect(found(-15, 40, 50, 50, true)).toEqual([]);
    expect(found(-16, 48, 32, 32, true)).toEqual(['ring']);
  });
});

test('bad input is refused by name', () => {
  const scene = flatScene();
  expect(() => pick(scene, at(NaN, 0))).toThrow(/^point\.x: expected a number/);
  expect(() => pick(scene, at(0, 0), { alphaThreshold: 128 })).toThrow(/^alphaThreshold/);
  expect(() => pick(scene, at(0, 0), { only: 'tiles' })).toThrow(/^only: expected one of/);
  expect(() => pickRect(scene, { x: 0, y: 0, width: 4 })).toThrow(/^height/);
});
