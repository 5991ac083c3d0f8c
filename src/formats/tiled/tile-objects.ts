import { mirrorRamp } from '../../math/turn.js';
import type { Edges } from '../../math/shapes.js';
import type { Layer } from '../../scene/cells/layer.js';
import type { Scene } from '../../scene/scene.js';
import { shapesOfTile, withFootprint } from './collision-shapes.js';
import type { Conversion } from './conversion.js';
import type { Pair, TiledObject, TileReference } from './document.js';
import type { RaisedFloors } from './floors.js';
import { addTurned } from './map-space.js';
import type { TiledData } from './public-types.js';
import { addElevations, type LayerRules, type TileRules } from './rules.js';
import { boxSize } from './tile-kinds.js';
import { fitTile } from './tileset-art.js';

/** Where a tile object is drawn, before any rotation, and the screen row of its feet. */
export interface Figure extends Edges {
  feetY: number;
  rotated: boolean;
}

/** The footprint of an entity that has an image and no size. */
const DEFAULT_SIDE = 0.5;

export interface Place {
  origin: Pair;
  layer: Layer;
  layerRules: LayerRules;
  elevationAt: (screen: Pair) => number | undefined;
  floors: RaisedFloors;
}

export function addTileObject(
  object: TiledObject,
  { tileset, id, flipX, flipY, flipDiagonal }: TileReference,
  { origin, layer, layerRules, elevationAt, floors }: Place,
  { map, scene, art, rules, warn }: Conversion,
): Figure | undefined {
  const firstGid = map.tilesets.find((use) => use.tileset === tileset)?.firstGid;
  const gid = firstGid && firstGid + id;
  const picture = art.of(tileset).get(id);
  if (!picture) {
    const fault = art.faultOf(tileset, id);
    if (fault) throw fault;
    const reason = gid ? `no tileset has gid ${gid}` : `its template's tile does not exist`;
    warn(`${reason}; the object is left out`, object.at);
    return undefined;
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
  const corner = { x: offset.x + margin.x - width / 2, y: offset.y + margin.y - height };
  const place = (pixel: Pair): Pair => ({
    x: corner.x + scale.x * (flipX ? picture.width - pixel.x : pixel.x),
    y: corner.y + scale.y * (flipY ? picture.height - pixel.y : pixel.y),
  });
  const stated = {
    ...flipped(rules.ofTile(tileset, id, gid), flipX, flipY),
    ...rules.ofObject(object),
  };
  const shapes = object.rotation === 0 ? shapesOfTile(tileset, id, picture) : [];
  const own = withFootprint(stated, shapes, place, scene.projection);
  // An entity stands in the middle of its box, so a footprint moves the feet and not the art.
  const isTraced = own.boxWidth !== stated.boxWidth;
  const step = scene.projection.toScreen(isTraced ? [own.boxOffsetX!, own.boxOffsetY!] : [0, 0]);
  // A tile's depth map counts from the middle of its cell.
  if (picture.hasDepth)
    step.y = corner.y + scale.y * (picture.height - tileset.offset.y - map.tileHeight / 2);
  const feet = addTurned(origin, addTurned(toFeet, step, 0), object.rotation);
  const [left, top] = [corner.x - step.x, corner.y - step.y];
  const anchor = { x: -left / scale.x, y: -top / scale.y };

  const elevation = addElevations(elevationAt(feet), own.elevation);
  const { x, y, z } = scene.projection.toGrid(feet, elevation ?? floors.levelAt(feet));
  const boxHeight = own.boxHeight ?? layerRules.boxHeight;
  const size = boxSize({ ...own, boxHeight }, DEFAULT_SIDE);
  const isGivenBox = isTraced ? boxHeight !== undefined : size !== undefined;
  const tile = tileset.tiles.get(id);
  scene.add({
    id: entityId(object, scene),
    objectLayer: layer,
    pinned: !isGivenBox && !own.ramp && elevation === undefined,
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
    direction: own.direction,
    lit: own.lit,
    castShadow: own.castShadow,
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

/** A tile's shape, mirrored as its art is. */
function flipped(rules: TileRules, flipX: boolean, flipY: boolean): TileRules {
  const { boxWidth, boxLength, ramp } = rules;
  return {
    ...rules,
    ...(flipX !== flipY && { boxWidth: boxLength, boxLength: boxWidth }),
    ramp: ramp && mirrorRamp(ramp, flipX, flipY),
  };
}

/** Names need not be unique in Tiled, but ids are. The scene numbers what has neither. */
function entityId({ id }: TiledObject, scene: Scene): string | undefined {
  return id === 0 || scene.get(`object-${id}`) ? undefined : `object-${id}`;
}
