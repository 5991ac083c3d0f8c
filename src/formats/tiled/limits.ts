/** What a map may hold, beyond a scene's own limits. Each is checked before the memory for it is taken. */
export const LIMITS = {
  /** Cells in all layers together, each chunk rounded up to 32 × 32: sixteen layers of 4096². */
  mapCells: 2 ** 28,
  /** The side of a tile, in pixels. */
  tileSize: 16384,
  /** Tiles in all tilesets together, and so the highest gid. */
  tiles: 2 ** 20,
  /** Groups within groups, and properties within properties. */
  nesting: 100,
} as const;
