/** A Tiled map, whichever file format and version it came in, with its external files resolved. */
import type { Blend } from '../../scene/fields/kinds.js';
import type { Fields } from '../fields.js';
import type { InputError, InputPlace } from '../input-error.js';

/** Notes something that is not drawn, or not understood. */
export type Warn = (reason: string, at: InputPlace) => void;

export type PropertyValue = string | number | boolean | PropertyValue[] | Properties;
export type Properties = { [name: string]: PropertyValue };

/** What an author can attach to nearly anything in Tiled. */
export interface Annotated {
  class: string;
  properties: Properties;
}

export interface Pair {
  x: number;
  y: number;
}

export interface Rectangle extends Pair {
  width: number;
  height: number;
}

/** Red, green, blue and alpha, each from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

export interface TiledMap extends Annotated {
  file: string;
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  stagger?: { axis: 'x' | 'y'; index: 'odd' | 'even' };
  background?: Rgba;
  parallaxOrigin: Pair;
  /** By rising `firstGid`. */
  tilesets: TilesetUse[];
  /** In drawing order. Groups are gone: each layer carries what it inherits from them. */
  layers: TiledLayer[];
}

export interface TilesetUse {
  firstGid: number;
  tileset: Tileset;
}

export interface TiledImage {
  /** Relative to the map, or a `data:` URL for an embedded image. */
  source: string;
  /** The colour that stands for transparency. */
  transparent?: Rgba;
  /** Its maps, which are relative to the map too. */
  depth?: { src: string; range: [number, number] };
  normal?: string;
  /** Where the map names it. */
  at: InputPlace;
}

export interface Tileset extends Annotated {
  name: string;
  at: InputPlace;
  /** Why its file could not be read. It then has no tiles, which matters only if one is used. */
  fault?: InputError;
  /** The size of its cell, if its collision shapes are measured along isometric axes. */
  isometricGrid?: { width: number; height: number };
  /** Missing in a collection of images. */
  sheet?: { image: TiledImage; tileWidth: number; tileHeight: number };
  margin: number;
  spacing: number;
  offset: Pair;
  /** The point of a tile object's image that is its position, in fractions of its size. */
  objectAlignment?: Pair;
  /** Tile layers draw these tiles at the size of the map's grid. */
  gridSized: boolean;
  /** A resized tile keeps its proportions. */
  keepAspect: boolean;
  /** The tileset as its file has it, if it has Wang sets or terrains. */
  terrainSource?: Fields;
  /** Only the tiles that the file says something about. */
  tiles: Map<number, TiledTile>;
}

export interface TiledTile extends Annotated {
  at: InputPlace;
  image?: TiledImage;
  /** The part of `image` to show. A size of 0 means all of it. */
  region: Rectangle;
  animation: { tile: number; milliseconds: number }[];
  /** The shapes of Tiled's collision editor, in the tile's pixels. */
  shapes: TiledObject[];
}

/** What a group hands down to its layers. */
export interface LayerStyle {
  visible: boolean;
  opacity: number;
  tint: Rgba;
  offset: Pair;
  parallax: Pair;
  blend: Blend;
  /** The enclosing groups, outermost first. */
  groups: (Annotated & { name: string })[];
}

interface LayerBase extends Annotated, LayerStyle {
  id: number;
  name: string;
  at: InputPlace;
}

export interface TiledTileLayer extends LayerBase {
  kind: 'tiles';
  chunks: TiledChunk[];
}

/** A rectangle of gids, still encoded, so that only one is ever held decoded. */
export interface TiledChunk extends Rectangle {
  at: InputPlace;
  encoding: 'csv' | 'base64';
  compression: 'none' | 'zlib' | 'gzip' | 'zstd';
  data: string | unknown[];
}

export interface TiledImageLayer extends LayerBase {
  kind: 'image';
  image?: TiledImage;
  repeatX: boolean;
  repeatY: boolean;
}

export interface TiledObjectLayer extends LayerBase {
  kind: 'objects';
  /** In drawing order. */
  objects: TiledObject[];
}

export type TiledLayer = TiledTileLayer | TiledImageLayer | TiledObjectLayer;

/** @inline */
export type ShapeKind =
  'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text';

export interface TiledObject extends Annotated, Rectangle {
  id: number;
  name: string;
  at: InputPlace;
  /** Degrees, clockwise on screen, about (x, y). */
  rotation: number;
  visible: boolean;
  opacity: number;
  shape: ShapeKind;
  /** The corners of a polygon or polyline, relative to (x, y). */
  points: Pair[];
  text?: string;
  /** Present on a tile object. */
  tile?: TileReference;
}

export interface Flips {
  flipX: boolean;
  flipY: boolean;
  flipDiagonal: boolean;
}

export interface TileReference extends Flips {
  tileset: Tileset;
  /** The tile's number within its tileset. */
  id: number;
}
