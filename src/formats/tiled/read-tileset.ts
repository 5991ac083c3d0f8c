import { isRecord } from '../../math/checks.js';
import { describe, Fields } from '../fields.js';
import type { Pair, TiledTile, Tileset } from './document.js';
import { LIMITS } from './limits.js';
import { readObject } from './read-object.js';
import { readAnnotations, readImage, readPair } from './values.js';

const ALIGNMENTS: Record<string, Pair | undefined> = {
  unspecified: undefined,
  topleft: { x: 0, y: 0 },
  top: { x: 0.5, y: 0 },
  topright: { x: 1, y: 0 },
  left: { x: 0, y: 0.5 },
  center: { x: 0.5, y: 0.5 },
  right: { x: 1, y: 0.5 },
  bottomleft: { x: 0, y: 1 },
  bottom: { x: 0.5, y: 1 },
  bottomright: { x: 1, y: 1 },
};

/** `base` is the path of the tileset's file, as seen from the map. */
export function readTileset(source: Fields, base: string): Tileset {
  const name = source.string('name', '');
  const fields = new Fields(source.values, source.file, `tileset ${describe(name)}`);
  const image = readImage(fields, base);
  const size = { min: 1, max: LIMITS.tileSize };
  const grid = fields.child('grid');
  return {
    ...readAnnotations(fields, 'class', base),
    name,
    at: fields.at(),
    sheet: image && {
      image,
      tileWidth: fields.integer('tilewidth', size),
      tileHeight: fields.integer('tileheight', size),
    },
    ...(grid.get('orientation') === 'isometric' && {
      isometricGrid: { width: grid.integer('width', size), height: grid.integer('height', size) },
    }),
    margin: fields.integer('margin', { fallback: 0, min: 0 }),
    spacing: fields.integer('spacing', { fallback: 0, min: 0 }),
    offset: readPair(fields.child('tileoffset'), '', 0),
    objectAlignment: ALIGNMENTS[fields.choice('objectalignment', Object.keys(ALIGNMENTS))],
    gridSized: fields.choice('tilerendersize', ['tile', 'grid']) === 'grid',
    keepAspect: fields.choice('fillmode', ['stretch', 'preserve-aspect-fit']) !== 'stretch',
    ...((fields.has('wangsets') || fields.has('terrains')) && { terrainSource: fields }),
    tiles: new Map(
      tileEntries(fields).map((entry) => {
        const id = entry.integer('id', { min: 0 });
        return [id, readTile(fields.within(entry.values, `tile ${id}`), base)];
      }),
    ),
  };
}

export function tileEntries(tileset: Fields): Fields[] {
  if (!isRecord(tileset.get('tiles')) && !tileset.has('tileproperties')) {
    return tileset.children('tiles');
  }
  // JSON from before Tiled 1.2 keeps tiles and their properties in two objects, keyed by id.
  const tiles = tileset.child('tiles');
  const properties = tileset.child('tileproperties');
  return Object.keys({ ...tiles.values, ...properties.values }).map((id) =>
    tiles.within({ ...tiles.child(id).values, id, properties: properties.get(id) }, id),
  );
}

function readTile(fields: Fields, base: string): TiledTile {
  const pixels = (key: string): number => fields.integer(key, { fallback: 0, min: 0 });
  return {
    ...readAnnotations(fields, 'type', base),
    at: fields.at(),
    image: readImage(fields, base),
    region: { x: pixels('x'), y: pixels('y'), width: pixels('width'), height: pixels('height') },
    animation: fields.children('animation').map((frame) => ({
      tile: frame.integer('tileid', { min: 0 }),
      milliseconds: frame.number('duration', { min: 0 }),
    })),
    shapes: fields
      .child('objectgroup')
      .children('objects')
      .map((shape) => readObject(shape, { base })),
  };
}
