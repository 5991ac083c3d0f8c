import { addEmitter, addLight, addText, setFog, setLighting } from 'dimetric/core';
import { EntityBatch, Journal, Scene, SceneEvents } from 'dimetric/core';
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../../geometry/order/ray-test.js';

const ids = (entities) => entities.map(({ id }) => id).join();

test('all the changes of a frame are told at once, and a quiet frame tells nothing', () => {
  const scene = new Scene();
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((id) => scene.add({ id }));
  const roofs = scene.addTileLayer({ elevation: 2 });
  const events = new SceneEvents(scene);
  const heard: any[] = [];
  events.on('change', (change) => heard.push(change));
  a.moveTo(1, 1);
  a.moveTo(2, 2);
  b.opacity = 0.5;
  scene.remove(c);
  scene.add({ id: 'e' });
  scene.remove(scene.add());
  new EntityBatch([d]).move([4], [4]);
  scene.terrain.set(3, 4, { height: 1 });
  scene.terrain.set(3, 4, { height: 2 });
  roofs.setTile(5, 6, 'roof.png');
  roofs.visible = false;
  expect(heard).toEqual([]);
  scene.time += 1 / 60;
  scene.time += 1 / 60;
  expect(heard).toHaveLength(1);
  const { added, removed, changed, moved, cells, layers, everywhere } = heard[0];
  expect([added, removed, changed, moved].map(ids)).toEqual(['e', 'c', 'a,b,d', 'a,d']);
  expect(cells.map(({ x, y, layer }) => [x, y, layer === roofs]).join(' ')).toBe(
    '3,4,false 5,6,true',
  );
  expect([layers.length, everywhere]).toEqual([1, false]);

  scene.terrain.fill({ minX: 0, minY: 0, maxX: 99, maxY: 99 }, { height: 0 });
  events.flush();
  expect(heard[1].everywhere).toBe(true);
  events.dispose();
  a.moveTo(0, 0);
  scene.time++;
  expect(heard).toHaveLength(2);
});

test('an entity leaves one cell and enters the next, and what a listener does is told later', () => {
  const scene = new Scene();
  const hero = scene.add({ position: [0.5, 0.5] });
  const events = new SceneEvents(scene);
  const heard: string[] = [];
  events.on('cellleave', ({ cell }) => heard.push(`left ${cell.x},${cell.y}`));
  events.on('cellenter', ({ cell }) => heard.push(`in ${cell.x},${cell.y}`));
  events.watch([-1, 0], { enter: (entity) => scene.remove(entity) });
  for (const x of [0.9, -0.1, -0.1]) {
    hero.x = x;
    heard.push('frame');
    scene.time++;
  }
  expect(heard.join('; ')).toBe('frame; frame; left 0,0; in -1,0; frame; left -1,0');
});

test('enters and leaves add up to who is inside, for each kind of region', () => {
  const random = seededRandom(4);
  const scene = new Scene();
  const place = (): [number, number, number] => [random() * 12, random() * 12, random() * 4];
  const trigger = scene.add({ position: place(), size: [6, 4, 2] });
  const near = (a: number, b: number, half: number) => Math.abs(a - b) < half;
  // prettier-ignore
  const regions: [any, (feet: { x: number; y: number; z: number }) => boolean][] = [
    [{ x: 3, y: 4 }, ({ x, y }) => near(x, 3.5, 0.5) && near(y, 4.5, 0.5)],
    [{ minX: 2, minY: 1, maxX: 5, maxY: 2 }, ({ x, y }) => near(x, 4, 2) && near(y, 2, 1)],
    [{ x0: 1, y0: 1, x1: 4, y1: 9 }, ({ x, y }) => near(x, 2.5, 1.5) && near(y, 5, 4)],
    [{ x0: 0, y0: 0, x1: 6, y1: 12, z0: 1, z1: 2 }, ({ x, z }) => x < 6 && near(z, 1.5, 0.5)],
    [{ points: [[0, 0], [10, 0], [0, 10]] }, ({ x, y }) => x + y < 10],
    [trigger, ({ x, y, z }) => near(x, trigger.x, 3) && near(y, trigger.y, 2) && near(z, trigger.z + 1, 1)],
  ];
  const events = new SceneEvents(scene);
  const insides = regions.map(([region]) => {
    const inside = new Set();
    events.watch(region, { enter: (one) => inside.add(one), leave: (one) => inside.delete(one) });
    return inside;
  });
  const counts = regions.map(() => 0);
  let folk = Array.from({ length: 200 }, () => scene.add({ position: place() }));
  for (let frame = 0; frame < 20; frame++) {
    for (const one of [trigger, ...folk]) if (random() < 0.5) one.moveTo(...place());
    folk = folk.filter((one) => random() > 0.02 || !scene.remove(one));
    scene.time++;
    regions.forEach(([, holds], i) => {
      expect(ids(folk.filter((one) => insides[i].has(one)))).toBe(ids(folk.filter(holds)));
      expect([...insides[i]].filter((one) => one !== trigger)).toHaveLength(
        folk.filter(holds).length,
      );
      counts[i] += insides[i].size;
    });
  }
  expect(Math.min(...counts)).toBeGreaterThan(5);
});

test('effects are no change, and a setting of the scene is one that lists nothing', () => {
  const scene = new Scene();
  const hero = scene.add();
  const lamp = addLight(scene);
  const fog = setFog(scene);
  let count = 0;
  new SceneEvents(scene).on('change', () => count++);
  const sparks = addEmitter(scene, { rate: 60, parent: hero });
  const text = addText(hero, '');
  for (let i = 0; i < 10; i++) {
    text.text = `frame ${i}`;
    scene.time += 0.05;
  }
  expect([count, sparks.count > 0]).toEqual([0, true]);
  const edits = [
    () => (scene.background = 'teal'),
    () => (scene.data = 1),
    () => (scene.shade = false),
    () => setLighting(scene, { ambient: 'navy' }),
    () => (lamp.radius = 2),
    () => fog.set(0, 0, 'black'),
    () => scene.art.defineImage('a.png', { scale: 2 }),
  ];
  for (const [i, edit] of edits.entries()) {
    edit();
    scene.time += 0.05;
    expect(count).toBe(i + 1);
  }
});

test('a frame searches only the regions in which something has changed', () => {
  const scene = new Scene();
  const events = new SceneEvents(scene);
  const hero = scene.add({ id: 'hero', position: [-5, 0] });
  const heard: string[] = [];
  const traps = Array.from({ length: 2000 }, (_, i) => scene.add({ position: [2 * i, 0] }));
  for (const [i, trap] of traps.entries()) {
    events.watch(trap, { enter: () => heard.push(`in ${i}`), leave: () => heard.push(`out ${i}`) });
  }
  events.watch({ x0: -1e300, y0: 50, x1: 1e300, y1: 1e300 }, { enter: () => heard.push('south') });
  events.flush();
  const searches = vi.spyOn((scene as any).index, 'search');
  const after = (change: () => unknown) => {
    searches.mockClear();
    change();
    events.flush();
    return [heard.splice(0).join(), searches.mock.calls.length];
  };
  expect(after(() => hero.moveTo(20, 0))).toEqual(['in 10', 1]);
  expect(after(() => hero.moveTo(8, 0))).toEqual(['in 4,out 10', 2]);
  expect(after(() => traps[4].moveTo(8, 5))).toEqual(['out 4', 1]);
  expect(after(() => hero.moveTo(8, 5))).toEqual(['in 4', 1]);
  const journal = new Journal(scene);
  expect(after(() => traps.forEach((trap) => scene.remove(trap)))[0]).toBe('out 4');
  journal.commit();
  expect(after(() => hero.moveTo(40, 0))).toEqual(['', 0]);
  journal.commit();
  journal.undo();
  expect(after(() => journal.undo())[0]).toBe('in 4');
  expect(after(() => hero.moveTo(0, 60))).toEqual(['out 4,south', 2]);
});

test('a watch hears of one that came and went within a frame', () => {
  const scene = new Scene();
  const events = new SceneEvents(scene);
  const guest = scene.add({ position: [0.5, 0.5] });
  const left: unknown[] = [];
  events.watch([0, 0], { leave: (entity) => left.push(entity) });
  scene.remove(guest);
  scene.add({ position: [9, 9] });
  events.flush();
  expect(left).toEqual([guest]);
});
