import {
  addLight,
  Scene,
  serializeScene,
  setLighting,
  type Entity,
  type EntityOptions,
} from 'dimetric/core';
import { plain } from './paint/materials.js';
import { hash, noise, wrap } from './paint/noise.js';
import { IRON, NEEDLE, SEA, STONE } from './paint/palette.js';
import type { Picture } from './paint/picture.js';
import { paintRelief } from './paint/relief.js';
import { block, column, LEVEL, TILE } from './paint/solids.js';
import type { Material, Solid, Vec } from './paint/solids.js';
import { Sheet, type Output } from './sheet.js';

/** `#` a wall, `I` a pillar, `*` a brazier, `%` a crystal, `b` a barrel, `c` a crate, `g` a goblin. */
const PLAN = [
  '#######################',
  '#bb.....#.....%.......#',
  '#b......#..I.....I..g.#',
  '#...*...#.............#',
  '#.............g.......#',
  '#c......#..I.....I..%.#',
  '#cc..g..#.............#',
  '####.##########.#######',
  '#.......#*........#..b#',
  '#..I.I..#..I...I..#...#',
  '#...................g.#',
  '#..I.I..#...@.....#...#',
  '#.......#.........#.*.#',
  '#.*...cb#..I...I..#...#',
  '####.####........b#####',
  '#.......#.......cc#    ',
  '#.%..g..###########    ',
  '#.......#              ',
  '#########              ',
];

const [WALL_LEVELS, PILLAR_LEVELS] = [2, 3.5];
const PILLAR_INSET = 7;
const PILLAR_WIDTH = 1 - (2 * PILLAR_INSET) / TILE;
const VARIANTS = 4;
const FEET: Vec = [TILE / 2, TILE / 2, 0];

/** The stone that a point of a face lies on, and how far within its edge. */
function stoneAt([x, y, z]: Vec, normal: Vec, variant: number): { id: number; margin: number } {
  const isTop = normal[2] > 0.8;
  const [u, v] = isTop ? [x, y] : [normal[0] > normal[1] ? y : x, z];
  const rise = isTop ? 16 : 8;
  const row = Math.floor(v / rise);
  const along = u + (row % 2) * 8;
  const [across, up] = [wrap(along, 16), wrap(v, rise)];
  const margin = Math.min(across, 16 - across, up, rise - up);
  return { id: hash(Math.floor(along / 16), row, variant), margin };
}

function addStonework(
  sheet: Sheet,
  name: string,
  variant: number,
  shape: (m: Material) => Solid[],
): Picture {
  const grain = ([x, y, z]: Vec): number => noise((x + z) / 4, (y + z) / 4, variant);
  const material: Material = (point, normal) => {
    const { id, margin } = stoneAt(point, normal, variant);
    if (margin < 0.7) return id < 0.25 ? [NEEDLE, -1.2] : [STONE, -1.9];
    return [STONE, id * 0.9 - 0.9 + grain(point) * 0.25];
  };
  const bump = (point: Vec, normal: Vec): number =>
    0.6 * Math.min(stoneAt(point, normal, variant).margin, 2) + 0.45 * grain(point);
  const { picture, maps } = paintRelief(shape(material), FEET, { outline: 0, bump });
  sheet.addMapped(name, picture, { normal: maps.normal });
  return picture;
}

/** The scene of the dungeon example, and its art. */
export function addDungeon(output: Output): void {
  const scene = new Scene({ background: '#000000' });
  const sheet = new Sheet('dungeon-art');
  const slab = (from: number, to: number, gap: number, material: Material): Solid =>
    block([gap, gap, from], [TILE - gap, TILE - gap, to], material);
  const addTiles = (name: string, levels: number): number[] =>
    Array.from({ length: VARIANTS }, (_, variant) => {
      const image = `${name}-${variant}`;
      const { height, anchor } = addStonework(sheet, image, variant, (material) => [
        slab(-0.01, levels * LEVEL, 0, material),
      ]);
      const offset = [TILE - anchor[0], height - anchor[1] - TILE / 2] as const;
      const size = levels > 0 ? ([1, 1, levels] as const) : null;
      return scene.tiles.add({ image, offset, size, solid: levels > 0 });
    });
  const [floors, walls] = [addTiles('floor', 0), addTiles('wall', WALL_LEVELS)];
  const top = PILLAR_LEVELS * LEVEL;
  addStonework(sheet, 'pillar', 0, (material) => [
    slab(0, 5, PILLAR_INSET, material),
    slab(5, top - 5, PILLAR_INSET + 2, material),
    slab(top - 5, top, PILLAR_INSET, material),
  ]);

  const iron = plain(IRON, 0.6);
  const brazier = [
    column([0, 0, 0], 3, [6, 2], iron),
    column([0, 0, 3], 9, [2, 2], iron),
    column([0, 0, 12], 6, [3, 8], iron),
  ];
  const shards = [
    [0, 0, 26],
    [5, -3, 16],
    [-4, 4, 13],
  ].map(([x, y, tall]) => column([x, y, 0], tall, [4, 0.5], plain(SEA, 0.3)));
  for (const [name, solids] of Object.entries({ brazier, crystal: shards })) {
    const { picture, maps } = paintRelief(solids, [0, 0, 0], {});
    sheet.addMapped(name, picture, { normal: maps.normal });
  }
  sheet.writeTo(output);

  const floor = scene.addTileLayer({ name: 'floor' });
  const upright = scene.addTileLayer({ name: 'walls', band: 'actor' });
  for (const [y, row] of PLAN.entries()) {
    for (const [x, sign] of Array.from(row).entries()) {
      const variant = Math.floor(hash(x, y, 3) * VARIANTS);
      if (sign !== ' ') floor.setTile(x, y, floors[variant]);
      if (sign === '#') upright.setTile(x, y, walls[variant]);
      else furnish(scene, sign, x + 0.5, y + 0.5);
    }
  }
  for (const name of ['dungeon-art', 'props', 'glows', 'halo', 'figures', 'fighters'])
    scene.art.addAtlas(`${name}.json`);
  setLighting(scene, { ambient: '#242a4a' });
  output.documents['dungeon.json'] = serializeScene(scene);
}

function furnish(scene: Scene, sign: string, x: number, y: number): void {
  const position = [x, y, 0] as const;
  const scenery = (options: EntityOptions): Entity =>
    scene.add({ position, solid: true, hideInFog: false, ...options });
  // His own torch is so near that it would bleach him.
  const torchlit = { lit: false, tint: '#ffe8d0' };
  if (sign === '@') scene.add({ id: 'hero', image: 'hero-idle-s', position, ...torchlit });
  if (sign === 'g') scene.add({ image: 'goblin-idle-s', position, data: 'goblin' });
  if (sign === 'I') scenery({ image: 'pillar', size: [PILLAR_WIDTH, PILLAR_WIDTH, PILLAR_LEVELS] });
  if (sign === 'b') scenery({ image: 'barrel', size: [0.45, 0.45, 1.25] });
  if (sign === 'c') scenery({ image: 'crate', size: [0.75, 0.75, 1] });
  if (sign === '%') {
    const parent = scenery({ image: 'crystal', lit: false });
    addLight(scene, {
      parent,
      position: [x, y, 1.5],
      color: '#48b8ff',
      radius: 6.5,
      intensity: 2,
      shadows: true,
    });
  }
  if (sign !== '*') return;
  const parent = scenery({ image: 'brazier' });
  const unlit = { parent, lit: false, hideInFog: false, pickable: false };
  scene.add({ ...unlit, image: 'flame', position: [x, y, 1] });
  scene.add({ ...unlit, image: 'halo', position: [x, y, 1.7], blend: 'add' });
  addLight(scene, {
    parent,
    position: [x, y, 1.9],
    color: '#ff8838',
    radius: 7,
    intensity: 2.2,
    shadows: true,
  });
}
