import { castRay, checkPlacement, groundHeight, lineOfSight, Scene } from 'dimetric/core';
import { snapFootprint, type Point3 } from 'dimetric/core';
import { describe, expect, test } from 'vitest';
import { RandomWorld, seeded } from './random-world.js';
import { board, bridge, flat } from './scenes.js';

const at = (x: number, y: number, z: number) => ({ x, y, z });

describe('groundHeight', () => {
  test('is the lowest floor, or the highest under a level', () => {
    const scene = bridge(
      { position: [2.5, 0.5], walkable: true },
      { position: [4.5, 0.5], solid: true },
    );
    const under = (z?: number) => groundHeight(scene, { x: 3.5, y: 2.5, z });
    expect([undefined, -1, 2.9, 3, 50].map(under)).toEqual([0, null, 0, 3, 3]);
    expect([0.5, 2.5, 4.5, 7, 1e12].map((x) => groundHeight(scene, { x, y: 0.5 }))).toEqual([
      3,
      1,
      0,
      null,
      null,
    ]);
  });

  test.each([
    ['+x', 1.5],
    ['-x', 2.5],
    ['+y', 2],
    ['-y', 2],
  ] as const)('follows a slope toward %s', (ramp, z) => {
    const terrain = new Scene();
    terrain.terrain.set(0, 0, { height: 1, ramp, rise: 2 });
    const entity = board(['1'], { position: [0.5, 0.5, 1], size: [1, 1, 2], ramp });
    const tiles = board(['1']);
    const layer = tiles.addTileLayer({ elevation: 1, offset: [0, -16] });
    layer.setTile(0, 0, tiles.tiles.add({ ramp, size: [1, 1, 2] }));
    for (const scene of [terrain, entity, tiles]) {
      expect(groundHeight(scene, { x: 0.25, y: 0.5 })).toBe(z);
    }
  });
});

describe('castRay', () => {
  test('meets what sampling along the ray meets first', () => {
    let hits = 0;
    for (let seed = 0; seed < 60; seed++) {
      const random = seeded(seed);
      const { scene, ground, slabs } = new RandomWorld(random);
      // Ground of height 0 has no inside to sample, so the rays stay above it.
      const isInside = ({ x, y, z }: Point3) => {
        const { height, ramp, rise } = ground.get(`${Math.floor(x)},${Math.floor(y)}`) ?? {};
        const [u, v] = [x - Math.floor(x), y - Math.floor(y)];
        const slope = ramp ? rise! * { '+x': u, '-x': 1 - u, '+y': v, '-y': 1 - v }[ramp] : 0;
        return (
          (typeof height === 'number' && z < height + slope) ||
          slabs.some(
            (s) =>
              x > s.x &&
              x < s.x + s.width &&
              y > s.y &&
              y < s.y + s.length &&
              z > s.bottom &&
              z < s.top,
          )
        );
      };
      for (let i = 0; i < 10; i++) {
        const [a, b] = [0, 1].map(() =>
          at(random.next() * 40 - 20, random.next() * 10 - 5, random.next() * 4),
        );
        const along = (t: number) =>
          at(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
        const hit = castRay(scene, a, b);
        const end = hit?.fraction ?? 1;
        const before = Array.from({ length: end > 0 ? 500 : 0 }, (_, k) => along((end * k) / 500));
        expect(before.some(isInside), `seed ${seed}`).toBe(false);
        expect(lineOfSight(scene, b, a)).toBe(hit === null);
        if (!hit) continue;
        hits++;
        expect(isInside(along(end + 1e-7)), `seed ${seed}`).toBe(true);
        for (const axis of ['x', 'y', 'z'] as const)
          expect(hit.point[axis]).toBeCloseTo(along(end)[axis], 9);
      }
    }
    expect(hits).toBeGreaterThan(200);
  });

  test('names the thing, the cell and the face', () => {
    const scene = bridge();
    const deck = scene.get('deck');
    const cell = { x: 3, y: 2 };
    expect(castRay(scene, at(3.5, 2.5, 0), at(3.5, 2.5, 10))).toEqual({
      entity: deck,
      layer: null,
      point: at(3.5, 2.5, 2.5),
      cell,
      fraction: 0.25,
      face: 'bottom',
    });
    expect(castRay(scene, at(3.5, 0.5, 1), at(0, 0.5, 1))).toMatchObject({
      entity: null,
      cell: { x: 1, y: 0 },
      face: '+x',
    });
    expect(castRay(scene, at(3.5, 0.5, 1), at(3.5, 0.5, -1))).toMatchObject({
      point: at(3.5, 0.5, 0),
      face: 'top',
    });
    expect(castRay(scene, at(0.5, 0.5, 1), at(9, 0.5, 1))).toMatchObject({
      fraction: 0,
      face: 'inside',
    });
    const walls = scene.addTileLayer({ band: 'actor', solid: true });
    walls.setTile(3, 4, scene.tiles.add({}));
    expect(castRay(scene, at(3.5, 0, 0.5), at(3.5, 9, 0.5))).toMatchObject({
      layer: walls,
      face: '-y',
    });
  });

  test('passes along a floor and up to a wall, but not through a seam', () => {
    const scene = board(['002', '002']);
    expect(lineOfSight(scene, at(0, 0.5, 0), at(2, 0.5, 0))).toBe(true);
    expect(lineOfSight(scene, at(0, 0.5, 2), at(9, 0.5, 2))).toBe(true);
    expect(lineOfSight(scene, at(0, 1, 1), at(9, 1, 1))).toBe(false);
  });

  test('entities look from their eyes, past themselves and what is not solid', () => {
    const unit = { size: [0.5, 0.5, 2], solid: true } as const;
    const scene = board(flat(5, 1));
    const [a, b] = [0.5, 4.5].map((x) => scene.add({ ...unit, position: [x, 0.5] }));
    const wall = scene.add({ position: [2.5, 0.5], size: [1, 1, 1.4], solid: true });
    const ghost = scene.add({ position: [3.5, 0.5], size: [1, 1, 3] });
    expect(lineOfSight(scene, a, b)).toBe(true);
    wall.size = [1, 1, 1.6];
    expect(castRay(scene, a, b)?.entity).toBe(wall);
    expect(lineOfSight(scene, a, b, { ignore: [wall] })).toBe(true);
    expect(castRay(scene, b, a, { filter: () => true })?.entity).toBe(ghost);
  });

  test('refuses an end that is no point', () => {
    expect(() => castRay(new Scene(), at(0, 0, 0), { x: 1, y: 1 } as never)).toThrow(
      'to.z: expected',
    );
    expect(() => castRay(new Scene(), at(1e9, 0, 0), at(0, 0, 0))).toThrow('from.x: expected');
  });
});

describe('placement', () => {
  test('a footprint snaps onto whole cells', () => {
    expect(snapFootprint({ x: 2.9, y: -0.1 }, [1, 1])).toEqual([2.5, -0.5]);
    expect(snapFootprint({ x: 2.9, y: 2.9 }, [2, 3, 5])).toEqual([3, 2.5]);
    expect(snapFootprint({ x: 2.4, y: 2.4 }, [1.5, 0.5])).toEqual([2, 2.5]);
  });

  const scene = board(['1111#0', '111100', '111100'], {
    id: 'hut',
    position: [2.5, 2.5, 1],
    solid: true,
  });
  const hut = scene.get('hut')!;

  test.each([
    [[1, 1], null, []],
    [
      [0, 1],
      'off-map',
      [
        [-1, 0],
        [-1, 1],
      ],
    ],
    [[5, 1], 'blocked', [[4, 0]]],
    [[2, 2], 'occupied', [[2, 2]]],
    [
      [4, 2],
      'uneven',
      [
        [4, 1],
        [4, 2],
      ],
    ],
  ] as const)('2×2 at %j: %s', (position, reason, cells) => {
    const placement = checkPlacement(scene, position, [2, 2]);
    expect(placement).toMatchObject({ ok: reason === null, reason });
    expect(placement.cells.map(({ x, y }) => [x, y])).toEqual(cells);
    expect(placement.entities).toEqual(reason === 'occupied' ? [hut] : []);
  });

  test('gives the level to build on, and can leave out the thing being moved', () => {
    expect(checkPlacement(scene, [2, 2], [2, 2], { ignore: [hut] })).toMatchObject({
      ok: true,
      position: [2, 2, 1],
    });
  });

  test('knows storeys, headroom and slopes', () => {
    const road = bridge();
    expect(checkPlacement(road, [3.5, 2.5], [1, 1, 2.5]).ok).toBe(true);
    expect(checkPlacement(road, [3.5, 2.5], [1, 1, 3]).reason).toBe('occupied');
    expect(checkPlacement(road, [3.5, 2.5, 3], [5, 1, 9]).position).toEqual([3.5, 2.5, 3]);
    road.terrain.set(3, 0, { ramp: '+x' });
    expect(checkPlacement(road, [3.5, 0.5], [1, 1]).reason).toBe('uneven');
  });

  test('refuses a bad size or position', () => {
    expect(() => checkPlacement(scene, [1, NaN], [1, 1])).toThrow('position[1]: expected');
    expect(() => checkPlacement(scene, [1, 1], [0, 1])).toThrow('size[0]: expected');
  });
});
