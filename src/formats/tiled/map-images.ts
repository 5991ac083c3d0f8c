import { formatColor } from '../../math/color.js';
import type { Art } from '../../scene/art/art.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { describe, Fields } from '../fields.js';
import type { Files } from '../files.js';
import type { InputError } from '../input-error.js';
import { inTurns } from '../load-art.js';
import { resolvePath } from '../paths.js';
import type { Rgba, TiledImage, TiledTile, Tileset, Warn } from './document.js';
import { linkError } from './linked-files.js';

export function cssColor(color: Rgba): string {
  return formatColor(color.reduce((sum, channel) => sum * 256 + Math.round(channel * 255), 0));
}

/**
 * Gives a scene a map's image files. One that cannot be read is a warning, as Tiled opens such a
 * map, until something that shows needs it.
 */
export class MapImages {
  private readonly names = new Map<string, string>();
  private readonly faults = new Map<string, InputError>();

  constructor(private readonly art: Art) {}

  async load(images: TiledImage[], mapFile: string, files: Files, warn: Warn): Promise<void> {
    const users = new Map(
      images.toReversed().flatMap((image) => filesOf(image).map((src) => [src, image])),
    );
    const pixels = new Map<string, Pixels>();
    await inTurns([...users].reverse(), async ([source, { at }]) => {
      const path = resolvePath(mapFile, source);
      try {
        pixels.set(source, await files.readImage(path));
      } catch (cause) {
        this.faults.set(source, linkError(cause, path, at));
      }
    });
    for (const image of images) {
      const fault = this.faultOf(image);
      if (fault) warn(fault.reason, fault);
      else this.add(image, pixels);
    }
  }

  faultOf(image: TiledImage | undefined): InputError | undefined {
    return (
      image &&
      filesOf(image)
        .map((file) => this.faults.get(file))
        .find(Boolean)
    );
  }

  nameOf(image: TiledImage): string {
    const fault = this.faultOf(image);
    if (fault) throw fault;
    return this.names.get(keyOf(image))!;
  }

  sizeOf(image: TiledImage): { width: number; height: number } {
    return this.art.images.get(this.nameOf(image))!.pixels!;
  }

  /** Returns its name in the scene. */
  private add(image: TiledImage, pixels: Map<string, Pixels>): string {
    const { source, transparent, depth, normal, at } = image;
    const key = keyOf(image);
    if (this.names.has(key)) return this.names.get(key)!;
    const maps = {
      depth: depth && { ...depth, src: this.add({ source: depth.src, at }, pixels) },
      normal: normal && this.add({ source: normal, at }, pixels),
    };
    const name = key.startsWith('data:') ? `embedded image ${this.names.size + 1}` : key;
    try {
      const transparentColor = transparent && cssColor(transparent);
      this.art.defineImage(name, { src: source, transparentColor, ...maps });
      this.art.adopt(name, pixels.get(source)!);
    } catch (cause) {
      throw linkError(cause, source, at);
    }
    this.names.set(key, name);
    return name;
  }
}

/** The image that a tile is cut from, with the maps that its properties or its tileset's name. */
export function imageOfTile(tileset: Tileset, tile: TiledTile | undefined): TiledImage | undefined {
  const image = tileset.sheet?.image ?? tile?.image;
  const properties = { ...tileset.properties, ...tile?.properties };
  const [src, normal] = [properties.depthMap, properties.normalMap].map((path) =>
    typeof path === 'string' && path !== '' ? path : undefined,
  );
  if (!image || src === undefined) return image && { ...image, normal };
  const text = properties.depthRange;
  const range = typeof text === 'string' ? text.split(',').map((end) => parseFloat(end)) : [];
  if (range.length === 2 && range.every(Number.isFinite)) {
    return { ...image, normal, depth: { src, range: [range[0], range[1]] } };
  }
  const { file, place } = (tile ?? tileset).at;
  const reason = `expected the nearness of black and of white, such as "-2, 4", got ${describe(text)}`;
  throw new Fields(properties, file!, place).error(reason, 'depthRange');
}

export function imagesOfTileset(tileset: Tileset): TiledImage[] {
  return [undefined, ...tileset.tiles.values()].flatMap((tile) => imageOfTile(tileset, tile) ?? []);
}

export function filesOf({ source, depth, normal }: TiledImage): string[] {
  return [source, depth?.src, normal].filter((file) => file !== undefined);
}

/** One file may be several of the scene's images. */
function keyOf({ source, transparent, depth, normal }: TiledImage): string {
  return [
    source,
    transparent && `without ${cssColor(transparent)}`,
    depth && `with depth ${depth.src} (${depth.range.join(', ')})`,
    normal && `with normals ${normal}`,
  ]
    .filter(Boolean)
    .join(' ');
}
