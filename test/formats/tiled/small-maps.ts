/** Maps written out in the tests themselves. They lie, in effect, in ./maps and can use its art. */
import { join } from 'node:path';
import { readScene, renderReference, type Scene } from 'dimetric/core';
import { decodeImage } from 'dimetric/testing';
import { readInputFile } from '../../../src/tools/testing/files.js';

export const MAPS = join(import.meta.dirname, 'maps');

/** Four 32×16 diamonds (gids 1 to 4) and four 16×32 posts (5 to 8): red, green, blue, yellow. */
export const TILESETS =
  '<tileset firstgid="1" source="sets/floor.tsx"/><tileset firstgid="5" source="sets/posts.tsx"/>';

export function attributes(values: object): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${value}"`)
    .join(' ');
}

export function tmx(body: string, header: object = {}): string {
  const usual = { orientation: 'isometric', width: 2, height: 2, tilewidth: 32, tileheight: 16 };
  return `<map ${attributes({ ...usual, ...header })}>${body}</map>`;
}

export function layer(name: string, rows: number[][], header: object = {}, inner = ''): string {
  const own = attributes({ name, width: rows[0].length, height: rows.length, ...header });
  return `<layer ${own}>${inner}<data encoding="csv">${rows.join(',')}</data></layer>`;
}

export function properties(values: Record<string, string | number | boolean>): string {
  const types = { string: 'string', number: 'float', boolean: 'bool' };
  const list = Object.entries(values).map(
    ([name, value]) => `<property ${attributes({ name, type: types[typeof value], value })}/>`,
  );
  return `<properties>${list.join('')}</properties>`;
}

/** Reads `map` as "map.tmx". `others` are further files by name. */
export function open(map: string | Uint8Array, tiled?: object, others = {}): Promise<Scene> {
  const given = { 'map.tmx': map, ...others };
  const read = async (path: string) =>
    Object.hasOwn(given, path)
      ? Buffer.from(given[path])
      : readInputFile(path.includes(':') ? path : join(MAPS, path));
  const readImage = async (path: string) => decodeImage(await read(path));
  return readScene('map.tmx', { read, readImage }, { tiled });
}

/** The colour that a screen point has, as red, green, blue and alpha. */
export function pixel(scene: Scene, x: number, y: number): number[] {
  return [...renderReference(scene, { view: { x, y, width: 1, height: 1 } }).data];
}
