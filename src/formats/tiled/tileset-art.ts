import { formatColor } from '../../math/color.js';
import type { Art } from '../../art/art.js';
import type { Pixels } from '../../art/stamp.js';
import { type Files, READS_AT_ONCE } from '../files.js';
import { InputError, locate } from '../input-error.js';
import { resolvePath } from '../paths.js';
import type { Pair, Rgba, TiledImage, TiledMap, TiledTile, Tileset, Warn } from './document.js';
import { LIMITS } from './limits.js';
import { linkError } from './linked-files.js';

/** What one tile shows. */
export interface TileArt {
  /** The name of its frame, image or animation. */
  image: string;
  /** The name and size of the tile's own picture, to which an animation's frames are stretched. */
  still: string;
  width: number;
  height: number;
  hasUnevenFrames?: boolean;
}

export function cssColor(color: Rgba): string {
  return formatColor(color.reduce((sum, channel) => sum * 256 + Math.round(channel * 255), 0));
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

/**
 * Gives a scene the images of a map, and the frames and animations of its tilesets. A file that
 * cannot be read is a warning, as Tiled opens such a map, until something that shows needs it.
 */
export class TilesetArt {
  private readonly imageNames = new Map<string, string>();
  private readonly faults = new Map<string, InputError>();
  private readonly tilesets = new Map<Tileset, Map<number, TileArt>>();
  private readonly prefixes = new Set<string>();
  private sheetTiles = 0;

  constructor(
    private readonly art: Art,
    private readonly warn: Warn,
  ) {}

  async load(map: TiledMap, files: Files): Promise<void> {
    // A template may bring a tileset that the map does not list.
    const objects = map.layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
    const tilesets = new Set([
      ...map.tilesets.map(({ tileset }) => tileset),
      ...objects.flatMap(({ tile }) => tile?.tileset ?? []),
    ]);
    const images = [
      ...[...tilesets].flatMap(
        ({ sheet, tiles }) =>
          sheet?.image ?? [...tiles.values()].flatMap(({ image }) => image ?? []),
      ),
      ...map.layers.flatMap((layer) => (layer.kind === 'image' && layer.image) || []),
    ].filter((image) => this.declare(image));
    for (let start = 0; start < images.length; start += READS_AT_ONCE) {
      const batch = images.slice(start, start + READS_AT_ONCE);
      const read = await Promise.all(batch.map((image) => this.read(image, map.file, files)));
      read.forEach((pixels, index) => pixels && this.add(batch[index], pixels));
    }
    for (const tileset of tilesets) this.tilesets.set(tileset, this.cut(tileset));
    const unread = [
      ...Array.from(tilesets, ({ fault }) => fault),
      ...images.map((image) => this.faultOf(image)),
    ];
    for (const fault of unread) if (fault) this.warn(fault.reason, fault);
  }

  nameOf(image: TiledImage): string {
    const fault = this.faultOf(image);
    if (fault) throw fault;
    return this.imageNames.get(keyOf(image))!;
  }

  /** For a tile that the map uses: throws if it lacks a picture only because a file is missing. */
  checkReadable(tileset: Tileset, id: number): void {
    const fault = tileset.fault ?? this.faultOfTile(tileset, id);
    if (fault) throw fault;
  }

  lacksFile(tileset: Tileset, id: number): boolean {
    return this.faultOfTile(tileset, id) !== undefined;
  }

  /** The tiles that have a picture, by their number in the tileset. */
  of(tileset: Tileset): Map<number, TileArt> {
    return this.tilesets.get(tileset)!;
  }

  /** Returns whether the image is new. */
  private declare(image: TiledImage): boolean {
    const key = keyOf(image);
    if (this.imageNames.has(key)) return false;
    const name = key.startsWith('data:') ? `embedded image ${this.imageNames.size + 1}` : key;
    this.imageNames.set(key, name);
    return true;
  }

  private async read(
    image: TiledImage,
    mapFile: string,
    files: Files,
  ): Promise<Pixels | undefined> {
    const path = resolvePath(mapFile, image.source);
    try {
      return await files.readImage(path);
    } catch (cause) {
      this.faults.set(keyOf(image), linkError(cause, path, image.at));
      return undefined;
    }
  }

  private add(image: TiledImage, pixels: Pixels): void {
    const transparentColor = image.transparent && cssColor(image.transparent);
    try {
      this.art.defineImage(this.nameOf(image), { src: image.source, transparentColor });
      this.art.adopt(this.nameOf(image), pixels);
    } catch (cause) {
      throw linkError(cause, image.source, image.at);
    }
  }

  private faultOf(image: TiledImage | undefined): InputError | undefined {
    return image && this.faults.get(keyOf(image));
  }

  private faultOfTile({ sheet, tiles }: Tileset, id: number): InputError | undefined {
    if (sheet) return this.faultOf(sheet.image);
    const shown = [id, ...(tiles.get(id)?.animation.map(({ tile }) => tile) ?? [])];
    return shown.map((tile) => this.faultOf(tiles.get(tile)?.image)).find(Boolean);
  }

  private sizeOf(image: TiledImage): { width: number; height: number } {
    return this.art.images.get(this.nameOf(image))!.pixels!;
  }

  private cut(tileset: Tileset): Map<number, TileArt> {
    let prefix = tileset.name;
    for (let n = 2; this.prefixes.has(prefix); n++) prefix = `${tileset.name} ${n}`;
    this.prefixes.add(prefix);
    const arts = this.cutSheet(tileset, prefix);
    for (const [id, tile] of tileset.tiles) {
      if (tileset.sheet || !tile.image || this.faultOfTile(tileset, id)) continue;
      arts.set(id, this.cutImage(tile, `${prefix}/${id}`));
    }
    for (const [id, tile] of tileset.tiles) {
      const own = arts.get(id);
      if (own && tile.animation.length > 0)
        this.animate(tile, own, arts, `${prefix}/${id}/animation`);
    }
    return arts;
  }

  /** As Tiled does, by the image's real size: `columns` and `tilecount` may be stale. */
  private cutSheet({ sheet, margin, spacing, at }: Tileset, prefix: string): Map<number, TileArt> {
    const arts = new Map<number, TileArt>();
    if (!sheet || this.faultOf(sheet.image)) return arts;
    const { tileWidth: width, tileHeight: height } = sheet;
    const size = this.sizeOf(sheet.image);
    const columns = Math.max(0, Math.floor((size.width - margin + spacing) / (width + spacing)));
    const rows = Math.max(0, Math.floor((size.height - margin + spacing) / (height + spacing)));
    this.sheetTiles += columns * rows;
    if (this.sheetTiles > LIMITS.tiles) {
      throw new InputError(`the tilesets hold more than ${LIMITS.tiles} tiles`, at);
    }
    const image = this.nameOf(sheet.image);
    for (let id = 0; id < columns * rows; id++) {
      const name = `${prefix}/${id}`;
      const x = margin + (id % columns) * (width + spacing);
      const y = margin + Math.floor(id / columns) * (height + spacing);
      this.art.setFrame(name, { image, rect: [x, y, width, height] });
      arts.set(id, { image: name, still: name, width, height });
    }
    return arts;
  }

  private cutImage({ image, region, at }: TiledTile, name: string): TileArt {
    const size = this.sizeOf(image!);
    const width = region.width || size.width;
    const height = region.height || size.height;
    try {
      this.art.setFrame(name, {
        image: this.nameOf(image!),
        rect: [region.x, region.y, width, height],
      });
    } catch (error) {
      throw locate(error, at);
    }
    return { image: name, still: name, width, height };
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
}

function keyOf({ source, transparent }: TiledImage): string {
  return transparent ? `${source} without ${cssColor(transparent)}` : source;
}
