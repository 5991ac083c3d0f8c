import { LIMITS as SCENE_LIMITS } from '../../math/checks.js';
import { CHUNK_SIDE } from '../../scene/cells/chunk-grid.js';
import { BLENDS, type Blend } from '../../scene/fields/kinds.js';
import { describe, Fields } from '../fields.js';
import type {
  LayerStyle,
  Rectangle,
  TiledChunk,
  TiledLayer,
  TiledMap,
  TiledObject,
  Warn,
} from './document.js';
import { LIMITS } from './limits.js';
import type { LinkedFiles } from './linked-files.js';
import { readObject } from './read-object.js';
import { readAnnotations, readColor, readImage, readPair } from './values.js';

const PLAIN: LayerStyle = {
  visible: true,
  opacity: 1,
  tint: [1, 1, 1, 1],
  offset: { x: 0, y: 0 },
  parallax: { x: 1, y: 1 },
  blend: 'normal',
  groups: [],
};

/** Flattens a map's tree of layers into drawing order. */
export class LayerReader {
  private readonly layers: TiledLayer[] = [];
  private cells = 0;

  constructor(
    private readonly map: Pick<TiledMap, 'width' | 'height' | 'stagger' | 'tilesets'> & {
      infinite: boolean;
    },
    private readonly files: LinkedFiles,
    private readonly warn: Warn,
  ) {}

  async read(parent: Fields, inherited: LayerStyle = PLAIN): Promise<TiledLayer[]> {
    if (inherited.groups.length > LIMITS.nesting) {
      throw parent.error(`groups nest more than ${LIMITS.nesting} deep`);
    }
    for (const entry of parent.children('layers')) {
      const place = `layer ${describe(entry.string('name', ''))}`;
      await this.readLayer(new Fields(entry.values, entry.file, place), inherited);
    }
    return this.layers;
  }

  private async readLayer(fields: Fields, inherited: LayerStyle): Promise<void> {
    const type = fields.string('type');
    const style = readStyle(fields, inherited);
    const label = { name: fields.string('name', ''), ...readAnnotations(fields) };
    const base = { ...style, ...label, id: fields.integer('id', { fallback: 0 }), at: fields.at() };
    const mode = fields.string('mode', 'normal');
    if (!BLENDS.includes(mode as Blend)) {
      const reason = `the blend mode ${describe(mode)} is not drawn; the layer blends normally`;
      this.warn(reason, fields.at());
    }
    if (type === 'group') {
      await this.read(fields, { ...style, groups: [...style.groups, label] });
    } else if (type === 'tilelayer') {
      this.layers.push({ ...base, kind: 'tiles', chunks: this.readChunks(fields) });
    } else if (type === 'objectgroup') {
      this.layers.push({ ...base, kind: 'objects', objects: await this.readObjects(fields) });
    } else if (type === 'imagelayer') {
      // Before Tiled 0.15 an image layer kept its offset in x and y.
      const old = fields.has('offsetx') ? PLAIN.offset : readPair(fields, '', 0);
      this.layers.push({
        ...base,
        kind: 'image',
        offset: { x: style.offset.x + old.x, y: style.offset.y + old.y },
        image: readImage(fields),
        repeatX: fields.flag('repeatx', false),
        repeatY: fields.flag('repeaty', false),
      });
    } else {
      this.warn(`layers of type ${describe(type)} are not drawn`, fields.at());
    }
  }

  private readChunks(layer: Fields): TiledChunk[] {
    const format = {
      encoding: layer.choice('encoding', ['csv', 'base64']),
      compression: layer.choice('compression', ['none', 'zlib', 'gzip', 'zstd']),
    };
    const origin = readArea(layer, this.map);
    const chunk = (fields: Fields, area: Rectangle): TiledChunk => {
      this.count(fields, area);
      const data = fields.get('data');
      if (typeof data !== 'string' && !Array.isArray(data)) throw fields.mismatch('data', 'tiles');
      return { ...area, ...format, data, at: fields.at('data') };
    };
    if (!layer.has('chunks')) {
      return this.map.infinite && isBlank(layer.get('data')) ? [] : [chunk(layer, origin)];
    }
    return layer.children('chunks').map((entry) => {
      const area = readArea(entry);
      const fields = layer.within(entry.values, `chunk (${area.x}, ${area.y})`);
      return chunk(fields, { ...area, x: area.x + origin.x, y: area.y + origin.y });
    });
  }

  private count(fields: Fields, { width, height }: Rectangle): void {
    // A scene stores cells in squares, so a chunk of one cell may cost as much as a full one.
    this.cells += Math.ceil(width / CHUNK_SIDE) * Math.ceil(height / CHUNK_SIDE) * CHUNK_SIDE ** 2;
    if (width * height > SCENE_LIMITS.cells) {
      throw fields.error(`${width} × ${height} cells is over the limit of ${SCENE_LIMITS.cells}`);
    }
    if (this.cells > LIMITS.mapCells) {
      throw fields.error(`the layers together take room for more than ${LIMITS.mapCells} cells`);
    }
  }

  private async readObjects(layer: Fields): Promise<TiledObject[]> {
    const objects: TiledObject[] = [];
    for (const entry of layer.children('objects')) {
      const id = entry.integer('id', { fallback: 0 });
      const fields = id === 0 ? entry : layer.within(entry.values, `object ${id}`);
      const template = await this.files.template(fields);
      objects.push(readObject(fields, { tilesets: this.map.tilesets, template }));
    }
    const topDown = layer.choice('draworder', ['topdown', 'index']) === 'topdown';
    // By the screen's y, as the editor shows them. Its rasterizer goes by the stored y.
    const down = ({ x, y }: TiledObject): number => (this.map.stagger ? y : x + y);
    return topDown ? objects.sort((a, b) => down(a) - down(b)) : objects;
  }
}

function readStyle(fields: Fields, outer: LayerStyle): LayerStyle {
  const [red, green, blue, alpha] = readColor(fields, 'tintcolor') ?? PLAIN.tint;
  const offset = readPair(fields, 'offset', 0);
  const parallax = readPair(fields, 'parallax', 1);
  return {
    visible: fields.flag('visible', true) && outer.visible,
    opacity: fields.number('opacity', { fallback: 1, min: 0, max: 1 }) * outer.opacity,
    tint: [red * outer.tint[0], green * outer.tint[1], blue * outer.tint[2], alpha * outer.tint[3]],
    offset: { x: offset.x + outer.offset.x, y: offset.y + outer.offset.y },
    parallax: { x: parallax.x * outer.parallax.x, y: parallax.y * outer.parallax.y },
    blend: BLENDS.find((mode) => mode !== 'normal' && mode === fields.get('mode')) ?? outer.blend,
    groups: outer.groups,
  };
}

function readArea(fields: Fields, size?: { width: number; height: number }): Rectangle {
  const corner = { fallback: 0, min: -SCENE_LIMITS.coordinate, max: SCENE_LIMITS.coordinate };
  return {
    x: fields.integer('x', corner),
    y: fields.integer('y', corner),
    width: fields.integer('width', { fallback: size?.width, min: 0 }),
    height: fields.integer('height', { fallback: size?.height, min: 0 }),
  };
}

function isBlank(data: unknown): boolean {
  if (Array.isArray(data)) return data.length === 0;
  return data === undefined || (typeof data === 'string' && data.trim() === '');
}
