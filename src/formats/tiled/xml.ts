/** Rewrites Tiled's XML files in the shape of its JSON ones, so that one reader checks both. */
import type { XmlElement } from '@rgrove/parse-xml';
import { elements, readXml } from '../xml.js';

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

/** A TMX, TSX or TX file. `type` in the result is the name of its root element. */
export function parseTiledXml(text: string, file: string): Json {
  return readXml(text, file, 'save the tile layers as CSV or Base64', convertRoot);
}

function convertRoot(root: XmlElement): Json {
  const type = root.name;
  if (type === 'tileset') return { ...tileset(root), type };
  if (type === 'template') {
    return { type, tileset: one(root, 'tileset', tileset), object: one(root, 'object', object) };
  }
  return { ...common(root), type, tilesets: all(root, 'tileset', tileset), layers: layers(root) };
}

function all<T>(parent: XmlElement, name: string, convert: (element: XmlElement) => T): T[] {
  return elements(parent)
    .filter((child) => child.name === name)
    .map(convert);
}

function one<T>(
  parent: XmlElement,
  name: string,
  convert: (element: XmlElement) => T,
): T | undefined {
  const child = elements(parent).find((element) => element.name === name);
  return child && convert(child);
}

function attributes(element: XmlElement): Json {
  return element.attributes;
}

function common(element: XmlElement): Json {
  return { ...element.attributes, properties: one(element, 'properties', properties) };
}

function properties(element: XmlElement): Json[] {
  return all(element, 'property', property);
}

function property(element: XmlElement): Json {
  const { name, type, value, propertytype } = element.attributes;
  if (type === 'class')
    return { name, type, propertytype, members: one(element, 'properties', properties) };
  if (type === 'list') return { name, type, value: all(element, 'item', property) };
  return { name, type, value: value ?? (element.text || undefined) };
}

function image(element: XmlElement): Json {
  const { source, trans, format = 'png' } = element.attributes;
  const embedded = one(element, 'data', ({ text }) => text.replace(/\s/g, ''));
  return {
    image: source || (embedded && `data:image/${format};base64,${embedded}`),
    transparentcolor: trans,
  };
}

function tileset(element: XmlElement): Json {
  return {
    ...common(element),
    ...one(element, 'image', image),
    grid: one(element, 'grid', attributes),
    tileoffset: one(element, 'tileoffset', attributes),
    terrains: one(element, 'terraintypes', (list) => all(list, 'terrain', attributes)),
    wangsets: one(element, 'wangsets', (list) =>
      all(list, 'wangset', (set) => ({
        ...set.attributes,
        colors: all(set, 'wangcolor', attributes),
        wangtiles: all(set, 'wangtile', attributes),
      })),
    ),
    tiles: all(element, 'tile', (tile) => ({
      ...common(tile),
      ...one(tile, 'image', image),
      animation: one(tile, 'animation', (animation) => all(animation, 'frame', attributes)),
      objectgroup: one(tile, 'objectgroup', layer),
    })),
  };
}

function layers(parent: XmlElement): Json[] {
  return elements(parent)
    .filter((child) => LAYER_TYPES.has(child.name))
    .map(layer);
}

function layer(element: XmlElement): Json {
  return {
    ...common(element),
    ...one(element, 'image', image),
    ...one(element, 'data', layerData),
    type: LAYER_TYPES.get(element.name),
    objects: all(element, 'object', object),
    layers: layers(element),
  };
}

function layerData(element: XmlElement): Json {
  const { encoding, compression } = element.attributes;
  const gids = (parent: XmlElement): unknown =>
    encoding ? parent.text : all(parent, 'tile', (tile) => Number(tile.attributes.gid ?? 0));
  const chunks = all(element, 'chunk', (chunk) => ({ ...chunk.attributes, data: gids(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: gids(element) }) };
}

function object(element: XmlElement): Json {
  return {
    ...common(element),
    ellipse: one(element, 'ellipse', () => true),
    capsule: one(element, 'capsule', () => true),
    point: one(element, 'point', () => true),
    polygon: one(element, 'polygon', points),
    polyline: one(element, 'polyline', points),
    text: one(element, 'text', ({ text }) => ({ text })),
  };
}

function points(element: XmlElement): Json[] {
  return (element.attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',');
    return { x, y };
  });
}
