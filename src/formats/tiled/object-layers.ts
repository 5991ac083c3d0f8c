import type { Edges } from '../../math/shapes.js';
import type { Layer } from '../../cells/layer.js';
import type { Scene } from '../../scene/scene.js';
import { InputError, locate } from '../input-error.js';
import { type Conversion, layerOptions } from './conversion.js';
import type { Pair, TiledObject, TiledObjectLayer, TileReference } from './document.js';
import { RaisedFloors } from './floors.js';
import { addTurned } from './map-space.js';
import type { TiledData, TiledShape } from './public-types.js';
import { addElevations, type LayerRules } from './rules.js';
import { hasArea, layerShape } from './shapes.js';
import { boxSize } from './tile-kinds.js';
import { fitTile } from './tileset-art.js';

/** Where a tile object is drawn, before any rotation, and the screen row of its feet. */
export interface Figure extends Edges {
  feetY: number;
  rotated: boolean;
}

/** The footprint of an entity that has an image and no size. */
const DEFAULT_SIDE = 0.5;

/** Tile objects become entities, and all other objects become the layer's data. */
export function addObjectLayer(
  source: TiledObjectLayer,
  rules: LayerRules,
  conversion: Conversion,
): { layer: Layer; figures: Figure[] } {
  const { scene, space, regions, warn } = conversion;
  const shapes: TiledShape[] = [];
  const options = layerOptions(source);
  const layer = scene.addObjectLayer({ ...options, data: { ...options.data, shapes } });
  const inRegions = regions.over(source);
  const elevationAt = (screen: Pair): number | undefined =>
    addElevations(rules.elevation, inRegions?.(screen, scene.projection.toCell(screen)));
  const floors = new RaisedFloors(scene);
  const figures: Figure[] = [];
  for (const object of source.objects) {
    const origin = space.fromObject(object, source.offset);
    try {
      if (object.tile) {
        const place = { origin, layer, layerRules: rules, elevationAt, floors };
        figures.push(addTileObject(object, object.tile, place, conversion));
        continue;
      }
      const own = conversion.rules.ofObject(object).elevation;
      const level = hasArea(object)
        ? (addElevations(rules.elevation, own) ?? 0)
        : (addElevations(elevationAt(origin), own) ?? floors.levelAt(origin));
      shapes.push(layerShape(object, source.offset, level, space));
    } catch (error) {
      throw locate(error, object.at);
    }
  }
  if (source.visible && shapes.some(({ shape, visible }) => shape === 'text' && visible)) {
    warn("text objects are not drawn; they are in the layer's data", source.at);
  }
  return { layer, figures };
}

interface Place {
  origin: Pair;
  layer: Layer;
  layerRules: LayerRules;
  elevationAt: (screen: Pair) => number | undefined;
  floors: RaisedFloors;
}

function addTileObject(
  object: TiledObject,
  { tileset, id, flipX, flipY, flipDiagonal }: TileReference,
  { origin, layer, layerRules, elevationAt, floors }: Place,
  { map, scene, art, rules, warn }: Conversion,
): Figure {
  const firstGid = map.tilesets.find((use) => use.tileset === tileset)?.firstGid;
  const gid = firstGid && firstGid + id;
  const picture = art.of(tileset).get(id);
  if (!picture) {
    throw new InputError(gid ? `no tileset has gid ${gid}` : `its template's tile does not exist`);
  }
  const notDrawn = (feature: string): void =>
    warn(`${feature} is not drawn on a tile object`, object.at);
  if (flipDiagonal) notDrawn('the diagonal flip');
  if (picture.hasUnevenFrames) notDrawn("stretching an animation's frames to one size");

  const width = object.width || picture.width;
  const height = object.height || picture.height;
  const { scale, offset, margin } = fitTile(tileset, picture, width, height);
  // Whatever point Tiled aligns and turns it by, its feet are the middle of its bottom edge.
  const alignment = tileset.objectAlignment ?? { x: map.stagger ? 0 : 0.5, y: 1 };
  const toFeet = { x: (0.5 - alignment.x) * width, y: (1 - alignment.y) * height };
  const feet = addTurned(origin, toFeet, object.rotation);
  const left = offset.x + margin.x - width / 2;
  const top = offset.y + margin.y - height;
  const anchor = { x: -left / scale.x, y: -top / scale.y };

  const own = { ...rules.ofTile(tileset, id, gid), ...rules.ofObject(object) };
  const elevation = addElevations(elevationAt(feet), own.elevation);
  const { x, y, z } = scene.projection.toGrid(feet, elevation ?? floors.levelAt(feet));
  const size = boxSize({ ...own, boxHeight: own.boxHeight ?? layerRules.boxHeight }, DEFAULT_SIDE);
  const tile = tileset.tiles.get(id);
  scene.add({
    id: entityId(object, scene),
    objectLayer: layer,
    pinned: !size && !own.ramp && elevation === undefined,
    position: [x, y, z],
    image: picture.image,
    anchor: [
      (flipX ? picture.width - anchor.x : anchor.x) + 0,
      (flipY ? picture.height - anchor.y : anchor.y) + 0,
    ],
    scale: scale.x === scale.y ? scale.x : [scale.x, scale.y],
    rotation: object.rotation,
    flipX,
    flipY,
    visible: object.visible,
    opacity: object.opacity,
    size,
    ramp: own.ramp,
    solid: own.solid ?? layerRules.solid ?? layerRules.collision,
    walkable: own.walkable ?? (own.ramp && true) ?? layerRules.walkable,
    data: {
      id: object.id,
      name: object.name,
      class: object.class || (tile?.class ?? ''),
      properties: { ...tileset.properties, ...tile?.properties, ...object.properties },
    } satisfies TiledData,
  });
  return {
    left: feet.x + left,
    top: feet.y + top,
    right: feet.x + left + picture.width * scale.x,
    bottom: feet.y + top + picture.height * scale.y,
    feetY: feet.y,
    rotated: object.rotation !== 0,
  };
}

/** Names need not be unique in Tiled, but ids are. The scene numbers what has neither. */
function entityId({ id }: TiledObject, scene: Scene): string | undefined {
  return id === 0 || scene.get(`object-${id}`) ? undefined : `object-${id}`;
}
