import type { Scene } from '../../scene/scene.js';
import type { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import { InputError, type InputPlace } from '../input-error.js';
import { type Conversion, layerOptions } from './conversion.js';
import type { TiledTileLayer } from './document.js';
import { GID_MASK, resolveGid } from './gids.js';
import { addElevations, type LayerRules } from './rules.js';
import { decodeGids } from './tile-data.js';

export interface PaintedLayer {
  layer: TileLayer;
  /** A scene's layer has one elevation, so tiles that their own or a region's raises go here. */
  raised: TileLayer[];
  /** How often each gid is painted. */
  uses: Uint32Array;
}

const FLIPS = ~TILE_ID_MASK;
/** More than a deleted tile or a cropped sheet explains. */
const MAX_LOST_GIDS = 1000;

export async function addTileLayer(
  source: TiledTileLayer,
  rules: LayerRules,
  { map, scene, art, kinds, regions, warn }: Conversion,
): Promise<PaintedLayer> {
  const { projection } = scene;
  const { blocks, collision } = rules;
  const base = rules.elevation ?? (blocks ? levelOfOffset(source, scene) : undefined);
  const add = (name: string, elevation: number | undefined): TileLayer =>
    scene.addTileLayer({
      ...layerOptions(source, rules),
      name,
      offset: [source.offset.x, source.offset.y],
      elevation,
      tileHeight: rules.boxHeight ?? (blocks ? 1 : null),
      solid: rules.solid ?? Boolean(blocks || collision),
      walkable: rules.walkable ?? (collision ? false : blocks || null),
    });
  const layer = add(source.name, base);
  const levels = new Map<number, TileLayer>();
  const inRegions = regions?.over(source);
  const layerFor = (x: number, y: number, own: number | undefined): TileLayer => {
    let lift = own;
    if (inRegions) {
      const top = projection.toScreen(projection.cellToGrid({ x, y }));
      const middle = {
        x: top.x + source.offset.x,
        y: top.y + source.offset.y + projection.halfHeight,
      };
      lift = addElevations(lift, inRegions(middle, { x, y }));
    }
    if (!lift) return layer;
    const level = (base ?? 0) + lift;
    if (!levels.has(level)) levels.set(level, add(`${source.name} (level ${level})`, level));
    return levels.get(level)!;
  };

  const uses = new Uint32Array(kinds.length);
  const lost = new Set<number>();
  const leaveEmpty = (gid: number, cell: string, at: InputPlace): void => {
    const tile = resolveGid(gid, map.tilesets);
    if (!tile) throw new InputError(`${cell}: no tileset has gid ${gid}`, at);
    const fault = art.faultOf(tile.tileset, tile.id);
    if (fault) throw fault;
    if (lost.size === MAX_LOST_GIDS) {
      throw new InputError(`over ${MAX_LOST_GIDS} of its gids are in no tileset`, at);
    }
    warn(`${cell}: no tileset has gid ${gid}; its cells are left empty`, at);
    lost.add(gid);
  };
  for (const chunk of source.chunks) {
    const gids = await decodeGids(chunk);
    for (let index = 0; index < gids.length; index++) {
      const gid = gids[index] & GID_MASK;
      if (gid === 0) continue;
      const x = chunk.x + (index % chunk.width);
      const y = chunk.y + Math.floor(index / chunk.width);
      const kind = kinds[gid];
      if (!kind) {
        if (!lost.has(gid)) leaveEmpty(gid, `cell (${x}, ${y})`, chunk.at);
        continue;
      }
      uses[gid]++;
      layerFor(x, y, kind.elevation).setValue(x, y, (gids[index] & FLIPS) | gid);
    }
  }
  const raised = [...levels.values()].sort((a, b) => a.elevation! - b.elevation!);
  for (const part of raised) scene.moveLayer(part, scene.layers.length - 1);
  return { layer, raised, uses };
}

/** Blocks that are stacked by layer offsets need no elevations: the offset says it. */
function levelOfOffset({ offset }: TiledTileLayer, { projection: { unitZ } }: Scene): number {
  const level = Math.round(-offset.y / unitZ) + 0;
  if (Math.abs(level * unitZ + offset.y) <= 0.5) return level;
  throw new InputError(
    `an offset of ${offset.y} is not a whole number of ${unitZ} px blocks; ` +
      'set unitZ to the height of one block, or give the layer an elevation',
  );
}
