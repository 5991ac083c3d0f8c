import type { Projection } from '../../math/projection.js';
import type { Pair, TiledMap } from './document.js';

/** Converts Tiled's coordinates to screen space, whose origin is the top vertex of cell (0, 0). */
export class MapSpace {
  /** Where the screen's origin lies in Tiled's picture. */
  readonly origin: Pair;

  constructor(
    map: TiledMap,
    readonly projection: Projection,
  ) {
    const { tileWidth, tileHeight, stagger } = map;
    const firstIsShifted = stagger?.index === 'even' ? stagger.axis : undefined;
    this.origin = stagger
      ? {
          x: firstIsShifted === 'y' ? tileWidth : tileWidth / 2,
          y: firstIsShifted === 'x' ? tileHeight / 2 : 0,
        }
      : { x: Math.floor((map.height * tileWidth) / 2), y: 0 };
  }

  /** A point of Tiled's picture, such as an image layer's corner. */
  fromPicture({ x, y }: Pair): Pair {
    return { x: x - this.origin.x, y: y - this.origin.y };
  }

  /** The position of an object on a layer with this offset. */
  fromObject(point: Pair, offset: Pair): Pair {
    const { x, y } = this.projection.stagger ? this.fromPicture(point) : this.vector(point);
    return { x: x + offset.x, y: y + offset.y };
  }

  /** An isometric map measures objects along its two axes, both in units of the tile's height. */
  vector({ x, y }: Pair): Pair {
    const { stagger, tileWidth, tileHeight } = this.projection;
    return stagger ? { x, y } : { x: ((x - y) * tileWidth) / (2 * tileHeight), y: (x + y) / 2 };
  }
}

/** `origin` plus `vector`, turned clockwise on screen. */
export function addTurned(origin: Pair, { x, y }: Pair, degrees: number): Pair {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return { x: origin.x + x * cos - y * sin, y: origin.y + x * sin + y * cos };
}
