import { addLight, applyPatch, FogOfWar, Journal, Pathfinder, pick, Scene } from 'dimetric/core';
import { serializeScene, setFog, streamChunks, type Chunk, type ChunkContent } from 'dimetric/core';
import { expect, onTestFinished, test, vi } from 'vitest';

const SIZE = 4;
const each = <T>(make: (i: number) => T): T[] =>
  Array.from({ length: SIZE ** 2 }, (_, i) => make(i));

function generate({ x, y, minX, minY, key }: Chunk): ChunkContent {
  const position = [minX + 1.5, minY + 2.5, 0] as const;
  return {
    terrain: { height: each(() => 0), data: each((i) => (i === 5 ? { ore: 1 } : undefined)) },
    layers: { Ground: each((i) => (i % 3 === 0 ? null : `grass ${(x + y) & 1}`)) },
    entities: [
      { id: `tree ${key}`, position, solid: true, data: { wood: 3 } },
      { id: `nest ${key}`, position, parent: `tree ${key}` },
    ],
    lights: [
      { id: `lamp ${key}`, position: [minX, minY, 1] },
      { id: `glow ${key}`, parent: `nest ${key}` },
    ],
  };
}

function open(options = {}, scene = new Scene()) {
  const eye = { x: 2, y: 2 };
  const usual = { size: SIZE, radius: 0, around: [eye], load: generate };
  const stream = streamChunks(scene, { ...usual, ...options });
  onTestFinished(() => stream.dispose());
  const goTo = (x: number, y = 2) => (Object.assign(eye, { x, y }), stream.ready());
  return { scene, stream, eye, goTo };
}

test('chunks come nearest first, a little at a time, and far ones leave nothing behind', async () => {
  const asked: string[] = [];
  const load = (chunk: Chunk) => (asked.push(chunk.key), generate(chunk));
  const { scene, stream, eye, goTo } = open({ load, radius: 4, budget: 0 });
  eye.x = 2.9;
  eye.y = 3.9;
  scene.time += 1;
  expect([asked, stream.has(eye)]).toEqual([['0,0'], false]);
  for (let frame = 0; frame < 400; frame++) scene.time += 1;
  expect(asked.slice(0, 3)).toEqual(['0,0', '0,1', '1,0']);
  expect(scene.terrain.bounds()).toEqual({ minX: -4, minY: -4, maxX: 7, maxY: 7 });

  await goTo(200_002);
  expect(scene.terrain.bounds()).toEqual({ minX: 199_996, minY: -4, maxX: 200_007, maxY: 7 });
  expect([scene.entities.length, scene.lights.size, stream.chunks.length]).toEqual([18, 18, 9]);
  expect(stream.save()).toEqual({});
});

test('a failed load is told, leaves nothing and is tried again; one that is left is aborted', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const errors: string[] = [];
  const signals: AbortSignal[] = [];
  const answers = [
    () => Promise.reject(new Error('offline')),
    (chunk) => ({ ...generate(chunk), lights: [{ position: [0, 0], radius: -1 }] }),
    () => ({ terrain: { height: each((i) => (i === 9 ? -1 : 0)) } }),
    generate,
    () => new Promise(() => {}),
  ];
  const load = (chunk, signal) => (signals.push(signal), (answers.shift() ?? generate)(chunk));
  const onError = (error, { key }) => errors.push(`${key} ${error.message}`);
  const { scene, stream, eye, goTo } = open({ load, onError, budget: Infinity });
  await expect(stream.ready()).rejects.toThrow('offline');
  for (const pause of [250, 500, 1000]) {
    await vi.advanceTimersByTimeAsync(pause - 1);
    stream.update();
    expect([scene.terrain.bounds(), scene.entities, scene.lights.size]).toEqual([null, [], 0]);
    await vi.advanceTimersByTimeAsync(1);
    stream.update();
  }
  expect(errors.map((text) => text.split(':')[0])).toEqual([
    '0,0 offline',
    '0,0 lights[0].radius',
    '0,0 terrain.height[9]',
  ]);
  expect(stream.has(eye)).toBe(true);

  eye.x = 102;
  stream.update();
  await goTo(202);
  expect(signals.slice(4).map(({ aborted }) => aborted)).toEqual([true, false]);
});

test('paths, picks and fog follow the chunks, and what was explored comes back', async () => {
  const { scene, goTo } = open({ radius: 2 });
  const paths = new Pathfinder(scene);
  const fog = new FogOfWar(scene);
  const pickTree = () =>
    pick(scene, scene.projection.toScreen([1.5, 2.5, 0.5]))?.entity?.parent?.id;
  await goTo(2);
  fog.look([[0.5, 0.5, 1.5]], { radius: 3 });
  const { explored } = fog;
  expect([paths.findPath([0, 0], [3, 0])?.cells.length, pickTree()]).toEqual([4, 'tree 0,0']);
  await goTo(4102);
  fog.look([[4100.5, 0.5, 1.5]], { radius: 3 });
  expect([paths.findPath([0, 0], [3, 0]), pickTree()]).toEqual([null, undefined]);
  expect(paths.findPath([4100, 0], [4103, 0])?.cells.length).toBe(4);
  expect(fog.explored.every(([x]) => x > 4000)).toBe(true);
  await goTo(2);
  fog.look([]);
  expect([fog.explored, fog.at([0, 0]), pickTree()]).toEqual([explored, 'seen', 'tree 0,0']);
});

test('what `unload` and `save` give opens in another scene, whose tiles have other ids', async () => {
  const store = new Map<string, string>();
  const load = async (chunk: Chunk) => ({
    ...generate(chunk),
    ...JSON.parse(store.get(chunk.key) ?? '{}'),
  });
  const unload = ({ key }, saved, isChanged) => isChanged && store.set(key, JSON.stringify(saved));
  const first = open({ load, unload, keep: false });
  await first.goTo(2);
  const rock = first.scene.tiles.add({ image: 'rock', solid: true });
  first.scene.getTileLayer('Ground')!.setTile(1, 1, rock, { flipX: true });
  first.scene.add({ id: 'chest', parent: first.scene.add({ position: [1, 1], data: 'cart' }) });
  first.scene.remove('tree 0,0');
  await first.goTo(102);
  await first.goTo(202);
  expect([[...store.keys()], first.stream.save()]).toEqual([['0,0'], {}]);
  setFog(first.scene).set(201, 1, 'red');
  store.set('50,0', JSON.stringify(first.stream.save()['50,0']));

  const { scene, goTo } = open({ load });
  for (let i = 0; i < 9; i++) scene.add({ position: [-99, i], image: `${scene.tiles.add({})}` });
  const fog = setFog(scene);
  await goTo(2);
  const { id, flipX } = scene.getTileLayer('Ground')!.getTile(1, 1)!;
  expect([scene.tiles.get(id), flipX]).toMatchObject([{ image: 'rock', solid: true }, true]);
  expect([scene.get('tree 0,0'), scene.get('chest')!.parent!.data]).toEqual([undefined, 'cart']);
  await goTo(202);
  expect([fog.get(201, 1), scene.get('tree 50,0')?.x]).toEqual(['#ff0000', 201.5]);
});

test('a chunk that could not be stored is kept', async () => {
  const onError = vi.fn();
  const unload = () => Promise.reject(new Error('full'));
  const { scene, goTo } = open({ unload, onError, keep: false });
  await goTo(2);
  scene.terrain.set(1, 1, { height: 7 });
  await goTo(102);
  await goTo(2);
  expect([scene.terrain.heightAt(1, 1), onError.mock.calls[0][0].message]).toEqual([7, 'full']);
});

test('a load may write into the scene, and what was there before it stays', async () => {
  const scene = new Scene();
  const journal = new Journal(scene);
  const write = (chunk: Chunk) => {
    scene.terrain.fill(chunk, { height: 1 });
    addLight(scene, { parent: scene.add({ position: [chunk.minX, chunk.minY], transient: true }) });
  };
  const load = (chunk: Chunk) =>
    chunk.x === 25 ? generate(chunk) : chunk.x ? Promise.resolve(() => write(chunk)) : write(chunk);
  const { stream, goTo } = open({ load }, scene);
  for (const x of [2, 202, 2]) {
    await goTo(x);
    expect([scene.terrain.heightAt(x, 2), scene.entities.length, scene.lights.size]).toEqual([
      1, 1, 1,
    ]);
  }
  expect([journal.commit(), stream.save()]).toEqual([null, {}]);
  scene.terrain.set(101, 1, { color: 'red' });
  await goTo(102);
  expect(scene.terrain.get(101, 1)).toMatchObject({ height: 0, color: '#ff0000' });
  await goTo(2);
  applyPatch(scene, { version: 2, remove: ['tree 25,0'] });
  await goTo(102);
  expect([scene.get('tree 25,0'), scene.lights.has('lamp 25,0')]).toEqual([undefined, true]);
});

test('an edit of a chunk that was never loaded loads it, so that undo finds its ground', async () => {
  const { scene, goTo } = open();
  const journal = new Journal(scene);
  scene.terrain.set(101, 1, { height: 4 });
  await goTo(202);
  expect(journal.undo()).toMatchObject({ terrain: [[101, 1, { height: 0 }]] });
  await goTo(102);
  expect(scene.terrain.get(101, 1)).toMatchObject({ height: 0, data: { ore: 1 } });
});

test.each([
  [{ size: 1 }, 'size'],
  [{ around: [null] }, 'around'],
  [{ load: undefined }, 'load: expected a function'],
  [{ keep: false }, 'need an `unload`'],
  [{ raduis: 3 }, 'did you mean radius?'],
])('%j is refused', (options, message) => expect(() => open(options)).toThrow(message));

/** All that a scene holds, in no matter what order it came. */
function contentsOf(scene: Scene) {
  const { entities = [], lights = [], terrain, fog } = serializeScene(scene) as any;
  const byId = (things) => Object.fromEntries(things.map((thing) => [thing.id, thing]));
  const tiles = scene.layers.map((layer: any) =>
    Array.from({ length: 6 * SIZE ** 2 }, (_, i) => {
      const tile = layer.getTile(Math.floor(i / SIZE), i % SIZE);
      return tile && scene.tiles.get(tile.id)!.image;
    }),
  );
  return { entities: byId(entities), lights: byId(lights), terrain, fog, tiles };
}

test.each([1, 2, 3, 4, 5, 6])(
  'edits, undo and redo give what they do with all loaded: %i',
  (seed) => {
    let state = seed;
    const below = (n: number) =>
      Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * n);
    const everywhere = Array.from({ length: 6 }, (_, i) => ({ x: i * SIZE + 2, y: 2 }));
    const sides = [
      open({ around: everywhere }),
      open(seed % 2 ? { unload() {}, keep: false } : {}),
    ];
    const [whole, { stream, eye }] = sides;
    for (const side of sides) {
      setFog(side.scene);
      side.stream.update(Infinity);
    }
    const journals = sides.map(({ scene }) => new Journal(scene));

    for (let step = 0; step < 600; step++) {
      if (below(4) === 0) eye.x = below(6 * SIZE);
      for (let i = below(40); i > 0; i--) stream.update(0);
      const [x, y, far, choice] = [
        (eye.x & -SIZE) + below(SIZE),
        below(SIZE),
        below(6 * SIZE),
        below(15),
      ];
      const any = (things) =>
        things.filter((one) => stream.has(one.parent?.parent ?? one.parent ?? one));
      const names = (things) =>
        any([...things])
          .map(({ id }) => id)
          .sort();
      const ids = names(sides[1].scene.entities.filter(({ parent }) => !parent));
      const lamps = names([...sides[1].scene.lights.values()].filter(({ parent }) => !parent));
      const [id, lamp] = [ids[below(ids.length)], lamps[below(lamps.length)]];
      const results = sides.map(({ scene }, i) => {
        const [entity, light] = [scene.get(id), scene.lights.get(lamp)];
        const edits = [
          () => scene.terrain.set(x, y, { height: step % 5 }),
          () => scene.getTileLayer('Ground')!.setTile(x, y, `road ${step % 4}`),
          () => scene.fog!.set(x, y, step % 3 ? 'red' : null),
          () => ((scene.terrain.get((x & -SIZE) + 1, 1).data as any).ore = step),
          () => scene.add({ id: `new ${step}`, position: [x, y], data: { wood: 0 } }),
          () => entity?.moveTo(far + 0.5, y),
          () => entity && ((entity.data as any).wood = step),
          () => entity && step % 2 && scene.remove(entity),
          () => light?.set({ position: [far, y], radius: 1 + (step % 9) }),
          () => addLight(scene, { id: `new ${step}`, position: [x, y] }),
        ];
        if (stream.has([x, y])) edits[choice]?.();
        if (choice < edits.length) return null;
        const call = (['commit', 'commit', 'undo', 'undo', 'redo'] as const)[choice - edits.length];
        return journals[i][call]() !== null;
      });
      expect(results[1], `step ${step}`).toBe(results[0]);
    }
    const compare = () => {
      stream.around = everywhere;
      stream.update(Infinity);
      expect(contentsOf(sides[1].scene)).toEqual(contentsOf(whole.scene));
      stream.around = [];
      stream.update(Infinity);
    };
    compare();
    for (const journal of journals) while (journal.undo()) stream.update(Infinity);
    compare();
    for (const journal of journals) while (journal.redo()) stream.update(Infinity);
    compare();
  },
);
