/** Tiled's terrain sets become the `joins` of their tiles. */
import { SIDES, type TileJoins } from '../../scene/cells/tile-fields.js';
import { describe, type Fields } from '../fields.js';
import { InputError } from '../input-error.js';
import type { Conversion } from './conversion.js';
import { tileEntries } from './read-tileset.js';

interface WangSet {
  name: string;
  colors: Fields[];
  /** By tile, the colour on each side in Tiled's order, which is ours. They count from 1. */
  tiles: Map<number, number[]>;
}

/** A set that cannot be read costs the map only a warning. */
export function addWangSets({ map, scene, kinds, warn }: Conversion): void {
  const setNames = new Set<string>();
  map.tilesets.forEach(({ firstGid, tileset: { terrainSource: source } }, index) => {
    if (!source) return;
    const endGid = map.tilesets[index + 1]?.firstGid ?? Infinity;
    try {
      const entries = new Map(tileEntries(source).map((tile) => [tile.integer('id'), tile]));
      for (const set of readSets(source, entries)) {
        const name = unique(set.name || 'Terrains', setNames);
        const colorNames = new Set<string>();
        const terrains = set.colors.map((color, at) =>
          unique(color.string('name', '') || `${at + 1}`, colorNames),
        );
        for (const [id, colors] of set.tiles) {
          const gid = firstGid + id;
          if (gid >= endGid || !kinds[gid] || !colors.some(Boolean)) continue;
          const weighed = [entries.get(id), ...colors.map((color) => set.colors[color - 1])];
          const weight = Math.min(
            1e9,
            weighed.reduce((product, one) => product * chanceOf(one), 1),
          );
          const sides = SIDES.map((side, at) => [side, terrains[colors[at] - 1]]);
          const joins: TileJoins = {
            ...Object.fromEntries(sides),
            ...(weight !== 1 && { weight }),
          };
          scene.tiles.set(gid, { joins: { ...scene.tiles.get(gid)!.joins, [name]: joins } });
        }
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(`${error.reason}; its terrain sets cannot be painted with`, error);
    }
  });
}

function readSets(tileset: Fields, tiles: Map<number, Fields>): WangSet[] {
  const sets = tileset.children('wangsets').map((entry): WangSet => {
    const name = entry.string('name', '');
    const set = tileset.within(entry.values, `terrain set ${describe(name)}`);
    const colors = set.children('colors');
    if (colors.length === 0 && set.children('wangtiles').length > 0) {
      throw set.error('it is from before Tiled 1.5; save the tileset again');
    }
    // Changing a set's type leaves the colours of the other sides behind.
    const type = set.choice('type', ['mixed', 'corner', 'edge']);
    const counts = (side: number): boolean => type !== (side % 2 === 0 ? 'corner' : 'edge');
    const entries = set
      .children('wangtiles')
      .map((tile): [number, number[]] => [
        tile.integer('tileid', { min: 0 }),
        numbers(tile, 'wangid', 8, 0, colors.length).map((color, side) =>
          counts(side) ? color : 0,
        ),
      ]);
    return { name, colors, tiles: new Map(entries) };
  });
  const colors = tileset.children('terrains');
  if (colors.length === 0) return sets;
  // Before Tiled 1.5 a tile listed its corners itself, counted from 0, in reading order.
  const old = [...tiles]
    .filter(([, tile]) => tile.has('terrain'))
    .map(([id, tile]): [number, number[]] => {
      const [top, right, left, bottom] = numbers(tile, 'terrain', 4, -1, colors.length - 1).map(
        (color) => color + 1,
      );
      return [id, [0, right, 0, bottom, 0, left, 0, top]];
    });
  return [...sets, { name: '', colors, tiles: new Map(old) }];
}

/** An array, or text with commas, in which a gap stands for `none`. */
function numbers(owner: Fields, key: string, count: number, none: number, max: number): number[] {
  const given = owner.get(key);
  const items = typeof given === 'string' ? given.split(',') : owner.list(key);
  const values = items.map((item) => (item === '' ? none : Number(item)));
  const fits = (value: number): boolean => Number.isInteger(value) && value >= none && value <= max;
  if (values.length === count && values.every(fits)) return values;
  throw owner.mismatch(key, `${count} numbers up to ${max}`);
}

function chanceOf(thing: Fields | undefined): number {
  return thing?.number('probability', { fallback: 1, min: 0 }) ?? 1;
}

function unique(name: string, taken: Set<string>): string {
  let free = name;
  for (let n = 2; taken.has(free); n++) free = `${name} ${n}`;
  taken.add(free);
  return free;
}
