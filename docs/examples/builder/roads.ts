import { Autotiler, type Pixels, type Scene } from 'dimetric/core';

const EDGES = ['+x', '-x', '+y', '-y'] as const;

/** Adds a tile for each set of edges that a road may reach, and a layer to paint them on. */
export function addRoads(scene: Scene): void {
  for (let bits = 0; bits < 16; bits++) {
    const reached = EDGES.filter((_, bit) => bits & (1 << bit));
    const roads = { center: 'road', ...Object.fromEntries(reached.map((edge) => [edge, 'road'])) };
    scene.art.setImage(`road-${bits}`, paintRoad(reached));
    scene.tiles.add({ image: `road-${bits}`, joins: { roads } });
  }
  scene.addTileLayer({ name: 'Roads', drape: true });
}

export const roadsOf = (scene: Scene): Autotiler =>
  new Autotiler(scene.getTileLayer('Roads')!, 'roads');

/** It is painted flat. The view bends it over the hills, and turns it. */
function paintRoad(reached: readonly string[]): Pixels {
  const data = new Uint8Array(64 * 32 * 4);
  for (let i = 0; i < 64 * 32; i++) {
    const [across, down] = [((i % 64) - 31.5) / 64, ((i >> 6) - 15.5) / 32];
    const [x, y] = [down + across, down - across];
    const [far, near] = [Math.max, Math.min].map((of) => of(Math.abs(x), Math.abs(y)));
    const edge = Math.abs(x) === far ? `${x > 0 ? '+' : '-'}x` : `${y > 0 ? '+' : '-'}y`;
    const fromMiddle = reached.includes(edge) ? near : far;
    if (far > 0.5 || fromMiddle > 0.34) continue;
    data.set(fromMiddle > 0.26 ? [128, 104, 76, 255] : [200, 176, 132, 255], 4 * i);
  }
  return { width: 64, height: 32, data };
}
