import type { ClippedDraw, SortBox } from 'dimetric/core';

export interface Tiles {
  tileWidth: number;
  tileHeight: number;
  unitZ: number;
}

export function seededRandom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export const box = (x0, x1, y0, y1, z0, z1, more = {}): SortBox => ({
  x0,
  x1,
  y0,
  y1,
  z0,
  z1,
  ...more,
});

export const intersect = (a: SortBox, b: SortBox) =>
  a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1 && a.z0 < b.z1 && b.z0 < a.z1;

/** Rods along each axis, packed without intersecting: the shape that makes cycles. */
export function tangle(seed: number, count: number, side: number, step = 0.25) {
  const random = seededRandom(seed);
  const upTo = (limit: number) => Math.floor((random() * limit) / step) * step;
  const boxes: SortBox[] = [];
  for (let tries = 0; boxes.length < count && tries < 50 * count; tries++) {
    const size = [0, 1, 2].map(() => step + upTo(1));
    size[tries % 3] += 1 + upTo(4);
    const [x, y, z] = [upTo(side), upTo(side), upTo(8)];
    const next = box(x, x + size[0], y, y + size[1], z, z + 2 * size[2]);
    if (!boxes.some((other) => intersect(other, next))) boxes.push(next);
  }
  return boxes;
}

/** A slab test in 3D: how far towards the viewer a pixel's ray leaves the box, or null. */
export function castRay(b: SortBox, sx: number, sy: number, tiles: Tiles) {
  const x = sy / tiles.tileHeight + sx / tiles.tileWidth;
  const y = sy / tiles.tileHeight - sx / tiles.tileWidth;
  const rise = tiles.tileHeight / tiles.unitZ;
  const enter = Math.max(b.x0 - x, b.y0 - y, b.z0 / rise);
  const leave = Math.min(b.x1 - x, b.y1 - y, b.z1 / rise);
  return leave >= enter ? leave : null;
}

export function screenBounds(b: SortBox, { tileWidth, tileHeight, unitZ }: Tiles) {
  return {
    left: ((b.x0 - b.y1) * tileWidth) / 2,
    right: ((b.x1 - b.y0) * tileWidth) / 2,
    top: ((b.x0 + b.y0) * tileHeight) / 2 - b.z1 * unitZ,
    bottom: ((b.x1 + b.y1) * tileHeight) / 2 - b.z0 * unitZ,
  };
}

/** The boxes painted at a point, first to last. */
export function paintedAt(
  boxes: SortBox[],
  draws: ClippedDraw[],
  sx: number,
  sy: number,
  tiles: Tiles,
) {
  return draws
    .filter(
      (draw) =>
        sx >= draw.clipLeft &&
        sx < draw.clipRight &&
        castRay(boxes[draw.index], sx, sy, tiles) !== null,
    )
    .map((draw) => draw.index);
}

/** Counts the points where the painter's whole stack of boxes, not only its top, is not the ray's. */
export function wrongPoints(boxes: SortBox[], draws: ClippedDraw[], tiles: Tiles, spacing = 2) {
  const bounds = boxes.map((b) => screenBounds(b, tiles));
  let wrong = 0;
  const right = Math.max(...bounds.map((b) => b.right));
  // Off the grid that boxes sit on, so that no ray grazes an edge.
  for (let sx = Math.min(...bounds.map((b) => b.left)) + 0.0137; sx < right; sx += spacing) {
    const column = [...boxes.keys()].filter((i) => bounds[i].left < sx && sx < bounds[i].right);
    const columnDraws = draws.filter((draw) => column.includes(draw.index));
    const bottom = Math.max(...column.map((i) => bounds[i].bottom));
    for (
      let sy = Math.min(...column.map((i) => bounds[i].top)) + 0.0291;
      sy < bottom;
      sy += spacing
    ) {
      const hits = column.filter((i) => castRay(boxes[i], sx, sy, tiles) !== null);
      hits.sort((a, b) => castRay(boxes[a], sx, sy, tiles)! - castRay(boxes[b], sx, sy, tiles)!);
      if (hits.join() !== paintedAt(boxes, columnDraws, sx, sy, tiles).join()) wrong++;
    }
  }
  return wrong;
}
