import { integerIn, listOf, oneOf, recordOf } from '../../math/rules.js';
import type { AnyChecks } from '../../math/rules.js';
import { forEachCell } from '../../scene/cells/cell-bounds.js';
import { LAYER_FIELDS } from '../../scene/cells/layer-fields.js';
import type { LayerOptions } from '../../scene/cells/layer-fields.js';
import type { Layer } from '../../scene/cells/layer.js';
import { checkTileRef, TILE_FIELDS } from '../../scene/cells/tile-fields.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import type { TileKind, Tiles } from '../../scene/cells/tiles.js';
import type { Scene } from '../../scene/scene.js';
import { blocksOf, checkOrigin, readTable, rowsOf, writeTables } from './cell-tables.js';
import { savedFields, withUnknownKeys } from './saved-form.js';
import type { Json } from './saved-form.js';
import type { Section } from './section.js';

const checkType = oneOf(['tiles', 'image', 'objects']);
const checkTileValue = integerIn(0, 0xffffffff);
const TABLE_CHECKS = { tiles: rowsOf(checkTileRef) };
const BLOCK_CHECKS = { origin: checkOrigin, ...TABLE_CHECKS };

export const LAYER_CHECKS: AnyChecks = { type: checkType, ...LAYER_FIELDS.checks };
export const TILE_LAYER_CHECKS: AnyChecks = {
  ...LAYER_CHECKS,
  ...BLOCK_CHECKS,
  patches: listOf(recordOf(BLOCK_CHECKS)),
};

export function readTileKind(section: Section, tiles: Tiles): void {
  const id = section.attempt(() => tiles.add(section.pick(TILE_FIELDS.checks)));
  section.keepRest(tiles.kinds[id - 1], TILE_FIELDS.checks, tiles.kinds[id - 1].own);
}

export function writeTileKind(kind: TileKind): Json {
  return withUnknownKeys(kind, savedFields(TILE_FIELDS, kind.own));
}

/** Adds a layer, with its tiles. */
export function readLayer(section: Section, scene: Scene): Layer {
  const options = section.pick<LayerOptions>(LAYER_FIELDS.checks);
  const layer = section.attempt(() => {
    const type = checkType('type', section.values.type ?? (options.image ? 'image' : 'tiles'));
    if (type === 'tiles') return scene.addTileLayer(options);
    if (type === 'objects') return scene.addObjectLayer(options);
    return scene.addImageLayer(options as LayerOptions & { image: string });
  });
  section.keepRest(layer, layer instanceof TileLayer ? TILE_LAYER_CHECKS : LAYER_CHECKS);
  if (layer instanceof TileLayer) readLayerTiles(section, layer);
  return layer;
}

export function readLayerTiles(section: Section, layer: TileLayer): void {
  for (const block of blocksOf(section, TABLE_CHECKS)) {
    readTable(block, 'tiles', (x, y, value) => readTile(layer, x, y, value));
  }
}

/** `value` is the name of some art, or a tile's id with its flips. */
export function readTile(layer: TileLayer, x: number, y: number, value: unknown): void {
  if (typeof value === 'string') layer.setTile(x, y, value);
  else layer.setValue(x, y, checkTileValue('tile', value));
}

/** All of a layer but its tiles. */
export function writeLayerSettings(layer: Layer): Json {
  return withUnknownKeys(layer, { type: layer.type, ...savedFields(LAYER_FIELDS, layer.settings) });
}

export function writeLayer(layer: Layer): Json {
  if (!(layer instanceof TileLayer)) return writeLayerSettings(layer);
  const { projection } = layer.scene;
  const tables = writeTables({ tiles: (visit) => forEachCell(projection, layer.cells, visit) }, 0);
  return { ...writeLayerSettings(layer), ...tables };
}
