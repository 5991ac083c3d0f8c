/** The custom properties and options that give a map heights, boxes and walkability. */
import { LIMITS } from '../../math/checks.js';
import { RAMP_DIRECTIONS } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import { describe, Fields } from '../fields.js';
import { BLENDS } from '../../scene/fields/kinds.js';
import { InputError, type InputPlace } from '../input-error.js';
import type { Annotated, TiledLayer, TiledMap, Tileset, Warn } from './document.js';
import type { TiledLayerRules, TiledOptions, TiledRegion, TiledTileRules } from './public-types.js';

type Settled<T> = { [Key in keyof T]?: NonNullable<T[Key]> };
export type LayerRules = Settled<TiledLayerRules>;
export type TileRules = Settled<TiledTileRules>;
type Readers<T> = { [Key in keyof T]-?: (fields: Fields, key: string) => T[Key] };

const flag = (fields: Fields, key: string): boolean => fields.flag(key, false);
const between =
  (min: number, max: number) =>
  (fields: Fields, key: string): number =>
    fields.number(key, { min, max });
const elevation = between(-LIMITS.height, LIMITS.height);
const extent = between(0, LIMITS.height);

const MAP: Readers<Pick<TiledOptions, 'unitZ' | 'blocks' | 'collisionShapes' | 'lights' | 'fit'>> =
  {
    fit: flag,
    lights: flag,
    collisionShapes: flag,
    unitZ: between(0.25, 16384),
    blocks: flag,
  };

const LAYER: Readers<LayerRules> = {
  blend: (fields, key) => fields.choice(key, BLENDS),
  lit: flag,
  castShadow: flag,
  band: (fields, key) => fields.choice(key, ['ground', 'actor', 'cover']),
  elevation,
  blocks: flag,
  collision: flag,
  boxHeight: extent,
  solid: flag,
  walkable: flag,
};

const TILE: Readers<TileRules> = {
  elevation,
  boxWidth: extent,
  boxLength: extent,
  boxHeight: extent,
  boxOffsetX: elevation,
  boxOffsetY: elevation,
  ramp: (fields, key) => fields.choice(key, RAMP_DIRECTIONS),
  direction: (fields, key) => fields.integer(key, { min: 0, max: 3 }) as Turn,
  solid: flag,
  walkable: flag,
  collisionShapes: flag,
  lit: flag,
  castShadow: flag,
  cost: between(1 / 1024, 2 ** 20),
};

const OPTIONS = ['actorLayers', 'collisionLayers', 'layers', 'tiles', 'regions', 'project'];

/** A bad option is an error. A bad property is a warning: the map may mean something else by it. */
export class Rules {
  readonly unitZ: number | undefined;
  readonly hasLight: boolean;
  readonly fits: boolean;
  readonly regions: TiledRegion[];
  private readonly blocks: boolean | undefined;
  private readonly collisionShapes: boolean | undefined;
  private readonly options: Fields;
  private readonly byLayer = new Map<string, LayerRules>();
  private readonly byTile = new Map<string, TileRules>();
  private readonly usedSelectors = new Set<string>();

  constructor(
    private readonly map: TiledMap,
    options: TiledOptions,
    private readonly warn: Warn,
  ) {
    this.options = new Fields(options, map.file, 'options');
    const general = {
      ...this.own(map, { file: map.file }, MAP),
      ...given(this.options, MAP, OPTIONS),
    };
    this.unitZ = general.unitZ;
    this.hasLight = general.lights ?? true;
    this.fits = general.fit ?? false;
    this.blocks = general.blocks;
    this.collisionShapes = general.collisionShapes;
    const layers = this.options.child('layers');
    for (const name of Object.keys(layers.values)) {
      this.setLayer(name, 'layers', given(layers.child(name), LAYER));
    }
    for (const name of this.options.list('actorLayers')) {
      this.setLayer(name, 'actorLayers', { band: 'actor' });
    }
    for (const name of this.options.list('collisionLayers')) {
      this.setLayer(name, 'collisionLayers', { collision: true });
    }
    const tiles = this.options.child('tiles');
    for (const key of Object.keys(tiles.values))
      this.byTile.set(key, given(tiles.child(key), TILE));
    this.regions = this.options.children('regions').map((region) => ({
      minX: region.integer('minX'),
      minY: region.integer('minY'),
      maxX: region.integer('maxX'),
      maxY: region.integer('maxY'),
      elevation: elevation(region, 'elevation'),
      layer: region.has('layer')
        ? this.layerName(region.get('layer'), region.at('layer'))
        : undefined,
    }));
  }

  /** An empty `actorLayers` asks for none. */
  get namesActors(): boolean {
    return this.options.has('actorLayers');
  }

  ofLayer(layer: TiledLayer): LayerRules {
    let rules: LayerRules = { blocks: this.blocks };
    for (const level of [...layer.groups, layer]) {
      const guess = !this.options.has('collisionLayers') && /^collisions?$/i.test(level.name);
      const own = {
        ...(guess && { collision: true }),
        ...this.own(level, layer.at, LAYER),
        ...this.byLayer.get(nfc(level.name)),
      };
      rules = { ...rules, ...own, elevation: addElevations(rules.elevation, own.elevation) };
    }
    return rules;
  }

  ofTile(tileset: Tileset, id: number, gid?: number): TileRules {
    const tile = tileset.tiles.get(id);
    const rules = {
      collisionShapes: this.collisionShapes,
      ...this.own(tileset, tileset.at, TILE),
      ...(tile && this.own(tile, tile.at, TILE)),
    };
    for (const selector of [tileset.name, tile?.class, gid?.toString()]) {
      if (!selector || !this.byTile.has(selector)) continue;
      this.usedSelectors.add(selector);
      Object.assign(rules, this.byTile.get(selector));
    }
    return rules;
  }

  ofObject(object: Annotated & { at: InputPlace }): TileRules {
    return this.own(object, object.at, TILE);
  }

  /** Once every tile has been seen: a key of `tiles` that matched none is a mistake. */
  checkTileSelectors(): void {
    const unused = [...this.byTile.keys()].find((key) => !this.usedSelectors.has(key));
    if (unused === undefined) return;
    throw this.options.error(`no gid, tile class or tileset is ${describe(unused)}`, 'tiles');
  }

  /** The name of a layer or a group of the map, or an error that lists them. */
  layerName(name: unknown, at: InputPlace): string {
    const names = new Set(this.map.layers.flatMap(namesOf));
    if (typeof name === 'string' && names.has(nfc(name))) return nfc(name);
    const known = [...names].slice(0, 30).map(describe).join(', ');
    throw new InputError(`no layer is named ${describe(name)}; the map has ${known}`, at);
  }

  private setLayer(name: unknown, option: string, rules: LayerRules): void {
    const key = this.layerName(name, this.options.at(option));
    this.byLayer.set(key, { ...this.byLayer.get(key), ...rules });
  }

  private own<T>({ properties }: Annotated, at: InputPlace, readers: Readers<T>): Partial<T> {
    const rules: Partial<T> = {};
    for (const key of Object.keys(properties) as (keyof T & string)[]) {
      if (!Object.hasOwn(readers, key) || properties[key] === '') continue;
      try {
        rules[key] = readers[key](new Fields(properties, at.file!, at.place), key);
      } catch (error) {
        const fault = error as InputError;
        this.warn(`${fault.reason}; the property is kept only as data`, fault);
      }
    }
    return rules;
  }
}

function given<T>(fields: Fields, readers: Readers<T>, others: string[] = []): Partial<T> {
  const rules: Partial<T> = {};
  for (const key of Object.keys(fields.values) as (keyof T & string)[]) {
    if (Object.hasOwn(readers, key)) {
      if (fields.has(key)) rules[key] = readers[key](fields, key);
      else if (fields.values[key] === null) rules[key] = undefined;
    } else if (!others.includes(key)) {
      const known = [...Object.keys(readers), ...others].join(', ');
      throw fields.error(`no such option; there are ${known}`, key);
    }
  }
  return rules;
}

/** An accent may be typed as one character or as two. */
function nfc(name: string): string {
  return name.normalize('NFC');
}

/** The names that stand for a layer: its groups' and its own. */
export function namesOf(layer: TiledLayer): string[] {
  return [...layer.groups, layer].map(({ name }) => nfc(name));
}

/** No elevation differs from elevation 0, which puts a layer in the actor band. */
export function addElevations(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined ? b : a + (b ?? 0);
}
