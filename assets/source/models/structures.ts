import { masonry, plain, planks } from '../paint/materials.js';
import { hash, noise, wrap } from '../paint/noise.js';
import { EARTH, IRON, LEAF, STONE, STRAW, WOOD } from '../paint/palette.js';
import { ball, block, column, TILE, type Material, type Solid } from '../paint/solids.js';
import { cells, type Model } from './model.js';

const stones = masonry();

/** A shallow stone arch over three cells. The deck is its top. */
export function bridgeArch(): Model {
  const soffit = (x: number): number => 17 * Math.sqrt(1 - ((x - 48) / 48.5) ** 2);
  const ringed: Material = (point, normal) => {
    const inRing = Math.abs(normal[1]) > 0.9 && point[2] < soffit(point[0]) + 5;
    return inRing ? [STONE, wrap(point[0], 6) < 1 ? -0.6 : 0.8] : stones(point, normal);
  };
  const slices = Array.from({ length: 96 }, (_, x) =>
    block([x, 0, soffit(x + 0.5)], [x + 1, TILE, 24], ringed),
  );
  return { solids: slices, box: cells(3, 1, 1.5) };
}

export function bridgePier(): Model {
  return { solids: [block(...cells(1, 1, 5), masonry(16))], box: cells(1, 1, 5) };
}

/** A wooden railing along x. */
export function railing(length: number): Model {
  const end = length * TILE;
  const posts = Array.from({ length: length * 2 + 1 }, (_, i) => {
    const x = (i * (end - 3)) / (length * 2);
    return block([Math.round(x), 0.5, 0], [Math.round(x) + 3, 3.5, 14], plain(WOOD, -0.1));
  });
  const rails = [4, 10].map((z) => block([0, 1, z], [end, 3, z + 2], plain(WOOD, 0.4)));
  return { solids: [...posts, ...rails], box: cells(length, 0.125, 1) };
}

/** A capped garden wall along x, with ivy. */
export function longWall(length: number): Model {
  const end = length * TILE;
  const solids = [
    block([1, 3, 0], [end - 1, 13, 22], masonry(9)),
    block([0, 2, 22], [end, 14, 25], planks(12, STONE, 0.1)),
  ];
  for (const x of [0, end / 2 - 7, end - 14]) {
    solids.push(
      block([x + 1, 1, 0], [x + 13, 15, 28], masonry(9)),
      block([x, 0, 28], [x + 14, 16, 32], plain(STONE, 0.1)),
    );
  }
  for (let i = 0; i < length * 70; i++) {
    const [x, z] = [16 + hash(i, 1) * (end - 32), 3 + hash(i, 2) * 24];
    if (noise(x / 15, 0, 12) + z / 24 < 1.05) continue;
    const y = z > 24 ? 5 + hash(i, 4) * 9 : 13.5;
    solids.push(ball([x, y, z], 2.3, plain(LEAF, hash(i, 3) - 0.3)));
  }
  return { solids, box: cells(length, 0.5, 2) };
}

/** A flight of steps that rises towards -y, by one level a cell. */
export function stairs(length: number, kind: 'stone' | 'wood'): Model {
  const side = kind === 'stone' ? masonry(8) : planks(8, WOOD, -0.2);
  const material: Material = (point, normal) => {
    if (Math.abs(normal[0]) > 0.9 || normal[1] < -0.9) return side(point, normal);
    const worn = noise(point[0] / 6, Math.floor(point[2] / 4), 1) * 0.35;
    return [kind === 'stone' ? STONE : WOOD, worn + (normal[2] > 0.9 ? 0 : -0.7)];
  };
  // Each tread crosses the slope at its middle, so a walker on the slope seems to be on the steps.
  const steps = Array.from({ length: length * 4 }, (_, i) =>
    block([0, 0, 0], [TILE, length * TILE - 4 - i * 8, (i + 1) * 4], material),
  );
  return { solids: steps, box: cells(1, length, length) };
}

/** A boarded slope that rises one level towards -y. */
export function ramp(): Model {
  const boards: Material = (point, normal) =>
    normal[2] > 0.3
      ? [WOOD, wrap(point[1], 4) < 0.9 ? -1.3 : hash(Math.floor(point[1] / 4)) * 0.6 - 0.7]
      : [EARTH, -0.2];
  return { solids: [block(...cells(1, 1, 1), boards, [[[0, 0.5, 1], 16]])], box: cells(1, 1, 1) };
}

export function liftPlatform(): Model {
  const strap = (y: number): Solid => block([0, y, 0], [32, y + 3, 4], plain(IRON, 0.2));
  return {
    solids: [block([0, 0, 0], [32, 32, 4], planks(4, STRAW, -0.7)), strap(0), strap(29)],
    box: cells(1, 1, 0.25),
  };
}

/** The mast that the lift runs on. It stands beside the platform's cell. */
export function liftMast(): Model {
  const timber = plain(WOOD, -0.2);
  const rungs = [14, 38, 62, 86].map((z) => block([2, 2, z], [30, 5, z + 3], timber));
  return {
    solids: [
      block([0, 1, 0], [4, 6, 104], timber),
      block([28, 1, 0], [32, 6, 104], timber),
      block([0, 0, 104], [32, 8, 108], plain(WOOD, 0.2)),
      ...rungs,
      column([14, 6.5, 0], 98, [0.6, 0.6], plain(STRAW, 0.5)),
      column([18, 6.5, 0], 98, [0.6, 0.6], plain(STRAW, 0.5)),
      ball([16, 5, 99], 4.5, plain(IRON, 0.6)),
    ],
    box: cells(1, 0.25, 6.75),
  };
}

/** A landing stage along x, one level above the water. */
export function jetty(length: number): Model {
  const end = length * TILE;
  const piles = Array.from({ length: length + 1 }, (_, i) =>
    [3, 29].map((y) => column([3 + (i * (end - 6)) / length, y, 0], 14, [2, 2], plain(WOOD, -0.4))),
  );
  return {
    solids: [block([0, 0, 13], [end, TILE, 16], planks(6, WOOD, -0.1)), ...piles.flat()],
    box: cells(length, 1, 1),
  };
}
