/** The reader of Tiled's worlds. It is imported on demand. */
import { emptyEdges, include, touches } from '../../math/shapes.js';
import type { CellRange, Edges, Point2 } from '../../math/shapes.js';
import type { Pixels } from '../../scene/art/stamp.js';
import { setLighting } from '../../scene/light/lighting.js';
import { Scene } from '../../scene/scene.js';
import type { Files } from '../files.js';
import { InputError, locate } from '../input-error.js';
import { inTurns } from '../load-art.js';
import { resolvePath } from '../paths.js';
import { decodeText, isXml, parseJson } from '../text.js';
import { convertTiledMap } from './load.js';
import type { ConvertedMap } from './load.js';
import { PlacedMap } from './placed-map.js';
import type { WorldParts } from './placed-map.js';
import type { TiledOptions } from './public-types.js';
import { WorldArt } from './world-art.js';
import { readWorldFile } from './world-file.js';
import type { WorldEntry } from './world-file.js';

/** So many maps stay read, for the other chunks that lie in them. */
const MAPS_HELD = 16;
/** Feet and cells lie up to this many cells from where a map's picture has them. */
const MARGIN = 8;

type ReadMap = (entry: WorldEntry, options?: TiledOptions) => Promise<ConvertedMap>;

/** The maps of a `.world`, and one scene for them all. Its cells are numbered as the first map's are. */
export class World {
  readonly scene: Scene;
  private readonly parts: WorldParts;
  /** Where the screen's origin lies in the world's picture. */
  private readonly origin: Point2;
  /** The size of the first map's picture, for those whose size the world does not say. */
  private readonly usual: { width: number; height: number };
  private readonly labels = new Map<WorldEntry, string>();
  /** Least lately used first. */
  private readonly held = new Map<WorldEntry, Promise<PlacedMap>>();

  static async open(
    json: unknown,
    file: string,
    files: Files,
    options?: TiledOptions,
  ): Promise<World> {
    const entries = await readWorldFile(json, file, files);
    const read = mapReader(file, files, options);
    return new World(file, entries, read, await read(entries[0]));
  }

  private constructor(
    file: string,
    private readonly entries: WorldEntry[],
    private readonly read: ReadMap,
    first: ConvertedMap,
  ) {
    const { projection, background, data, lighting, parallaxOrigin } = first.scene;
    const scene = (this.scene = new Scene({ projection, background, data }));
    scene.file = file;
    Object.assign(scene.parallaxOrigin, parallaxOrigin);
    if (lighting) setLighting(scene, lighting);
    this.parts = { scene, art: new WorldArt(scene), layers: new Map(), joined: new Set() };
    this.origin = { x: entries[0].x + first.origin.x, y: entries[0].y + first.origin.y };
    this.usual = first.size;
    const uses = new Map<string, number>();
    for (const entry of entries) {
      const use = uses.set(entry.name, (uses.get(entry.name) ?? 0) + 1).get(entry.name);
      this.labels.set(entry, use === 1 ? entry.name : `${entry.name} #${use}`);
    }
    this.held.set(entries[0], Promise.resolve(this.place(entries[0], first)));
  }

  async whole(): Promise<Scene> {
    const { entries } = this;
    for (let i = 0; i < entries.length; i += MAPS_HELD) {
      for (const map of await this.mapsOf(entries.slice(i, i + MAPS_HELD))) {
        map.join(true);
        map.copyCells();
        map.copyThings();
      }
    }
    return this.scene;
  }

  /** Reads the maps that a block of cells may lie in. */
  mapsAt({ minX, minY, maxX, maxY }: CellRange): Promise<PlacedMap[]> {
    const { projection } = this.scene;
    const area = emptyEdges();
    for (const cellX of [minX - MARGIN, maxX + MARGIN]) {
      for (const cellY of [minY - MARGIN, maxY + MARGIN]) {
        const top = projection.toScreen(projection.cellToGrid([cellX, cellY]));
        const [x, y] = [top.x + this.origin.x, top.y + this.origin.y];
        include(area, { left: x, right: x, top: y, bottom: y });
      }
    }
    return this.mapsOf(this.entries.filter((entry) => touches(this.edgesOf(entry), area)));
  }

  private edgesOf({ x, y, width, height }: WorldEntry): Edges {
    const { usual } = this;
    return {
      left: x,
      top: y,
      right: x + (width || usual.width),
      bottom: y + (height || usual.height),
    };
  }

  private async mapsOf(entries: WorldEntry[]): Promise<PlacedMap[]> {
    const maps: PlacedMap[] = [];
    await inTurns([...entries.keys()], async (i) => void (maps[i] = await this.mapOf(entries[i])));
    return maps;
  }

  private mapOf(entry: WorldEntry): Promise<PlacedMap> {
    const { held } = this;
    const { unitZ } = this.scene.projection;
    const map =
      held.get(entry) ?? this.read(entry, { unitZ }).then((one) => this.place(entry, one));
    map.catch(() => held.get(entry) === map && held.delete(entry));
    held.delete(entry);
    held.set(entry, map);
    if (held.size > MAPS_HELD) held.delete(held.keys().next().value!);
    return map;
  }

  private place(entry: WorldEntry, { scene: map, origin }: ConvertedMap): PlacedMap {
    const [own, usual] = [map, this.scene].map(
      ({ projection }) => `${projection.tileWidth}×${projection.tileHeight}`,
    );
    if (own !== usual) {
      const reason = `its tiles are ${own}, but those of the world's first map are ${usual}`;
      throw new InputError(reason, { file: map.file });
    }
    const offset = { x: entry.x + origin.x - this.origin.x, y: entry.y + origin.y - this.origin.y };
    return new PlacedMap(this.parts, map, entry.name, this.labels.get(entry)!, offset);
  }
}

/** An image that several maps use is decoded once. */
function mapReader(world: string, files: Files, usual?: TiledOptions): ReadMap {
  const images = new Map<string, Promise<Pixels>>();
  const shared: Files = {
    read: (path) => files.read(path),
    readImage(path) {
      const image = images.get(path) ?? files.readImage(path);
      images.set(path, image);
      image.catch(() => images.delete(path));
      return image;
    },
  };
  return async ({ name }, options) => {
    const file = resolvePath(world, name);
    try {
      const text = decodeText(await files.read(file), file);
      const content = isXml(text) ? text : parseJson(text, file);
      return await convertTiledMap(content, file, shared, { ...usual, ...options });
    } catch (error) {
      throw locate(error, { file });
    }
  };
}
