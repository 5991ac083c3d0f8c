import type { Flips, TileReference, TilesetUse } from './document.js';

/** The top four bits of a gid are flags. The lowest of them only turns hexagonal tiles. */
export const GID_MASK = 0x0fffffff;

export function flipsOf(gid: number): Flips {
  return {
    flipX: (gid & 0x80000000) !== 0,
    flipY: (gid & 0x40000000) !== 0,
    flipDiagonal: (gid & 0x20000000) !== 0,
  };
}

/** The tileset that a gid falls in, and its number there. That tile may still not exist. */
export function resolveGid(gid: number, tilesets: TilesetUse[]): TileReference | undefined {
  const plain = gid & GID_MASK;
  const use = tilesets.findLast(({ firstGid }) => firstGid <= plain);
  return use && { tileset: use.tileset, id: plain - use.firstGid, ...flipsOf(gid) };
}
