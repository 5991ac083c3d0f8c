/**
 * Paints the art of the heights example, docs/examples/heights/blocks.png, and its picture:
 *
 *     npx tsx test/formats/tiled/maps/make-blocks.ts
 */
import { join } from 'node:path';
import { renderReference } from '../../../../src/reference/render-reference.js';
import { loadScene } from '../../../../src/tools/testing/load.js';
import { writePng } from '../../../../src/tools/testing/png.js';

type Rgb = number[];
/** The colour of a solid at a point of its cell, each axis from 0 to 1, or nothing in the air. */
type Solid = (x: number, y: number, z: number) => Rgb | false;

const DOCS = join(import.meta.dirname, '../../../../docs');
const SIDE = 64;
const STEPS = 256;

function speckled(color: Rgb, ...point: number[]): Rgb {
  const [x, y, z] = point.map((value) => Math.floor(value * 11));
  const noise = Math.abs(Math.sin(x * 12.9 + y * 78.2 + z * 37.7) * 437) % 1;
  return color.map((channel) => channel * (0.96 + 0.08 * noise));
}

const rim = (color: Rgb, x: number, y: number): Rgb =>
  Math.min(x, y) < 0.04 ? color.map((channel) => channel * 0.88) : color;

const grass: Solid = (x, y, z) =>
  speckled(
    z > 0.8 + 0.04 * Math.sin(19 * (x + y)) ? rim([124, 184, 84], x, y) : [166, 122, 84],
    x,
    y,
    z,
  );
const stone: Solid = (x, y, z) =>
  speckled(z % 0.5 < 0.05 ? [132, 134, 146] : rim([184, 186, 196], x, y), x, y, z);
const water: Solid = (x, y, z) => z < 0.85 && speckled([84, 156, 214], x, y, 0);
/** It rises toward −y. */
const ramp: Solid = (x, y, z) =>
  z <= 1 - y && speckled(y % 0.2 < 0.04 ? [176, 140, 92] : [222, 186, 128], x, y, 0);
const pawn: Solid = (x, y, z) => {
  const radius = Math.hypot(x - 0.5, y - 0.5);
  if (Math.hypot(radius, (z - 0.82) * 0.8) < 0.14) return [248, 214, 176];
  return z < 0.7 && radius < 0.22 - 0.16 * z && [214, 66, 58];
};

/** Follows a pixel's ray from the front until it meets the solid. */
function shade(solid: Solid, column: number, row: number): number[] {
  const inside: Solid = (...point) => point.every((t) => t >= 0 && t <= 1) && solid(...point);
  const [u, v] = [(column + 0.5) / 32 - 1, (row + 0.5) / 16 - 2];
  for (let step = STEPS; step >= 0; step--) {
    const z = step / STEPS;
    const [x, y] = [(v + 2 * z + u) / 2, (v + 2 * z - u) / 2];
    const color = inside(x, y, z);
    if (!color) continue;
    const light = !inside(x, y, z + 2 / STEPS) ? 1 : x > y ? 0.68 : 0.84;
    return [...color.map((channel) => Math.min(255, channel * light)), 255];
  }
  return [0, 0, 0, 0];
}

const solids = [grass, stone, water, ramp, pawn];
const width = SIDE * solids.length;
const data = new Uint8Array(4 * width * SIDE);
for (let at = 0; at < width * SIDE; at++) {
  const [x, y] = [at % width, Math.floor(at / width)];
  data.set(shade(solids[Math.floor(x / SIDE)], x % SIDE, y), 4 * at);
}
await writePng(join(DOCS, 'examples/heights/blocks.png'), { width, height: SIDE, data });
const scene = await loadScene(join(DOCS, 'examples/heights/hill.tmx'));
await writePng(join(DOCS, 'images/hill.png'), renderReference(scene));
