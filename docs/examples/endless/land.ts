import { Scene, setLighting, type Chunk, type ChunkContent, type ChunkEntity } from 'dimetric/core';

const TREES = ['pine', 'fir', 'oak', 'elm', 'maple'];
/** A road runs along every so many rows and columns, with a lamp beside it at every so many cells. */
const [BLOCK, LAMPS] = [24, 8];

/** From 0 to 1, and always the same for the same numbers. */
function random(x: number, y: number, seed: number): number {
  let hash = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return (Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

/** Smooth from 0 to 1, with bumps about `span` cells apart. */
function noise(x: number, y: number, span: number): number {
  const [left, top] = [Math.floor(x / span), Math.floor(y / span)];
  const mix = (a: number, b: number, t: number): number => a + (b - a) * t * t * (3 - 2 * t);
  const row = (at: number): number =>
    mix(random(left, at, span), random(left + 1, at, span), x / span - left);
  return mix(row(top), row(top + 1), y / span - top);
}

/** The level of a cell's corner. */
export function levelAt(x: number, y: number): number {
  return Math.round(16 * (8 * noise(x, y, 13) + 2 * noise(x, y, 6))) / 16;
}

/** An empty scene at dusk. */
export function newLand(art = '/assets'): Scene {
  const scene = new Scene({ background: '#141a2b' });
  for (const name of ['ground', 'reliefs', 'figures']) scene.art.addAtlas(`${art}/${name}.json`);
  setLighting(scene, { ambient: '#565c8c', sun: { toward: [1, -0.4, 0.45], color: '#d09868' } });
  return scene;
}

/** Everything follows from the coordinates, so chunks fit together in whatever order they come. */
export function generate({ minX, minY, maxX, maxY, key }: Chunk): ChunkContent {
  const height: number[] = [];
  const slope: [number, number, number, number][] = [];
  const tile: string[] = [];
  const entities: ChunkEntity[] = [];
  const lights = [];
  const cornersOf = (y: number): number[] =>
    Array.from({ length: maxX - minX + 2 }, (_, i) => levelAt(minX + i, y));
  let lower = cornersOf(minY);
  for (let y = minY; y <= maxY; y++) {
    const upper = lower;
    lower = cornersOf(y + 1);
    for (let x = minX, i = 0; x <= maxX; x++, i++) {
      const [a, b, c, d] = [upper[i], upper[i + 1], lower[i + 1], lower[i]];
      const low = Math.min(a, b, c, d);
      const isRoad = x % BLOCK === 0 || y % BLOCK === 0;
      height.push(low);
      slope.push([a - low, b - low, c - low, d - low]);
      tile.push(isRoad ? 'sand' : 'grass');
      const isLamp = (y - 1) % BLOCK === 0 && (x - 4) % LAMPS === 0;
      const chance = random(x, y, 1);
      if (isRoad || !(isLamp || (chance < 0.1 && chance < 0.2 * noise(x, y, 11) - 0.07))) continue;

      const id = `${key}/${entities.length}`;
      const position = [x + 0.5, y + 0.5, (a + b + c + d) / 4] as const;
      const image = isLamp ? 'lamp' : TREES[Math.floor(TREES.length * noise(x, y, 5))];
      const size = isLamp ? ([0.25, 0.25, 3] as const) : ([0.5, 0.5, 4] as const);
      entities.push({ id, position, image, size, solid: true, data: isLamp ? 'lamp' : 'tree' });
      if (!isLamp) continue;
      entities.push({ parent: id, position, image: 'lamp-glow', lit: false, pickable: false });
      const flame = [x + 0.5, y + 0.5, position[2] + 2.4] as const;
      lights.push({ parent: id, position: flame, color: '#ffa040', intensity: 1.5, radius: 6 });
    }
  }
  return { terrain: { height, slope, tile }, entities, lights };
}
