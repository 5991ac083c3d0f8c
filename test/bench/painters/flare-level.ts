import potpack from 'potpack';
import { FRAMES, TILE_HEIGHT, TILE_WIDTH, type AtlasFrame } from '../page/atlas.js';
import { screenX, screenY } from '../page/workload.js';
import type { Level, Standing } from './level.js';

interface Cutout extends AtlasFrame {
  source: CanvasRenderingContext2D;
}

const number = (element: Element | null, name: string): number =>
  Number(element?.getAttribute(name) ?? 0);

function context(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

async function loadSheet(tileset: Element, mapUrl: string): Promise<CanvasRenderingContext2D> {
  const response = await fetch(
    new URL(tileset.querySelector('image')!.getAttribute('source')!, mapUrl),
  );
  const image = await createImageBitmap(await response.blob(), { colorSpaceConversion: 'none' });
  const sheet = context(image.width, image.height);
  sheet.drawImage(image, 0, 0);
  return sheet;
}

/** A tile without its transparent margins, anchored at its cell's middle. */
function cutOut(
  gid: number,
  tileset: Element,
  source: CanvasRenderingContext2D,
): Omit<Cutout, 'index'> {
  const [width, height] = [number(tileset, 'tilewidth'), number(tileset, 'tileheight')];
  const index = gid - number(tileset, 'firstgid');
  const across = Math.floor(source.canvas.width / width);
  const [x, y] = [(index % across) * width, Math.floor(index / across) * height];
  const { data } = source.getImageData(x, y, width, height);
  let [left, top, right, bottom] = [width - 1, height - 1, 0, 0];
  for (let i = 0; i < width * height; i++) {
    if (data[4 * i + 3] === 0) continue;
    left = Math.min(left, i % width);
    right = Math.max(right, i % width);
    bottom = Math.floor(i / width);
    top = Math.min(top, bottom);
  }
  const offset = tileset.querySelector('tileoffset');
  return {
    name: `tile${gid}`,
    source,
    x: x + left,
    y: y + top,
    width: Math.max(1, right - left + 1),
    height: Math.max(1, bottom - top + 1),
    anchorX: TILE_WIDTH / 2 - number(offset, 'x') - left,
    anchorY: height - TILE_HEIGHT / 2 - number(offset, 'y') - top,
  };
}

/** Moves the cutouts into one atlas, below the actors. */
function pack(cutouts: Cutout[], actors: HTMLCanvasElement): HTMLCanvasElement {
  const boxes = cutouts.map((cutout) => ({
    w: cutout.width,
    h: cutout.height,
    x: 0,
    y: 0,
    cutout,
  }));
  const { w, h } = potpack(boxes);
  const atlas = context(Math.max(w, actors.width), h + actors.height);
  atlas.drawImage(actors, 0, 0);
  for (const { cutout, ...box } of boxes) {
    const pixels = cutout.source.getImageData(cutout.x, cutout.y, box.w, box.h);
    atlas.putImageData(pixels, (cutout.x = box.x), (cutout.y = box.y + actors.height));
  }
  return atlas.canvas;
}

/** A Flare map as a 2D game would ship it: trimmed tiles in one atlas, and two layers. */
export async function loadFlareLevel(path: string, actors: HTMLCanvasElement): Promise<Level> {
  const response = await fetch(path);
  const map = new DOMParser().parseFromString(await response.text(), 'text/xml').documentElement;
  const size = number(map, 'width');
  const tilesets = [...map.querySelectorAll('tileset')];
  const sheets = await Promise.all(tilesets.map((tileset) => loadSheet(tileset, response.url)));
  const cutouts = new Map<number, Cutout>();
  const [ground, objects] = ['background', 'object'].map((name) => {
    const gids = map.querySelector(`layer[name=${name}]`)!.textContent.split(',').map(Number);
    return gids.map((gid) => {
      const i = tilesets.findLastIndex((tileset) => number(tileset, 'firstgid') <= gid);
      if (i >= 0 && !cutouts.has(gid)) {
        const index = FRAMES.length + cutouts.size;
        cutouts.set(gid, { ...cutOut(gid, tilesets[i], sheets[i]), index });
      }
      return cutouts.get(gid);
    });
  });
  const standing = objects.flatMap((frame, cell): Standing[] => {
    const [x, y] = [(cell % size) + 0.5, Math.floor(cell / size) + 0.5];
    return frame ? [{ frame, x: screenX(x, y), y: screenY(x, y), nearness: x + y }] : [];
  });
  return {
    atlas: pack([...cutouts.values()], actors),
    frames: [...FRAMES, ...cutouts.values()],
    standing,
    reach: 4 * TILE_WIDTH,
    addGround(x, y, area, list) {
      const frame = ground[y * size + x];
      if (frame) list.add(frame, screenX(x, y), screenY(x + 0.5, y + 0.5), area);
    },
  };
}
