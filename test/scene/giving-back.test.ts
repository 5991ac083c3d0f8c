import { FogOfWar, renderReference, Scene, setFog } from 'dimetric/core';
import { expect, test } from 'vitest';

test('cells that are cleared give their chunks back, in the terrain, a layer and the fog', () => {
  const scene = new Scene();
  const [layer, fog] = [scene.addTileLayer(), setFog(scene)];
  // More chunks than a grid may hold at once.
  for (let i = 0; i < 81_000; i++) {
    const cellOf = (n: number) => [32 * (n % 300), 32 * Math.floor(n / 300)] as const;
    scene.terrain.set(...cellOf(i + 1), { height: 1, data: i });
    layer.setTile(...cellOf(i + 1), 'grass');
    fog.set(...cellOf(i + 1), 'red');
    scene.terrain.remove(...cellOf(i));
    layer.setTile(...cellOf(i), null);
    fog.set(...cellOf(i), null);
  }
  for (const { chunks, extent } of [scene.terrain.heights, layer.cells, fog.cells]) {
    expect([chunks.size, extent.maxY - extent.minY < 32]).toEqual([1, true]);
  }
  expect(scene.terrain.get(0, 32 * 270).data).toBe(80_999);
});

test('what was explored may lie any distance apart', () => {
  const scene = new Scene();
  const fog = new FogOfWar(scene);
  for (const x of [0, 4100, -240_000]) {
    scene.terrain.set(x, 0, { height: 0 });
    fog.look([[x + 0.5, 0.5, 1]], { radius: 2 });
  }
  expect([0, 4100, -240_000, 9].map((x) => fog.at([x, 0]))).toEqual([
    'seen',
    'seen',
    'visible',
    'unseen',
  ]);
});

test('names of art that has gone are forgotten, but not by what still shows them', () => {
  const scene = new Scene();
  const dot = (red: number) => ({ width: 1, height: 1, data: Uint8Array.of(red, 0, 0, 255) });
  const [stays, returns] = ['kept', 'lost'].map((image, x) =>
    scene.add({ image, position: [x, 0] }),
  );
  scene.remove(returns);
  for (const name of ['kept', 'lost', ...Array.from({ length: 1000 }, (_, i) => `new ${i}`)]) {
    scene.art.setImage(name, dot(1));
    const user = scene.add({ image: name });
    scene.art.removeImage(name);
    scene.remove(user);
  }
  expect(scene.art.refs.size).toBeLessThan(100);
  expect([...scene.index.users.used].map((art) => scene.index.usersOf(art))).toEqual([[stays]]);
  scene.restore(returns);
  scene.art.setImage('kept', dot(100));
  scene.art.setImage('lost', dot(200));
  const reds = renderReference(scene).data.filter((red, i) => i % 4 === 0 && red > 0);
  expect([...reds]).toEqual([100, 200]);
});
