import { fieldOfView, lineOfSight, Scene, type Point3 } from 'dimetric/core';
import { expect, test } from 'vitest';
import { keyOf, PlainSearch } from './plain-search.js';
import { RandomWorld, seeded } from './random-world.js';
import { board, bridge, flat } from './scenes.js';

const keysOf = (cells: Point3[]) => cells.map(keyOf).sort();

test('on open ground it is the disc of middles within the radius', () => {
  const scene = board(flat(31));
  // The Gauss circle numbers.
  for (const [radius, count] of [
    [0, 1],
    [1, 5],
    [5, 81],
    [12, 441],
  ]) {
    expect(fieldOfView(scene, [15.5, 15.5, 1], { radius })).toHaveLength(count);
  }
  expect(fieldOfView(scene, { x: 15.5, y: 15.5, z: 1 })).toHaveLength(441);
});

test('a wall casts the shadow that similar triangles give', () => {
  // From level 4, the line over the far edge of the wall (2.5 away, at level 2) lands 5 away.
  const scene = board(['0020000000']);
  const seen = (height: number) => fieldOfView(scene, [0.5, 0.5, 4], { height }).map(({ x }) => x);
  expect(seen(0)).toEqual([0, 1, 2, 5, 6, 7, 8, 9]);
  expect(seen(1)).toEqual([0, 1, 2, 4, 5, 6, 7, 8, 9]);
});

test('each floor of a cell is seen or not by itself, and so is water', () => {
  const scene = bridge();
  scene.terrain.set(3, 1, { blocked: true });
  const levels = (z: number, x: number, y: number) =>
    fieldOfView(scene, [3.5, 2.5, z]).flatMap((cell) =>
      cell.x === x && cell.y === y ? cell.z : [],
    );
  expect([levels(1, 3, 2), levels(4, 3, 2), levels(1, 3, 1)]).toEqual([[0], [3], [0]]);
});

test('an entity looks from its eyes, past itself, and options say what else is in the way', () => {
  const scene = board(
    flat(5, 1),
    { id: 'hero', position: [0.5, 0.5], size: [0.5, 0.5, 2], solid: true },
    { id: 'guard', position: [2.5, 0.5], size: [0.5, 0.5, 3], solid: true },
  );
  const [hero, guard] = scene.entities;
  expect(fieldOfView(scene, hero)).toHaveLength(2);
  expect(fieldOfView(scene, hero, { ignore: [guard] })).toHaveLength(5);
  const filter = () => fieldOfView(scene, guard, { radius: 1 }).length !== 3;
  expect(fieldOfView(scene, hero, { filter })).toHaveLength(5);
});

test('it lists exactly the floors to which there is a line of sight', () => {
  const counts = { seen: 0, hidden: 0 };
  for (let seed = 0; seed < 40; seed++) {
    const random = seeded(seed);
    const world = new RandomWorld(random);
    for (const [key, ground] of world.ground) world.ground.set(key, { ...ground, blocked: false });
    const rules = { neighbors: 8, maxClimb: 1, maxDrop: 1, climbCost: 1, height: 0.01 } as const;
    const floors = new PlainSearch(world, rules).floors();
    // Whole and half numbers send rays through corners and along edges.
    const coordinate = () => -5 + random.of([10 * random.next(), random.below(20) / 2]);
    const eye = { x: coordinate(), y: coordinate(), z: random.of([0.5, 1, 2, 4.5]) };
    const [radius, height] = [random.of([3, 6.5, 20]), random.of([0.25, 0.5, 2])];
    const near = floors.filter(
      ({ x, y }) => Math.hypot(x + 0.5 - eye.x, y + 0.5 - eye.y) <= radius,
    );
    const seen = near.filter(({ x, y, z }) =>
      lineOfSight(world.scene, eye, [x + 0.5, y + 0.5, z + height]),
    );
    // The plain model has no floors where an obstacle stands.
    const isOpen = ({ x, y, z }: Point3) =>
      !world.slabs.some(
        (slab) =>
          !slab.walkable &&
          [x - slab.x, slab.x + slab.width - 1 - x, y - slab.y, slab.y + slab.length - 1 - y].every(
            (inside) => inside >= 0,
          ) &&
          slab.bottom <= z &&
          slab.top > z,
      );
    const listed = fieldOfView(world.scene, eye, { radius, height }).filter(isOpen);
    expect(keysOf(listed), `seed ${seed}`).toEqual(keysOf(seen));
    counts.seen += seen.length;
    counts.hidden += near.length - seen.length;
  }
  expect(Math.min(counts.seen, counts.hidden)).toBeGreaterThan(400);
});

test('a staggered map gets its own columns and rows', () => {
  const scene = new Scene({ projection: { stagger: { axis: 'y', index: 'odd' } } });
  scene.terrain.fill({ minX: 0, minY: 0, maxX: 9, maxY: 9 }, { height: 0 });
  const cell = { x: 4, y: 4, z: 0 };
  const around = [cell, ...scene.projection.neighbors(cell).map((next) => ({ ...next, z: 0 }))];
  const eye = scene.projection.cellToPosition({ ...cell, z: 1 });
  expect(keysOf(fieldOfView(scene, eye, { radius: 1 }))).toEqual(keysOf(around));
});

test('bad input names its field', () => {
  const scene = board(flat(2));
  expect(() => fieldOfView(scene, [1, 1])).toThrow('eye[2]: expected a number');
  expect(() => fieldOfView(scene, [1, 1, 1], { radius: 1e6 })).toThrow('radius: expected');
  expect(() => fieldOfView(scene, [1, 1, 1], { radious: 1 } as never)).toThrow('mean radius?');
});
