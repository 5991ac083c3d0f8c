/**
 * Draws the art of these maps, then has Tiled draw each map into expected/ and save it again
 * into json/. Needs `tiled` and `tmxrasterizer` (Debian's `tiled` package; the committed pictures are from 1.8.2):
 *
 *     npx tsx test/formats/tiled/maps/make.ts
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { encodePng } from '../../../../src/tools/testing/png.js';

type Paint = (x: number, y: number) => number[];

const CLEAR = [0, 0, 0, 0];
const HUES = [
  [220, 60, 50],
  [60, 170, 80],
  [60, 100, 220],
  [230, 190, 50],
];

function write(file: string, width: number, height: number, paint: Paint): void {
  const data = new Uint8Array(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set(paint(i % width, Math.floor(i / width)), 4 * i);
  writeFileSync(file, encodePng({ width, height, data }));
}

/** Quarters of different brightness, so that every flip and turn looks different. */
function quartered(hue: number, right: boolean, lower: boolean): number[] {
  const brightness = 1 - 0.2 * Number(right) - 0.4 * Number(lower);
  return [...HUES[hue].map((channel) => Math.round(channel * brightness)), 255];
}

/** Four 32×16 diamonds in a row. */
function diamonds(outside: number[]): Paint {
  return (x, y) =>
    Math.abs((x % 32) - 15.5) + 2 * Math.abs(y - 7.5) <= 16
      ? quartered(x >> 5, x % 32 >= 16, y >= 8)
      : outside;
}

/** The editor sorts objects by the screen's y, and the rasterizer by the stored one. */
function inEditorsOrder(map: string): string {
  const down = (object: string): number =>
    [...object.matchAll(/ [xy]="(\d+)"/g)].reduce((sum, [, value]) => sum + Number(value), 0);
  const objects = map.match(/<object .*/g)!.sort((a, b) => down(a) - down(b));
  return map
    .replace('<objectgroup', '$& draworder="index"')
    .replace(/<object .*/g, () => objects.shift()!);
}

process.chdir(import.meta.dirname);
for (const folder of ['art', 'expected', 'json']) mkdirSync(folder, { recursive: true });
write('art/floor.png', 128, 16, diamonds(CLEAR));
write('art/keyed.png', 128, 16, diamonds([255, 0, 255, 255]));
// Four 16×32 posts, each with a corner cut off.
write('art/posts.png', 64, 32, (x, y) =>
  x % 16 >= 12 && y < 4 ? CLEAR : quartered(x >> 4, x % 16 >= 8, y >= 16),
);

const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
// Tiled 1.8.2 does not draw an image that is embedded in a tileset.
const maps = readdirSync('.').filter(
  (name) => /\.tm[xj]$/.test(name) && !name.startsWith('embedded'),
);
for (const map of maps) {
  // The rasterizer leaves out objects from XML templates, so the editor first writes them in full.
  const source = /^(templates|objects-topdown)/.test(map) ? 'rewritten.tmx' : map;
  if (map.startsWith('templates'))
    execFileSync('tiled', ['--export-map', 'tmx', '--detach-templates', map, source], { env });
  else if (source !== map) writeFileSync(source, inEditorsOrder(readFileSync(map, 'utf8')));
  const output = `expected/${map.slice(0, -4)}.png`;
  execFileSync('tmxrasterizer', ['--no-smoothing', source, output], { env });
  if (source !== map) rmSync(source);
  // The same map as the editor saves it in JSON.
  if (map.endsWith('.tmx')) {
    execFileSync(
      'tiled',
      ['--export-map', 'json', '--minimize', map, `json/${map.slice(0, -4)}.tmj`],
      { env },
    );
  }
}
for (const world of ['listed.world', 'patterned/land.world']) {
  const output = `expected/${world.split(/[./]/)[0]}-world.png`;
  execFileSync('tmxrasterizer', ['--no-smoothing', world, output], { env });
}
