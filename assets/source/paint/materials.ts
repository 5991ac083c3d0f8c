import { hash, noise, wrap } from './noise.js';
import { GRASS, PLASTER, STONE, WOOD, type Shades } from './palette.js';
import type { Material, Vec } from './solids.js';

/** Whole-pixel texture coordinates on a face: along it, and up (or across, on a top). */
export function faceCoordinates([x, y, z]: Vec, normal: Vec): [number, number] {
  if (normal[2] > 0.8) return [Math.floor(x), Math.floor(y)];
  return [Math.floor(Math.abs(normal[0]) > Math.abs(normal[1]) ? y : x), Math.floor(z)];
}

export function plain(shades: Shades, tone = 0): Material {
  return () => [shades, tone];
}

/** Coursed blocks with lit top edges, and moss up to `mossHeight`. */
export function masonry(mossHeight = 0, course = 6, length = 11): Material {
  return (point, normal) => {
    const [u, v] = faceCoordinates(point, normal);
    const rise = normal[2] > 0.8 ? 8 : course;
    const row = Math.floor(v / rise);
    const along = u + Math.floor(hash(row, 5) * length);
    const joint = wrap(v, rise) === 0 || wrap(along, length) === 0;
    const moss = noise(u / 5, v / 3, 3) * 0.6 + noise(u / 17, v / 9, 4) - point[2] / mossHeight;
    if (mossHeight > 0 && moss > -0.25) return [GRASS, joint ? -1.3 : -0.6];
    if (joint) return [STONE, -0.9];
    const worn = hash(Math.floor(along / length), row, 9) * 0.9 - 0.5;
    return [STONE, worn + (wrap(v, rise) === rise - 1 ? 0.4 : 0)];
  };
}

/** Boards `width` wide. They run upwards on a wall, and along y on a top. */
export function planks(width = 5, shades: Shades = WOOD, tone = 0): Material {
  return (point, normal) => {
    const [u, v] = faceCoordinates(point, normal);
    const board = Math.floor(u / width);
    if (wrap(u, width) === 0) return [shades, tone - 0.9];
    return [shades, tone + hash(board, 3) * 0.6 - 0.3 + noise(u, v / 7, board) * 0.22];
  };
}

/** Plaster between dark beams, on a stone plinth. Beams cross every `storey` pixels. */
export function halfTimber(storey: number, start: number, plinth = 8): Material {
  const stones = masonry(4, 4, 8);
  return (point, normal) => {
    if (normal[2] > 0.8) return [WOOD, -1.2];
    const [along, v] = faceCoordinates(point, normal);
    if (v < plinth) return stones(point, normal);
    const [u, up] = [wrap(along - start, 26), wrap(v, storey)];
    const beam = u < 3 || up >= storey - 3 || v < plinth + 2;
    const brace = Math.abs(storey - 12 + Math.min(u - 2, 26 - u) - up) < 1.5;
    if (beam || brace) return [WOOD, -0.9 + noise(along / 2, v / 5, 1) * 0.25];
    return [PLASTER, 0.35 + noise(along / 6, v / 4, 2) * 0.28];
  };
}

/** Overlapping tiles on a roof whose ridge runs along x. */
export function roofTiles(shades: Shades): Material {
  return ([x, , z], normal) => {
    if (normal[2] < 0.2) return [WOOD, -0.4];
    const row = Math.floor(z / 4);
    const [along, up] = [x + row * 3, wrap(z, 4)];
    const weathered = hash(Math.floor(along / 6), row) * 0.7 + noise(x / 22, z / 9, 6) * 0.3;
    const gap = up > 3.2 ? -1 : wrap(along, 6) < 1 ? -0.6 : up < 0.8 ? 0.4 : 0;
    return [shades, weathered + gap - 1.1];
  };
}

/** Layered straw on a roof whose ridge runs along x. */
export function thatch(shades: Shades): Material {
  return ([x, , z]) => {
    const ragged = z + noise(x / 1.5, 0, 8) * 0.9;
    const layer = wrap(ragged, 8) / 8;
    const stalk = noise(x, z / 5, Math.floor(ragged / 8)) * 0.45;
    return [shades, stalk - 0.1 - layer * 0.7 - (layer > 0.85 ? 0.6 : 0)];
  };
}
