import type { Scene } from '../../scene/scene.js';
import type { Size } from '../../scene/fields/kinds.js';
import type { TileOptions } from '../../scene/cells/tiles.js';
import { InputError } from '../input-error.js';
import type { Pair, TiledMap, Tileset, TilesetUse } from './document.js';
import { LIMITS } from './limits.js';
import type { TiledData } from './public-types.js';
import type { Rules, TileRules } from './rules.js';
import { fitTile, type TileArt, type TilesetArt } from './tileset-art.js';

/** The rules of each gid that exists. A tile's id in the scene is its gid. */
export type TileKinds = (TileRules | undefined)[];

export async function addTileKinds(
  scene: Scene,
  map: TiledMap,
  art: TilesetArt,
  rules: Rules,
): Promise<TileKinds> {
  const hasShapes = ({ tileset }: TilesetUse): boolean =>
    [...tileset.tiles.values()].some(({ shapes }) => shapes.length > 0);
  const collisions = map.tilesets.some(hasShapes)
    ? await import('./collision-shapes.js')
    : undefined;
  const kinds: TileKinds = [undefined];
  map.tilesets.forEach(({ firstGid, tileset }, index) => {
    const arts = art.of(tileset);
    const nextGid = map.tilesets[index + 1]?.firstGid ?? Infinity;
    const ids = [...(tileset.sheet ? arts : tileset.tiles).keys()].sort((a, b) => a - b);
    for (const id of ids.filter((candidate) => firstGid + candidate < nextGid)) {
      const gid = firstGid + id;
      if (gid > LIMITS.tiles) {
        throw new InputError(`gid ${gid} is over the limit of ${LIMITS.tiles}`, tileset.at);
      }
      while (kinds.length < gid) kinds[scene.tiles.add({})] = undefined;
      const picture = arts.get(id);
      const options = look(tileset, picture, map);
      const shapes = collisions?.shapesOfTile(tileset, id, picture) ?? [];
      let own = rules.ofTile(tileset, id, gid);
      if (collisions && picture) {
        own = collisions.withFootprint(
          own,
          shapes,
          onCell(options, picture, map),
          scene.projection,
        );
      }
      kinds.push(picture || !art.faultOf(tileset, id) ? own : undefined);
      scene.tiles.add({
        ...options,
        size: boxSize(own, 1),
        boxOffset: [own.boxOffsetX ?? 0, own.boxOffsetY ?? 0],
        ramp: own.ramp,
        direction: own.direction,
        solid: own.solid,
        walkable: own.walkable ?? (own.ramp && true),
        cost: own.cost,
        lit: own.lit,
        castShadow: own.castShadow,
        data: { ...tileData(tileset, id), ...(shapes.length > 0 && { shapes }) },
      });
    }
  });
  return kinds;
}

/** `side` is the footprint where the rules give only a height. */
export function boxSize(
  { boxWidth, boxLength, boxHeight }: TileRules,
  side: number,
): Size | undefined {
  if ((boxWidth ?? boxLength ?? boxHeight) === undefined) return undefined;
  const footprint = [boxWidth ?? side, boxLength ?? side] as const;
  return boxHeight === undefined ? footprint : [...footprint, boxHeight];
}

function look(tileset: Tileset, art: TileArt | undefined, map: TiledMap): TileOptions {
  if (!art) return {};
  const [width, height] = tileset.gridSized
    ? [map.tileWidth, map.tileHeight]
    : [art.width, art.height];
  const { scale, offset, margin } = fitTile(tileset, art, width, height);
  const isStretched = tileset.gridSized || art.hasUnevenFrames;
  return {
    image: art.image,
    offset: [offset.x + margin.x, offset.y - margin.y],
    drawSize: isStretched ? [art.width * scale.x, art.height * scale.y] : null,
  };
}

/** Where a pixel of a tile's image is drawn, from the middle of its cell. */
function onCell(
  { offset = [0, 0], drawSize }: TileOptions,
  art: TileArt,
  { tileWidth, tileHeight }: TiledMap,
): (pixel: Pair) => Pair {
  const [width, height] = drawSize ?? [art.width, art.height];
  return ({ x, y }) => ({
    x: offset[0] - tileWidth / 2 + (x * width) / art.width,
    y: offset[1] + tileHeight / 2 + (y / art.height - 1) * height,
  });
}

function tileData(tileset: Tileset, id: number): TiledData {
  const tile = tileset.tiles.get(id);
  return {
    tileset: tileset.name,
    id,
    class: tile?.class ?? '',
    properties: { ...tileset.properties, ...tile?.properties },
  };
}
