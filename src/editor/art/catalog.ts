// What the palette offers: the scene's art, sorted by what it is good for.
import { framesOfArt, listArt, type ArtShape, type Scene, type TileRef } from 'dimetric';

export type Role = 'ground' | 'thing' | 'wall' | 'floor' | 'door' | 'window' | 'stairs' | 'roof';

export interface Brush {
  /** Unique in the catalog. For plain art, that art's name. */
  id: string;
  label: string;
  /** The pack that it came with. */
  group: string;
  role: Role;
  /** The art that shows it. `null` is a plain box. */
  image: string | null;
  /** What it paints: one of these, by the cell. */
  tiles: TileRef[];
  /** Or a terrain of a set, whose tiles join. */
  joins?: { set: string; terrain: string };
}

const PLAIN_ROLES: Role[] = ['thing', 'wall', 'floor', 'door', 'window', 'stairs'];
const KIT_FAMILY = /^(kit\/(ground|patch)\/(\w+))\/\d+$/;

export function catalogOf(scene: Scene, hidden: ReadonlySet<string>): Brush[] {
  const brushes = new Map<string, Brush>();
  const { names } = listArt(scene);
  for (const name of names) {
    if (hidden.has(name) || name.startsWith('kit/part/')) continue;
    const [, family, kind, label] = KIT_FAMILY.exec(name) ?? [];
    if (!family) brushes.set(name, brushOfArt(scene, name));
    else if (brushes.has(family)) brushes.get(family)!.tiles.push(name);
    else {
      const joins = kind === 'patch' ? { set: family, terrain: label } : undefined;
      const brush = { id: family, label, group: 'kit', image: name, tiles: [name], joins };
      brushes.set(family, { ...brush, role: 'ground' });
    }
  }
  const terrains = addKindsOfTile(scene, brushes);
  const plain = PLAIN_ROLES.map((role): Brush => {
    const label = `plain ${role === 'thing' ? 'box' : role}`;
    return { id: label, label, group: 'plain', role, image: null, tiles: [] };
  });
  return [...terrains, ...brushes.values(), ...plain];
}

/** A map's own kinds of tile have offsets and rules that their art lacks. Gives the terrains among them. */
function addKindsOfTile(scene: Scene, brushes: Map<string, Brush>): Iterable<Brush> {
  const terrains = new Map<string, Brush>();
  const seen = new Set<Brush>();
  for (let id = 1; id <= scene.tiles.count; id++) {
    const { image, joins } = scene.tiles.get(id) ?? {};
    const brush = brushes.get(image ?? '');
    if (!brush) continue;
    if (!seen.has(brush)) brush.tiles = [id];
    seen.add(brush);
    for (const [set, { weight: _, ...sides }] of Object.entries(joins ?? {})) {
      const shown = new Set(Object.values(sides));
      for (const terrain of shown) {
        const key = `${set}: ${terrain}`;
        // A tile of that terrain alone shows it best.
        if (terrains.has(key) && shown.size > 1) continue;
        const own = { id: key, label: terrain, group: set, joins: { set, terrain } };
        terrains.set(key, { ...brush, ...own, role: 'ground' });
      }
    }
  }
  return terrains.values();
}

function brushOfArt(scene: Scene, name: string): Brush {
  const [, group = '', rest] = /^(?:([^/]+)\/)?(.+)$/s.exec(name)!;
  const words = rest.replace(/\.\w{3,4}$/, '').replace(/(?<=[a-z])(?=[A-Z])|[-_/]/g, ' ');
  const label = (/^\d+$/.test(words) ? `${group} ${words}` : words).toLowerCase();
  return { id: name, label, group, role: roleOf(scene, name, label), image: name, tiles: [name] };
}

/** The size of the box round a shape. */
export function extentOf(shape: Readonly<ArtShape> | null): [number, number, number] | null {
  const { parts, size } = shape ?? {};
  if (!parts) return size ? [size[0], size[1], size[2] ?? 1] : null;
  const span = (axis: number): number => {
    const share = axis === 2 ? 0 : 0.5;
    const lows = parts.map((part) => part.offset[axis] - share * part.size[axis]);
    return Math.max(...lows.map((low, i) => low + parts[i].size[axis])) - Math.min(...lows);
  };
  return [span(0), span(1), span(2)];
}

function roleOf(scene: Scene, name: string, label: string): Role {
  const shape = scene.art.getShape(name);
  const extent = extentOf(shape);
  if (shape?.ramp) return 'stairs';
  if (!extent) return !shape?.solid && isDiamond(scene, name) ? 'ground' : 'thing';
  const [short, long] = [Math.min(extent[0], extent[1]), Math.max(extent[0], extent[1])];
  if (Math.abs(long - 1) > 0.1) return 'thing';
  if (name.startsWith('kit/') && label.endsWith('roof')) return 'roof';
  if (shape?.walkable && extent[2] <= 0.5) return 'floor';
  if (short > 0.5 || extent[2] < 1.5) return 'thing';
  if (/door|gate|arch/.test(label)) return 'door';
  return /window/.test(label) ? 'window' : 'wall';
}

function isDiamond(scene: Scene, name: string): boolean {
  const [frame] = framesOfArt(scene, name);
  if (!frame) return false;
  const { tileWidth, tileHeight } = scene.projection;
  const { scale = 1 } = frame.image.options;
  return Math.abs(frame.width / scale - tileWidth) <= 4 && frame.height / scale <= 1.3 * tileHeight;
}

/** Which of some brushes goes best with another: that with the most words in common, and the fewest others. */
export function bestMatch(brushes: readonly Brush[], like: Brush | undefined): Brush | undefined {
  const words = new Set(like?.label.split(' '));
  const score = ({ label }: Brush): number => {
    const own = label.split(' ');
    return 3 * own.filter((word) => words.has(word)).length - own.length;
  };
  return brushes.toSorted((a, b) => score(b) - score(a))[0];
}
