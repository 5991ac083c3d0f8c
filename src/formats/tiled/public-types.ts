import type { CellRange, RampDirection } from '../../math/shapes.js';
import type { Turn } from '../../math/turn.js';
import type { Band } from '../../scene/cells/layer.js';
import type { Blend } from '../../scene/fields/kinds.js';
import type { Properties, ShapeKind } from './document.js';

/** Says for a Tiled map what custom properties would, without editing it. Options win. */
export interface TiledOptions {
  /** The pixels that one level rises. For a map of blocks, the height of a block's side. */
  unitZ?: number;
  /** Every tile layer is made of blocks. */
  blocks?: boolean;
  /** Tiles' collision shapes make them solid, and give their footprints. Default true. */
  collisionShapes?: boolean;
  /** Tall tiles that state no shape take one from their outlines. */
  fit?: boolean;
  /** Properties give the scene an ambient colour, a sun and lights. Default true. */
  lights?: boolean;
  /** The `.tiled-project` file that holds the defaults of classes, relative to the map. */
  project?: string;
  /** @internal A project that was found near the map, and counts if none is named. */
  nearbyProject?: string;
  /** The layers or groups that entities move among. Default the one with the most tall art. */
  actorLayers?: readonly string[];
  /** The layers or groups whose tiles and shapes block paths. Default those named "collision". */
  collisionLayers?: readonly string[];
  /** By the name of a layer or a group. */
  layers?: Readonly<Record<string, TiledLayerRules>>;
  /** By gid, by a tile's class, or by the name of a tileset. */
  tiles?: Readonly<Record<string, TiledTileRules>>;
  regions?: readonly TiledRegion[];
}

/** Also read from a layer's or a group's custom properties. `null` ignores such a property. */
export interface TiledLayerRules {
  band?: Band | null;
  /** The level that it stands on. It adds to that of its groups. */
  elevation?: number | null;
  /** Its tiles are solid, one level high, and can be walked on. */
  blocks?: boolean | null;
  /** Its tiles and shapes block paths, and are no floor. */
  collision?: boolean | null;
  boxHeight?: number | null;
  solid?: boolean | null;
  walkable?: boolean | null;
  /** Default the layer's own blend mode. */
  blend?: Blend | null;
  lit?: boolean | null;
  castShadow?: boolean | null;
}

/** Also read from the custom properties of a tileset, a tile or a tile object. */
export interface TiledTileRules {
  /** Adds to the elevation of its layer. */
  elevation?: number | null;
  /** Its box, in cells along x and y and in levels. */
  boxWidth?: number | null;
  boxLength?: number | null;
  boxHeight?: number | null;
  /** Moves the box from the middle of its cell, in cells. */
  boxOffsetX?: number | null;
  boxOffsetY?: number | null;
  /** The side that it rises toward. */
  ramp?: RampDirection | null;
  /** Quarter turns of its view, its box and its ramp. */
  direction?: Turn | null;
  solid?: boolean | null;
  walkable?: boolean | null;
  /** False keeps its collision shapes as data alone. */
  collisionShapes?: boolean | null;
  cost?: number | null;
  lit?: boolean | null;
  castShadow?: boolean | null;
}

/** Raises the tiles that are painted on a block of cells. */
export interface TiledRegion extends CellRange {
  elevation: number;
  /** The layer or group that it applies to. Default all. */
  layer?: string;
}

/** The `data` of a scene, layer, tile or entity that came from Tiled. */
export interface TiledData {
  /** Tiled's id of a layer or an object, or a tile's number in its tileset. */
  id?: number;
  /** Of an object. */
  name?: string;
  class: string;
  properties: Properties;
  /** Of a tile: the name of its tileset. */
  tileset?: string;
  /** Of a layer: the names of the groups around it, outermost first. */
  groups?: string[];
  /** Of an object layer, or of a tile that has collision shapes. */
  shapes?: TiledShape[];
}

/** An object that is not a tile. It is never drawn. */
export interface TiledShape {
  id: number;
  name: string;
  class: string;
  properties: Properties;
  shape: ShapeKind;
  visible: boolean;
  text?: string;
  /** As Tiled stores them, in pixels and degrees. */
  x: number;
  y: number;
  width: number;
  height: number;
  rotation: number;
  /** Its origin in grid space. A tile's own shapes have none. */
  position?: [x: number, y: number, z: number];
  /** Its outline: in grid space on a layer, and in the image's pixels on a tile. */
  points: [x: number, y: number][];
}
