import { LIMITS } from '../../math/checks.js';
import { Fields } from '../fields.js';
import type { Files } from '../files.js';
import { resolvePath } from '../paths.js';

const MAX_MAPS = 100_000;

/** A map of a world, and where its picture lies there, in pixels. */
export interface WorldEntry {
  /** Its file, from the world's. */
  name: string;
  x: number;
  y: number;
  /** 0 if the world does not say. */
  width: number;
  height: number;
}

/** The maps that a `.world` lists, and then those that its patterns match. */
export async function readWorldFile(
  json: unknown,
  file: string,
  files: Files,
): Promise<WorldEntry[]> {
  const root = new Fields(json, file);
  const each = (key: string): Fields[] =>
    root.list(key).map((value, i) => new Fields(value, file, `${key}[${i}]`));
  const entries = each('maps').map((map) => ({
    name: resolvePath('', map.string('fileName')),
    x: map.number('x', { fallback: 0 }),
    y: map.number('y', { fallback: 0 }),
    width: sizeOf(map, 'width'),
    height: sizeOf(map, 'height'),
  }));
  const patterns = each('patterns');
  if (patterns.length > 0 && !files.list) {
    const advice = 'list the maps under "maps", or give `files` a `list`';
    throw root.error(`a folder cannot be listed from here; ${advice}`, 'patterns');
  }
  const names = patterns.length > 0 ? await files.list!(resolvePath(file, '.') || '.') : [];
  const all = entries.concat(patterns.flatMap((pattern) => matchesOf(pattern, names.toSorted())));
  if (all.length === 0) throw root.error('this world has no maps');
  if (all.length > MAX_MAPS)
    throw root.error(`it has ${all.length} maps; the limit is ${MAX_MAPS}`);
  return all;
}

function sizeOf(fields: Fields, key: string): number {
  return fields.number(key, { fallback: 0, min: 0, max: LIMITS.coordinate * LIMITS.imageSide });
}

function matchesOf(pattern: Fields, names: string[]): WorldEntry[] {
  const expression = expressionOf(pattern);
  const place = (axis: string, digits: string): number =>
    (parseInt(digits) || 0) * pattern.number(`multiplier${axis}`, { fallback: 1 }) +
    pattern.number(`offset${axis}`, { fallback: 0 });
  const [width, height] = [sizeOf(pattern, 'mapWidth'), sizeOf(pattern, 'mapHeight')];
  return names.flatMap((name) => {
    const match = expression.exec(name.normalize());
    return match ? { name, x: place('X', match[1]), y: place('Y', match[2]), width, height } : [];
  });
}

function expressionOf(pattern: Fields): RegExp {
  const source = pattern.string('regexp').normalize();
  try {
    // The empty choice matches, and so shows how many groups there are.
    if (new RegExp(`${source}|`).exec('')!.length === 3) return new RegExp(source);
  } catch {
    // It is refused below.
  }
  throw pattern.mismatch('regexp', 'a regular expression with two groups, for x and y');
}
