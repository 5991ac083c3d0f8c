import type { Fields } from '../fields.js';
import type { ShapeKind, TiledObject, TileReference, TilesetUse } from './document.js';
import { GID_MASK, resolveGid } from './gids.js';
import { readAnnotations, readPair } from './values.js';

interface Context {
  /** The path of the object's file, as seen from the map. */
  base?: string;
  tilesets?: TilesetUse[];
  /** The object takes from it whatever it does not state itself. */
  template?: TiledObject;
}

export function readObject(fields: Fields, { base, tilesets, template }: Context): TiledObject {
  const own = readAnnotations(fields, 'type', base);
  const shape = readShape(fields);
  const corners = shape === 'polygon' || shape === 'polyline' ? fields.children(shape) : undefined;
  return {
    id: fields.integer('id', { fallback: 0 }),
    name: fields.string('name', template?.name ?? ''),
    class: own.class || (template?.class ?? ''),
    properties: { ...template?.properties, ...own.properties },
    at: fields.at(),
    ...readPair(fields, '', 0),
    width: fields.number('width', { fallback: template?.width ?? 0 }),
    height: fields.number('height', { fallback: template?.height ?? 0 }),
    rotation: fields.number('rotation', { fallback: template?.rotation ?? 0 }),
    visible: fields.flag('visible', template?.visible ?? true),
    opacity: fields.number('opacity', { fallback: template?.opacity ?? 1, min: 0, max: 1 }),
    shape: shape ?? template?.shape ?? 'rectangle',
    points: corners?.map((corner) => readPair(corner, '')) ?? template?.points ?? [],
    text: shape === 'text' ? fields.child('text').string('text', '') : template?.text,
    tile: (tilesets && readTileReference(fields, tilesets)) ?? template?.tile,
  };
}

function readShape(fields: Fields): ShapeKind | undefined {
  return (
    (['polygon', 'polyline', 'text'] as const).find((kind) => fields.has(kind)) ??
    (['ellipse', 'capsule', 'point'] as const).find((kind) => fields.flag(kind, false))
  );
}

function readTileReference(fields: Fields, tilesets: TilesetUse[]): TileReference | undefined {
  const gid = fields.integer('gid', { fallback: 0, max: 0xffffffff, min: -0x80000000 });
  if ((gid & GID_MASK) === 0) return undefined;
  const tile = resolveGid(gid, tilesets);
  if (!tile) throw fields.error(`no tileset has gid ${gid & GID_MASK}`, 'gid');
  return tile;
}
