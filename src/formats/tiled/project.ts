import { isRecord } from '../../math/checks.js';
/** Tiled saves only the properties that differ from their class's, and keeps the classes in the project. */
import { describe, Fields } from '../fields.js';
import type { Files } from '../files.js';
import { resolvePath } from '../paths.js';
import { decodeText, parseJson } from '../text.js';
import type { Annotated, Properties, TiledMap, Warn } from './document.js';
import { LIMITS } from './limits.js';
import { linkError } from './linked-files.js';
import { classOfValue, readAnnotations } from './values.js';

/** In one class, with those of the classes within it. */
const MAX_MEMBERS = 10_000;

/**
 * Gives everything in the map the properties that its class has by default. A project that was only
 * found nearby cannot make the map fail.
 */
export async function applyProject(
  map: TiledMap,
  source: string,
  isNamed: boolean,
  files: Files,
  warn: Warn,
): Promise<void> {
  const path = resolvePath(map.file, source);
  const at = { file: map.file, place: 'project' };
  const things = annotatedIn(map);
  const hasClass = (thing: Annotated): boolean =>
    thing.class !== '' || Object.values(thing.properties).some(isRecord);
  if (!isNamed && !things.some(([thing]) => hasClass(thing))) return;
  let classes: Classes;
  try {
    classes = new Classes(parseJson(decodeText(await files.read(path), path), path), path, source);
  } catch (cause) {
    if (isNamed) throw linkError(cause, path, at);
    return warn(linkError(cause, path, at).reason, at);
  }
  for (const [thing, inherited] of things) {
    thing.properties = classes.fill(thing.properties, thing.class, inherited);
  }
  if (!isNamed && classes.isUsed) {
    const advice = `give the map the property project = ${describe(source)}`;
    warn(`classes have defaults in ${describe(path)}, which a web page cannot find; ${advice}`, at);
  }
}

/** Each with the properties of its tile, if any, which come before those of its class. */
function annotatedIn(map: TiledMap): [Annotated, Properties?][] {
  const objects = map.layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
  const tilesets = new Set(
    [...map.tilesets, ...objects.flatMap(({ tile }) => tile ?? [])].map(({ tileset }) => tileset),
  );
  const tiles = [...tilesets].flatMap((tileset) => [...tileset.tiles.values()]);
  const groups = new Set(map.layers.flatMap((layer) => layer.groups));
  const shapes = tiles.flatMap((tile) => tile.shapes);
  return [
    ...[map, ...map.layers, ...groups, ...tilesets, ...tiles, ...shapes].map(
      (thing): [Annotated] => [thing],
    ),
    ...objects.map((object): [Annotated, Properties?] => [
      object,
      object.tile?.tileset.tiles.get(object.tile.id)?.properties,
    ]),
  ];
}

class Classes {
  isUsed = false;
  private readonly root: Fields;
  private readonly members = new Map<string, Properties>();
  private count = 0;

  /** `base` is the path of the project, as seen from the map. */
  constructor(json: unknown, file: string, base: string) {
    this.root = new Fields(json, file);
    for (const type of this.root.children('propertyTypes')) {
      if (type.get('type') !== 'class') continue;
      const name = type.string('name');
      const owner = this.root.within(
        { properties: type.get('members') },
        `class ${describe(name)}`,
      );
      this.members.set(name, readAnnotations(owner, 'class', base).properties);
    }
  }

  fill(own: Properties, className: string, inherited: Properties = {}): Properties {
    const defaults = Object.entries(this.members.get(className) ?? {});
    const needed = defaults.filter(([name]) => !Object.hasOwn(inherited, name));
    this.count = 0;
    return this.merge(Object.fromEntries(needed), own, 0);
  }

  private merge(defaults: Properties, own: Properties, depth: number): Properties {
    this.count += Object.keys(defaults).length;
    if (depth > LIMITS.nesting || this.count > MAX_MEMBERS) {
      throw this.root.error(`a class holds itself, or over ${MAX_MEMBERS} members`);
    }
    const entries = Object.entries({ ...defaults, ...own }).map(([name, value]) => {
      this.isUsed ||= !Object.hasOwn(own, name);
      if (!isRecord(value)) return [name, value];
      // A member's own defaults lie over those of its class.
      const usual = Object.hasOwn(defaults, name) && isRecord(defaults[name]) ? defaults[name] : {};
      const ofClass = this.members.get(classOfValue.get(value) ?? classOfValue.get(usual) ?? '');
      const below = usual === value ? (ofClass ?? {}) : this.merge(ofClass ?? {}, usual, depth + 1);
      return [name, this.merge(below, value, depth + 1)];
    });
    return Object.fromEntries(entries) as Properties;
  }
}
