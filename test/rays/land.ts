// Seeded rolling terrain, and what lies and stands on it.
import { image } from '../reference/compare/scenes.js';
import type { Planner } from './plans.js';

const placeOf = ({ file: { terrain } }: Planner, [x, y]: number[]) =>
  terrain.heights[y - terrain.origin[1]][x - terrain.origin[0]];

/** A diamond with a plain rim and a pattern inside, which may have holes. */
function groundTile(p: Planner, hasHoles: boolean): number {
  const { tileWidth, tileHeight } = p.setting.tiles;
  const [red, green, blue] = p.rgb();
  const name = `ground ${p.file.tiles.length}`;
  p.images[name] = image(tileWidth, tileHeight, (x, y) => {
    const outward = Math.abs((2 * x + 1) / tileWidth - 1) + Math.abs((2 * y + 1) / tileHeight - 1);
    if (outward > 0.6) return [red, green, blue, outward > 1 ? 0 : 255];
    const isHole = hasHoles && ((x >> 2) + (y >> 1)) % 3 === 0;
    return [red + 3 * (x >> 2), green + 5 * (y >> 1), 255 - blue, isHole ? 0 : 255];
  });
  return p.file.tiles.push({ image: name });
}

export const LAND = {
  /** Most neighbours share their corners. Some cells stand out with cliffs, and some are holes. */
  rolling({ file, setting: { origin }, grid, oneOf, hex, random }: Planner) {
    const levels = Array.from({ length: 64 }, (_, i) =>
      i < 19 ? oneOf(0, 0, 0, 1) : oneOf(1, 1, 1, 1, 2, 1.5, 3.5),
    );
    const slopes: unknown[] = [];
    const heights = grid((x, y) => {
      if (random() < 0.05) return null;
      const lift = oneOf(0, 0, 0, 0, 0, 0, 0, 1);
      const corners = [0, 1, 9, 8].map((step) => levels[8 * y + x + step] + lift);
      const low = Math.min(...corners);
      const rises = corners.map((level) => level - low);
      if (rises.some((rise) => rise > 0)) slopes.push([origin + x, origin + y, rises]);
      return low;
    });
    const colors = grid((x, y) => (heights[y][x] === null ? null : hex()));
    file.terrain = { origin: [origin, origin], heights, colors, slopes };
  },

  /** Tiles on most tops, and a ground layer. */
  draped(p: Planner) {
    const { terrain, layers } = p.file;
    const [grass, sand, road] = [false, false, true].map((holes) => groundTile(p, holes));
    const some = (...tiles: (number | null)[]) =>
      p.grid((x, y) => (terrain.heights[y][x] === null ? null : p.oneOf(...tiles)));
    terrain.tiles = some(grass, grass, sand, null);
    layers.push({ name: 'roads', origin: terrain.origin, tiles: some(road, null) });
  },

  /** Flat entities that lie across several cells, each with its middle on a slope's first corner. */
  decals(p: Planner) {
    for (let i = 0; i < 3; i++) {
      const [x, y, [rise]] = p.oneOf<any>(...p.file.terrain.slopes);
      const position = [x + 1 / 256, y + 1 / 256, placeOf(p, [x, y]) + rise];
      const size = [1 + p.upTo(1.5, 0.25), 1 + p.upTo(1.5, 0.25), 0];
      const look = [
        { color: p.hex() },
        { color: `${p.hex()}90` },
        { image: p.art(1.5, 1.5, false) },
      ];
      p.add(1, () => ({ position, size, ...look[i] }));
    }
  },

  /** Art that reaches below its feet, on the facet along each cell's first edge. */
  walkers(p: Planner) {
    for (const [x, y, [a, b, c, d]] of p.file.terrain.slopes.filter(() => p.random() < 0.25)) {
      const alongY = Math.abs(b - d) < Math.abs(a - c) ? d - a : c - b;
      const position = [x + 0.5, y + 0.25, placeOf(p, [x, y]) + (a + b) / 2 + alongY / 4];
      const name = p.art(0.75, 2, false);
      const { width, height } = p.images[name];
      const anchor = [width / 2, Math.round(0.8 * height)];
      p.add(1, () => ({ position, image: name, anchor, size: [0.4, 0.4, 2] }));
    }
  },
};
