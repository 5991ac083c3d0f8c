import { Motion, Pathfinder, pick, Scene, type Path } from 'dimetric/core';
import { loadScene } from 'dimetric/testing';
import { describe, expect, test } from 'vitest';
import { describeWithMaps, sharedMap } from '../support/shared-maps.js';
import { board, bridge, flat, run, village } from './scenes.js';

const at = (x: number, y: number, z?: number) => ({ x, y, z });
const cellsOf = (path: Path | null) => path?.cells.map(({ x, y, z }) => [x, y, z]);
const levelsOf = (path: Path | null) => path?.cells.map(({ z }) => z);

describe('steps', () => {
  test('cost 1, or √2 diagonally, plus 1.5 a level', () => {
    const paths = new Pathfinder(board(['001', '000']));
    expect(paths.findPath(at(0, 0), at(0, 0))).toEqual({ cells: [at(0, 0, 0)], cost: 0 });
    expect(paths.findPath(at(0.9, 0.9), at(1.2, 1.7))?.cost).toBe(Math.SQRT2);
    expect(paths.findPath(at(0, 0), at(2, 0))).toEqual({
      cells: [at(0, 0, 0), at(1, 0, 0), at(2, 0, 1)],
      cost: 3.5,
    });
  });

  test('the classic tactics rules give a diamond, which a hill dents', () => {
    const rules = { neighbors: 4, maxClimb: 1, climbCost: 1 } as const;
    expect(new Pathfinder(board(flat(9)), rules).range(at(4, 4), 3)).toHaveLength(25);
    expect(new Pathfinder(board(['0113']), rules).range(at(0, 0), 9)).toEqual([
      { x: 0, y: 0, z: 0, cost: 0 },
      { x: 1, y: 0, z: 1, cost: 2 },
      { x: 2, y: 0, z: 1, cost: 3 },
    ]);
  });

  test('case 29: no path slips between two cells that touch at a corner', () => {
    for (const rows of [
      ['0#', '#0'],
      ['0 ', ' 0'],
      ['05', '50'],
    ]) {
      expect(new Pathfinder(board(rows)).findPath(at(0, 0), at(1, 1))).toBeNull();
    }
    const posts = board(
      flat(2),
      { position: [1.5, 0.5], size: [0.2, 0.2], solid: true },
      { position: [0.5, 1.5], size: [0.2, 0.2], solid: true },
    );
    expect(new Pathfinder(posts).findPath(at(0, 0), at(1, 1))).toBeNull();
    expect(new Pathfinder(board(['0#', '00'])).findPath(at(0, 0), at(1, 1))?.cost).toBe(2);
  });

  test('a query can drop further than it climbs', () => {
    const paths = new Pathfinder(board(['30']));
    expect(paths.findPath(at(0, 0), at(1, 0))).toBeNull();
    expect(paths.findPath(at(0, 0), at(1, 0), { maxDrop: 3 })?.cost).toBe(5.5);
    expect(paths.findPath(at(1, 0), at(0, 0), { maxDrop: 3 })).toBeNull();
    expect(paths.findPath(at(0, 0), at(1, 0), { maxClimb: 3, maxCost: 5 })).toBeNull();
  });

  test.each([
    ['+x', ['0002'], [2, 0.5], [2, 1]],
    ['-x', ['2000'], [2, 0.5], [2, 1]],
    ['+y', ['0', '0', '0', '2'], [0.5, 2], [1, 2]],
    ['-y', ['2', '0', '0', '0'], [0.5, 2], [1, 2]],
  ] as const)('a ramp toward %s joins levels with no climbing', (ramp, rows, position, size) => {
    const scene = board([...rows], { position, size: [...size, 2], ramp });
    const ends = [at(0, 0), at(rows[0].length - 1, rows.length - 1)];
    const [low, high] = ramp[0] === '+' ? ends : ends.reverse();
    const path = new Pathfinder(scene, { maxClimb: 0 }).findPath(low, high);
    expect(levelsOf(path)).toEqual([0, 0.5, 1.5, 2]);
    expect(path?.cost).toBe(6);
  });
});

describe('floors', () => {
  test('case 28: one unit crosses on the deck while another passes under it', async () => {
    const unit = { size: [0.5, 0.5, 2], solid: true } as const;
    const scene = bridge(
      { ...unit, id: 'over', position: [1.5, 2.5, 3] },
      { ...unit, id: 'under', position: [3.5, 0.5, 0] },
    );
    const [over, under] = [scene.get('over')!, scene.get('under')!];
    const paths = new Pathfinder(scene);
    const across = paths.findPath(over, at(5, 2))!;
    const along = paths.findPath(under, at(3, 4))!;
    expect(cellsOf(across)).toEqual([1, 2, 3, 4, 5].map((x) => [x, 2, 3]));
    expect(cellsOf(along)).toEqual([0, 1, 2, 3, 4].map((y) => [3, y, 0]));
    expect(paths.findPath(under, at(3, 2, 3))).toBeNull();

    const motion = new Motion(scene);
    const walks = [motion.addMover(over).follow(across), motion.addMover(under).follow(along)];
    let nearest = Infinity;
    run(motion, 2, () => {
      expect([over.z, under.z]).toEqual([3, 0]);
      nearest = Math.min(nearest, Math.hypot(over.x - under.x, over.y - under.y));
    });
    expect(nearest).toBeLessThan(0.01);
    expect(await Promise.all(walks)).toEqual(['arrived', 'arrived']);
  });

  test('no level means the lowest floor, and a level the nearest', () => {
    const paths = new Pathfinder(bridge());
    const levels = [undefined, 1.4, 1.6, 99].map((z) => paths.range(at(3, 2, z), 0)[0].z);
    expect(levels).toEqual([0, 0, 3, 3]);
  });

  test('a unit needs headroom, which an entity at the start gives by its box', () => {
    const scene = bridge({ id: 'giant', position: [3.5, 0.5], size: [0.5, 0.5, 2.6] });
    const paths = new Pathfinder(scene);
    expect(paths.findPath(at(3, 0), at(3, 4), { height: 2.5 })?.cost).toBe(4);
    expect(paths.findPath(scene.get('giant')!, at(3, 4))).toBeNull();
  });

  test('a taken floor is no goal, and is not swapped for the one above', () => {
    const paths = new Pathfinder(bridge({ position: [3.5, 2.5], solid: true }), { maxClimb: 3 });
    expect(paths.findPath(at(3, 0), at(3, 2))).toBeNull();
    expect(paths.findPath(at(3, 0), at(3, 2, 3))).not.toBeNull();
  });

  test('a plank at the level of blocked water can be crossed', () => {
    const scene = board(['0#0'], { position: [1.5, 0.5], size: [1.2, 1, 0], walkable: true });
    expect(new Pathfinder(scene).findPath(at(0, 0), at(2, 0))?.cost).toBe(2);
  });

  test('a deck that overhangs its banks a little leaves them open', () => {
    const scene = board(['0 0'], { position: [1.5, 0.5], size: [1.4, 1, 0.25], walkable: true });
    expect(levelsOf(new Pathfinder(scene).findPath(at(0, 0), at(2, 0)))).toEqual([0, 0.25, 0]);
  });

  test('a hit is a goal on the floor that was clicked', () => {
    const scene = bridge();
    const hit = pick(scene, scene.projection.toScreen({ x: 3.5, y: 2.5, z: 3 }))!;
    const paths = new Pathfinder(scene);
    expect(cellsOf(paths.findPath(at(1, 2), hit))?.at(-1)).toEqual([3, 2, 3]);
    expect(paths.range(at(1, 2), 2).pathTo(hit)?.cost).toBe(2);
    expect(paths.range(at(3, 1), 2).pathTo(hit)).toBeNull();
  });

  test('in the village, the way to the bedroom is through the door and up the stairs', () => {
    const scene = village();
    const path = new Pathfinder(scene).findPath(scene.get('hero')!, at(21, 15, 4));
    expect(cellsOf(path)).toEqual(
      expect.arrayContaining([
        [22, 16, 1],
        [22, 13, 2.5],
        [21, 15, 4],
      ]),
    );
  });
});

describe('entities', () => {
  test('a solid blocks every cell whose middle it reaches, hidden or not, and its parts leave a yard', () => {
    const parts = [
      { offset: [0, -1, 0], size: [3, 1, 2] },
      { offset: [-1, 0.5, 0], size: [1, 2, 2] },
    ] as const;
    const scene = board(flat(5), { position: [2.5, 2.5], parts, solid: true, visible: false });
    const paths = new Pathfinder(scene);
    expect(paths.range(at(0, 0), 99)).toHaveLength(25 - 5);
    expect(paths.findPath(at(0, 0), at(2, 2))).not.toBeNull();
    scene.entities[0].x += 0.25;
    expect(paths.range(at(0, 0), 99)).toHaveLength(25 - 5);
    scene.entities[0].x += 0.01;
    expect(paths.range(at(0, 0), 99)).toHaveLength(25 - 8);
  });

  test('solids that cover the start block only other queries', () => {
    const paths = new Pathfinder(
      board(flat(5, 1), { position: [2.5, 0.5], size: [3, 1], solid: true }),
    );
    expect(paths.findPath(at(0, 0), at(4, 0))).toBeNull();
    expect(paths.findPath(at(1, 0), at(4, 0))?.cost).toBe(3);
    expect(paths.findPath(at(0, 0), at(4, 0))).toBeNull();
  });

  test('a unit that stands against a thin wall walks round it, not through it', () => {
    const scene = board(
      flat(3),
      { id: 'hero', position: [1.3, 0.5], size: [0.4, 0.4] },
      { position: [1.95, 1], size: [0.1, 2], solid: true },
    );
    const path = new Pathfinder(scene, { neighbors: 4 }).findPath(scene.get('hero')!, at(2, 0));
    expect(path?.cells.map(({ x, y }) => `${x}${y}`).join(' ')).toBe('10 11 12 22 21 20');
  });

  test('allies can be passed but not stopped on', () => {
    const scene = board(flat(3, 1), { id: 'ally', position: [1.5, 0.5], solid: true });
    const options = { ignore: [scene.get('ally')!], canStop: ({ x }: { x: number }) => x !== 1 };
    const range = new Pathfinder(scene).range(at(0, 0), 2, options);
    expect(range.map(({ x }) => x)).toEqual([0, 2]);
    expect(range.pathTo(at(2, 0))?.cells).toHaveLength(3);
    expect(range.pathTo(at(1, 0))).toBeNull();
  });

  test('a goal beside an entity shares an edge with it, on its level', () => {
    const scene = board(flat(7), { id: 'hut', position: [4, 4], size: [2, 2], solid: true });
    const paths = new Pathfinder(scene);
    const beside = { beside: scene.get('hut')! };
    expect(paths.findPath(at(0, 0), beside)?.cost).toBeCloseTo(1 + 2 * Math.SQRT2, 12);
    expect(cellsOf(paths.findPath(at(0, 3), beside, { size: 2 }))?.at(-1)).toEqual([1, 3, 0]);

    const road = bridge({ id: 'guard', position: [3.5, 2.5, 3], solid: true });
    expect(new Pathfinder(road).findPath(at(3, 0), { beside: road.get('guard')! })).toBeNull();
  });

  test('a large unit takes its size from its box, and stands on its highest cell', () => {
    const scene = board(['0011', '0011'], {
      id: 'cart',
      position: [1, 1],
      size: [2, 2],
      solid: true,
    });
    const paths = new Pathfinder(scene);
    const path = paths.findPath(scene.get('cart')!, at(2, 0));
    expect(cellsOf(path)).toEqual([
      [0, 0, 0],
      [1, 0, 1],
      [2, 0, 1],
    ]);
    expect(paths.findPath(scene.get('cart')!, at(3, 0))).toBeNull();
  });
});

describe('tile layers', () => {
  const block = { minX: 0, minY: 0, maxX: 4, maxY: 2 };

  test('ground tiles are floors; solid, unwalkable and costly tiles count on any layer', () => {
    const scene = new Scene();
    scene.addTileLayer().fill(block, scene.tiles.add({}));
    const top = scene.addTileLayer();
    const paths = new Pathfinder(scene, { neighbors: 4 });
    const cost = () => paths.findPath(at(0, 0), at(4, 0))?.cost;
    expect(cost()).toBe(4);
    top.setTile(2, 0, scene.tiles.add({ solid: true }));
    expect(cost()).toBe(6);
    top.setTile(2, 1, scene.tiles.add({ walkable: false }));
    expect(cost()).toBe(8);
    const swamp = scene.tiles.add({ cost: 3 });
    top.setTile(2, 2, swamp);
    expect(cost()).toBe(10);
    scene.tiles.set(swamp, { solid: true });
    expect(cost()).toBeUndefined();
    scene.removeLayer(top);
    expect(cost()).toBe(4);
    scene.terrain.set(2, 0, { blocked: true });
    expect(cost()).toBe(6);
  });

  test("a tile's box blocks beyond its own cell", () => {
    const scene = board(flat(5, 4));
    const props = scene.addTileLayer({ band: 'actor', solid: true });
    const paths = new Pathfinder(scene);
    expect(paths.range(at(0, 0), 99)).toHaveLength(20);
    props.setTile(2, 0, scene.tiles.add({ size: [1, 3], boxOffset: [0, 1] }));
    expect(paths.range(at(0, 0), 99)).toHaveLength(17);
  });

  test('a raised layer is a second floor, on the cells where it really stands', () => {
    const scene = board(flat(8));
    const deck = scene.addTileLayer({ elevation: 2, tileHeight: 0, walkable: true });
    deck.fill({ minX: 0, minY: 0, maxX: 2, maxY: 0 }, scene.tiles.add({}));
    const range = new Pathfinder(scene).range(at(1, 1, 2), 9);
    expect(range.map(({ x, y, z }) => [x, y, z])).toEqual([
      [1, 1, 2],
      [2, 1, 2],
      [3, 1, 2],
    ]);
  });

  test.each([
    ['y', 'odd', at(2, 4), ['1,3', '1,5', '2,3', '2,5']],
    ['y', 'even', at(2, 4), ['2,3', '2,5', '3,3', '3,5']],
    ['x', 'odd', at(4, 2), ['3,1', '3,2', '5,1', '5,2']],
    ['x', 'even', at(4, 2), ['3,2', '3,3', '5,2', '5,3']],
  ] as const)('on a staggered map (%s, %s), cells are its own', (axis, index, start, beside) => {
    const scene = new Scene({ projection: { stagger: { axis, index } } });
    scene.addTileLayer().fill({ minX: 0, minY: 0, maxX: 7, maxY: 7 }, scene.tiles.add({}));
    const paths = new Pathfinder(scene);
    const steps = paths.range(start, 1).slice(1);
    expect(steps.map(({ x, y }) => `${x},${y}`).sort()).toEqual(beside);

    const hero = scene.add({ position: scene.projection.cellToPosition(start), size: [0.5, 0.5] });
    const motion = new Motion(scene);
    void motion.addMover(hero).follow(paths.findPath(hero, at(6, 6))!);
    run(motion, 4);
    expect(scene.projection.gridToCell(hero)).toEqual({ x: 6, y: 6 });
  });
});

describeWithMaps('a real Tiled map', () => {
  test('its collision layer keeps paths off the cells that it marks', async () => {
    const scene = await loadScene(sharedMap('flare-frontier-outpost').file);
    const [ground, collision] = ['background', 'collision'].map((name) =>
      scene.getTileLayer(name)!,
    );
    const { maxX, maxY } = ground.bounds()!;
    const free = Array.from({ length: maxX + 1 }, (_, x) => at(x, maxY >> 1)).filter(
      ({ x, y }) => ground.getTile(x, y) && !collision.getTile(x, y),
    );
    const range = new Pathfinder(scene).range(free[free.length >> 1], Infinity);
    expect(range.length).toBeGreaterThan(100);
    expect(range.filter(({ x, y }) => collision.getTile(x, y))).toEqual([]);
  });
});

describe('no path', () => {
  test('a blocked, empty or far-off end gives null', () => {
    const paths = new Pathfinder(board(['0# ']));
    for (const end of [at(1, 0), at(2, 0), at(-1, 0), at(1e15, -1e15), at(2 ** 20, 0)]) {
      expect(paths.findPath(at(0, 0), end)).toBeNull();
      expect(paths.findPath(end, at(0, 0))).toBeNull();
      expect(paths.range(end, 5)).toEqual([]);
    }
    expect(paths.findPath(at(0, 0), [])).toBeNull();
  });

  test('a walled-in goal is given up long before a huge map is searched', () => {
    const scene = new Scene();
    scene.add({ size: [100_000, 100_000, 0], walkable: true });
    scene.terrain.fill({ minX: 500, minY: 500, maxX: 504, maxY: 504 }, { height: 9 });
    let steps = 0;
    const stepCost = (_from: unknown, _to: unknown, cost: number) => (steps++, cost);
    expect(new Pathfinder(scene).findPath(at(0, 0), at(502, 502), { stepCost })).toBeNull();
    expect(steps).toBeLessThan(10_000);
  });

  test('with `stepCost` too, only the first goal beyond a wall costs a search of the near side', () => {
    const scene = new Scene();
    scene.terrain.fill({ minX: 0, minY: 0, maxX: 199, maxY: 99 }, { height: 0 });
    scene.terrain.fill({ minX: 100, minY: 0, maxX: 100, maxY: 99 }, { blocked: true });
    let steps = 0;
    const paths = new Pathfinder(scene, { stepCost: (_from, _to, cost) => (steps++, cost) });
    expect(paths.findPath(at(0, 0), at(199, 99))).toBeNull();
    expect(steps).toBeGreaterThan(100 * 100);
    steps = 0;
    expect(paths.findPath(at(5, 50), at(150, 20))).toBeNull();
    expect(steps).toBeLessThan(2000);
    scene.terrain.set(100, 50, { blocked: false });
    expect(paths.findPath(at(5, 50), at(150, 50))!.cost).toBe(145);
  });

  test('more edits than the scene logs are still followed', () => {
    const scene = board(flat(3, 1));
    const paths = new Pathfinder(scene);
    expect(paths.findPath(at(0, 0), at(2, 0))).not.toBeNull();
    scene.terrain.set(1, 0, { blocked: true });
    scene.terrain.fill({ minX: 100, minY: 0, maxX: 199, maxY: 99 }, { height: 0 });
    expect(paths.findPath(at(0, 0), at(2, 0))).toBeNull();
  });
});

describe('bad input', () => {
  const scene = board(flat(3));
  const paths = new Pathfinder(scene);
  const [here, there] = [at(0, 0), at(2, 2)];
  const any = (value: unknown) => value as never;

  test.each([
    [() => paths.findPath(at(NaN, 0), there), 'from.x: expected a number, got NaN'],
    [() => paths.findPath(at(9, 9), any({ x: 1, y: '2' })), 'to.y: expected a number, got "2"'],
    [() => paths.findPath(here, [there, at(0, 0, NaN)]), 'to[1].z: expected a number'],
    [() => paths.findPath(here, any([2, '2'])), 'to[1]: expected a number'],
    [() => paths.findPath(here, any(null)), 'to: expected a point'],
    [() => paths.findPath(new Scene().add({ id: 'a' }), there), 'from: "a" is in another scene'],
    [() => paths.range(here, -1), 'budget: expected a number that is 0 or more'],
    [() => paths.range(here, 1, { size: 1.5 }), 'size: expected a whole number from 1 to 64'],
    [() => paths.range(here, 1, { stepCost: () => -1 }), 'stepCost: expected it to return 0 or'],
    [() => paths.range(here, 1, { canStop: () => !!paths.range(here, 1) }), 'use a second one'],
    [() => new Pathfinder(scene, { neighbors: any(6) }), 'neighbors: expected 4 or 8, got 6'],
    [() => new Pathfinder(scene, any({ neighbours: 4 })), 'neighbours: no such option'],
    [() => new Pathfinder(any({ version: 1 })), 'scene: expected a Scene'],
  ])('%#: the error names the field, and the pathfinder still works', (act, message) => {
    expect(act).toThrow(message);
    expect(paths.findPath(here, there)?.cells).toHaveLength(3);
  });
});
