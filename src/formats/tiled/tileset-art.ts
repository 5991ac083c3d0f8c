import type { Art } from '../../scene/art/art.js';
import { describe } from '../fields.js';
import type { Files } from '../files.js';
import { InputError, locate } from '../input-error.js';
import type { Pair, TiledImage, TiledMap, TiledTile, Tileset, Warn } from './document.js';
import { LIMITS } from './limits.js';
import { imageOfTile, imagesOfTileset, MapImages } from './map-images.js';

/** What one tile shows. */
export interface TileArt {
  /** The name of its frame, its animation or its set of views. */
  image: string;
  /** The name and size of the tile's own picture, to which an animation's frames are stretched. */
  still: string;
  width: number;
  height: number;
  hasDepth: boolean;
  hasUnevenFrames?: boolean;
}

/** How a tile is stretched into a rectangle, and how far it then lies from that one's place. */
export function fitTile(
  { keepAspect, offset }: Tileset,
  art: TileArt,
  width: number,
  height: number,
): { scale: Pair; offset: Pair; margin: Pair } {
  const scale = { x: width / art.width, y: height / art.height };
  if (keepAspect) scale.x = scale.y = Math.min(scale.x, scale.y);
  return {
    scale,
    offset: { x: offset.x * scale.x, y: offset.y * scale.y },
    margin: { x: (width - art.width * scale.x) / 2, y: (height - art.height * scale.y) / 2 },
  };
}

/** Gives a scene the images of a map, and the frames, animations and views of its tilesets. */
export class TilesetArt {
  readonly images: MapImages;
  private readonly tilesets = new Map<Tileset, Map<number, TileArt>>();
  private readonly prefixes = new Set<string>();
  private sheetTiles = 0;

  constructor(
    private readonly art: Art,
    private readonly warn: Warn,
  ) {
    this.images = new MapImages(art);
  }

  async load(map: TiledMap, files: Files): Promise<void> {
    // A template may bring a tileset that the map does not list.
    const objects = map.layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
    const tilesets = new Set([
      ...map.tilesets.map(({ tileset }) => tileset),
      ...objects.flatMap(({ tile }) => tile?.tileset ?? []),
    ]);
    const images = [
      ...[...tilesets].flatMap(imagesOfTileset),
      ...map.layers.flatMap((layer) => (layer.kind === 'image' && layer.image) || []),
    ];
    await this.images.load(images, map.file, files, this.warn);
    for (const tileset of tilesets) {
      if (tileset.fault) this.warn(tileset.fault.reason, tileset.fault);
      this.tilesets.set(tileset, this.cut(tileset));
    }
  }

  /** The tiles that have a picture, by their number in the tileset. */
  of(tileset: Tileset): Map<number, TileArt> {
    return this.tilesets.get(tileset)!;
  }

  /** The file that a tile needs and that could not be read. It is an error once the tile is used. */
  faultOf(tileset: Tileset, id: number): InputError | undefined {
    const { tiles, fault } = tileset;
    const shown = [id, ...(tiles.get(id)?.animation.map(({ tile }) => tile) ?? [])];
    const faults = shown.map((tile) => this.images.faultOf(imageOfTile(tileset, tiles.get(tile))));
    return fault ?? faults.find(Boolean);
  }

  private cut(tileset: Tileset): Map<number, TileArt> {
    let prefix = tileset.name;
    for (let n = 2; this.prefixes.has(prefix); n++) prefix = `${tileset.name} ${n}`;
    this.prefixes.add(prefix);
    const arts = this.cutSheet(tileset, prefix);
    for (const [id, tile] of tileset.sheet ? [] : tileset.tiles) {
      const image = imageOfTile(tileset, tile);
      if (image && !this.faultOf(tileset, id))
        arts.set(id, this.cutImage(tile, image, `${prefix}/${id}`));
    }
    for (const [id, tile] of tileset.tiles) {
      const own = arts.get(id);
      if (own && tile.animation.length > 0)
        this.animate(tile, own, arts, `${prefix}/${id}/animation`);
    }
    this.addViews(tileset, arts, prefix);
    return arts;
  }

  /** As Tiled does, by the image's real size: `columns` and `tilecount` may be stale. */
  private cutSheet(tileset: Tileset, prefix: string): Map<number, TileArt> {
    const { sheet, margin, spacing, tiles, at } = tileset;
    const arts = new Map<number, TileArt>();
    const usual = imageOfTile(tileset, undefined);
    if (!sheet || !usual || this.images.faultOf(usual)) return arts;
    const { tileWidth: width, tileHeight: height } = sheet;
    const size = this.images.sizeOf(usual);
    const columns = Math.max(0, Math.floor((size.width - margin + spacing) / (width + spacing)));
    const rows = Math.max(0, Math.floor((size.height - margin + spacing) / (height + spacing)));
    this.sheetTiles += columns * rows;
    if (this.sheetTiles > LIMITS.tiles) {
      throw new InputError(`the tilesets hold more than ${LIMITS.tiles} tiles`, at);
    }
    const usualName = this.images.nameOf(usual);
    for (let id = 0; id < columns * rows; id++) {
      if (tiles.has(id) && this.faultOf(tileset, id)) continue;
      const own = tiles.has(id) ? imageOfTile(tileset, tiles.get(id)) : undefined;
      const image = own ? this.images.nameOf(own) : usualName;
      const name = `${prefix}/${id}`;
      const x = margin + (id % columns) * (width + spacing);
      const y = margin + Math.floor(id / columns) * (height + spacing);
      this.art.setFrame(name, { image, rect: [x, y, width, height] });
      arts.set(id, {
        image: name,
        still: name,
        width,
        height,
        hasDepth: Boolean((own ?? usual).depth),
      });
    }
    return arts;
  }

  private cutImage({ region, at }: TiledTile, image: TiledImage, name: string): TileArt {
    const size = this.images.sizeOf(image);
    const width = region.width || size.width;
    const height = region.height || size.height;
    try {
      this.art.setFrame(name, {
        image: this.images.nameOf(image),
        rect: [region.x, region.y, width, height],
      });
    } catch (error) {
      throw locate(error, at);
    }
    return { image: name, still: name, width, height, hasDepth: Boolean(image.depth) };
  }

  private animate(tile: TiledTile, own: TileArt, arts: Map<number, TileArt>, name: string): void {
    // Tiled stops on a frame of no duration.
    const stop = tile.animation.findIndex(({ milliseconds }) => milliseconds === 0);
    const steps = stop < 0 ? tile.animation : tile.animation.slice(0, stop + 1);
    const lost = steps.find((step) => !arts.has(step.tile));
    if (lost) {
      this.warn(
        `its animation shows tile ${lost.tile}, which does not exist; it stays still`,
        tile.at,
      );
      return;
    }
    const frames = steps.map((step) => arts.get(step.tile)!);
    this.art.setAnimation(name, {
      frames: frames.map(({ still }) => still),
      duration: steps.map(({ milliseconds }) => (milliseconds || 1) / 1000),
      loop: stop < 0,
    });
    own.image = name;
    own.hasUnevenFrames = frames.some(
      ({ width, height }) => width !== own.width || height !== own.height,
    );
  }

  /** `views` lists the tiles that show one thing at each quarter turn. Each starts with itself. */
  private addViews({ tiles }: Tileset, arts: Map<number, TileArt>, prefix: string): void {
    const sets = new Map<number, string[]>();
    for (const [id, { properties, at }] of tiles) {
      if (typeof properties.views !== 'string' || properties.views === '') continue;
      const ids = properties.views.split(',').map(Number);
      if (![2, 4].includes(ids.length) || !ids.includes(id) || !ids.every((one) => arts.has(one))) {
        const reason = `views: expected the ids of 2 or 4 tiles, with its own, got ${describe(properties.views)}`;
        this.warn(`${reason}; the property is kept only as data`, at);
        continue;
      }
      const names = ids.map((one) => arts.get(one)!.image);
      for (const one of ids.filter((other) => other === id || !sets.has(other))) {
        const first = ids.indexOf(one);
        sets.set(one, [...names.slice(first), ...names.slice(0, first)]);
      }
    }
    for (const [id, names] of sets) {
      this.art.setViews((arts.get(id)!.image = `${prefix}/${id}/views`), names);
    }
  }
}
