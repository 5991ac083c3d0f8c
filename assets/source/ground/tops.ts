import { hash, noise, pebble, wrap } from '../paint/noise.js';
import { BLOSSOM, colorOf, EARTH, GLOW, GRASS, PLASTER, SAND } from '../paint/palette.js';
import { SEA, STONE, type Paint } from '../paint/palette.js';
import { Picture } from '../paint/picture.js';
import type { Ground, Surface } from './island.js';

/** The tone of open sea, which the scene's background continues. */
export const OPEN_SEA: Paint = [SEA, 1.5];

/** A cell to paint. Textures repeat every tile, so cells with equal surroundings come out equal. */
export interface Site {
  /** The ground at an offset from the cell. */
  near(dx: number, dy: number): Ground;
  /** Chooses the tufts, flowers and glints. */
  variant: number;
}

/** A pixel of the tile: its place in the cell, from 0 to 1, and in the image. */
export interface Spot {
  x: number;
  y: number;
  column: number;
  row: number;
}

type Offset = readonly [number, number];

function offsetsWhere(site: Site, reach: number, test: (ground: Ground) => boolean): Offset[] {
  const offsets: Offset[] = [];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) if (test(site.near(dx, dy))) offsets.push([dx, dy]);
  }
  return offsets;
}

function distanceTo(cells: Offset[], x: number, y: number): number {
  let nearest = Infinity;
  for (const [dx, dy] of cells) {
    const [gapX, gapY] = [Math.max(dx - x, 0, x - dx - 1), Math.max(dy - y, 0, y - dy - 1)];
    nearest = Math.min(nearest, gapX * gapX + gapY * gapY);
  }
  return Math.sqrt(nearest);
}

/** A quadratic B-spline: summed over cells, it rounds the corners of a patch. */
function spline(t: number): number {
  return t < 0.5 ? 0.75 - t * t : 0.5 * Math.max(0, 1.5 - t) ** 2;
}

function weightOf(cells: Offset[], { x, y }: Spot): number {
  let sum = 0;
  for (const [dx, dy] of cells) {
    sum += spline(Math.abs(x - dx - 0.5)) * spline(Math.abs(y - dy - 0.5));
  }
  return sum;
}

export function grain({ x, y }: Spot, frequency: number, seed: number): number {
  return noise(x * frequency, y * frequency, seed, frequency);
}

export function grass(spot: Spot, variant: number): Paint {
  const { column, row } = spot;
  for (let i = 0; i < 5; i++) {
    const [u, v] = [0.2 + 0.6 * hash(variant, i, 1), 0.2 + 0.6 * hash(variant, i, 2)];
    const [dx, dy] = [column - Math.round(32 + (u - v) * 32), row - Math.round((u + v) * 16)];
    if (variant >= 4 && i < 3) {
      const petal = [PLASTER, GLOW, BLOSSOM][variant % 3];
      if (dx === 0 && dy === 0) return [GLOW, 2];
      if (Math.abs(dx) + Math.abs(dy) === 1) return [petal, 4];
      if (dx === 0 && dy === 2) return [GRASS, 2];
    } else if (i < 2 + variant / 2) {
      if (dy === 1 && Math.abs(dx) < 2) return [GRASS, 2.5];
      if ((dy === 0 || dy === -1) && Math.abs(dx) === 1 - dy) return [GRASS, 4];
      if (dx === 0 && dy <= 0 && dy > -3) return [GRASS, 3.5];
    }
  }
  const middle = Math.min(spot.x, spot.y, 1 - spot.x, 1 - spot.y) * 2;
  const patch = grain(spot, 3, variant) * middle + grain(spot, 13, 1) * 0.3;
  return [GRASS, patch > 0.3 ? 3.5 : patch < -0.42 ? 2.5 : 3];
}

export function paving(spot: Spot, variant: number): Paint {
  const stone = pebble(spot.x * 4, spot.y * 4, 2, 4);
  if (stone.margin < 0.11) return [EARTH, 3.5];
  const bevel = stone.margin < 0.24 ? (stone.dx + stone.dy > 0 ? -0.5 : 0.3) : 0;
  // Only stones that lie wholly in this tile may differ from one variant to the next.
  const own = [spot.x * 4 - stone.dx, spot.y * 4 - stone.dy].every((at) => at > 1 && at < 3);
  const shade = own ? hash(Math.floor(stone.id * 999), variant) * 1.3 - 0.4 : stone.id * 0.4;
  return [STONE, 3.7 + shade + bevel];
}

/** Paints the top of a cell. Only water depends on `phase`, which runs from 0 to 1. */
export function paintTop(site: Site, phase: number): Picture {
  const { height, surface } = site.near(0, 0);
  const level = offsetsWhere(site, 1, (ground) => ground.height === height);
  const patches = (...kinds: Surface[]): Offset[] =>
    level.filter((offset) => kinds.includes(site.near(...offset).surface));
  const [wet, paved, trodden, tilled] = [
    patches('water'),
    patches('stone'),
    patches('path', 'stone'),
    patches('soil'),
  ];
  const higher = offsetsWhere(site, 1, (ground) => ground.height > height);
  const lower = offsetsWhere(site, 1, (ground) => ground.height < height);
  const land = offsetsWhere(site, 2, (ground) => ground.surface !== 'water');
  const tall = higher.filter((offset) => site.near(...offset).height > height + 1);
  const share = (cells: Offset[], spot: Spot): number =>
    cells.length && weightOf(cells, spot) / weightOf(level, spot) + grain(spot, 5, 3) * 0.05;
  const tide = Math.sin(phase * Math.PI * 2);

  const water = (spot: Spot, wetness: number): Paint => {
    const ragged = grain(spot, 7, 5);
    const shore = Math.min((wetness - 0.5) * 1.1, distanceTo(higher, spot.x, spot.y));
    const surf = shore < 0.5 ? shore + ragged * 0.04 : 1;
    if (surf < 0.08 + tide * 0.025) return [SEA, 5];
    if (Math.abs(surf - (0.36 - phase * 0.24)) < 0.022 && ragged < phase) return [SEA, 4.5];
    const depth = distanceTo(land, spot.x, spot.y) + grain(spot, 3, 6) * 0.1 + ragged * 0.04;
    const tone = depth < 0.35 ? 3.5 : depth < 0.8 ? 3 : depth < 1.3 ? 2.5 : depth < 1.85 ? 2 : 1.5;
    return [SEA, tone + (land.length === 0 ? glint(spot, site.variant, phase) : 0)];
  };

  const paintAt = (spot: Spot): Paint => {
    const wetness = share(wet, spot);
    if (wetness > 0.5) return water(spot, wetness);
    const fine = grain(spot, 16, 7);
    if (height === 0) return [SAND, wetness > 0.32 ? 2.5 : fine > 0.7 || wetness > 0.2 ? 3 : 3.5];
    if (wetness > 0.4) return [EARTH, 2];
    if (share(paved, spot) > 0.47) return paving(spot, site.variant);
    if (share(tilled, spot) > 0.45)
      return [EARTH, wrap(spot.y * 4, 1) < 0.4 ? 1.5 : 2.3 + fine / 4];
    const wear = share(trodden, spot) + fine * 0.05;
    if (wear > 0.5) return [EARTH, wear < 0.55 ? 3.5 : fine > 0.72 ? 4.5 : fine < -0.7 ? 3.5 : 4];
    if (wear > 0.44) return [GRASS, 2.5];
    if (distanceTo(lower, spot.x, spot.y) < 0.06 + fine * 0.04) return [GRASS, 4];
    return grass(spot, surface === 'grass' && trodden.length < 2 ? site.variant : 0);
  };

  const picture = new Picture(64, 32, [32, 16]);
  picture.forEach((column, row, sx, sy) => {
    const spot = { x: sy / 32 + sx / 64 + 0.5, y: sy / 32 - sx / 64 + 0.5, column, row };
    if (Math.min(spot.x, spot.y) < 0 || Math.max(spot.x, spot.y) > 1) return;
    const [shades, tone] = paintAt(spot);
    // Cliffs shade the ground towards +x, away from the sun.
    const shaded =
      distanceTo(tall, spot.x - 0.42, spot.y + 0.1) < 0.1 + grain(spot, 6, 9) * 0.05 ||
      distanceTo(higher, spot.x - 0.06, spot.y) < 0.08;
    picture.set(column, row, colorOf([shades, tone - (shaded ? 1 : 0)]));
  });
  return picture;
}

/** A short wave crest that swells and fades. */
function glint({ column, row }: Spot, variant: number, phase: number): number {
  if (variant < 2) return 0;
  const swell = Math.sin((phase + variant / 4) * Math.PI * 2);
  const across = Math.abs(column - 22 - variant * 3);
  const crest = 10 + variant * 1.5 + (across > 2 ? 1 : 0);
  return row === Math.floor(crest) && across < 3.5 + swell * 3 ? 1 + swell / 2 : 0;
}
