/** What a map may hold. Each is checked before the memory for it is taken. */
export const LIMITS = {
  /** Cells in one layer or chunk: 8192 × 8192. */
  layerCells: 2 ** 26,
  /** Cells in all layers together: sixteen layers of 4096 × 4096. */
  mapCells: 2 ** 28,
  /** How far from cell (0, 0) a tile may lie, along either axis. */
  coordinate: 2 ** 19,
  /** The side of a tile, in pixels. */
  tileSize: 16384,
  /** Tiles in all tilesets together. */
  tiles: 2 ** 20,
  /** Groups within groups, and properties within properties. */
  nesting: 100,
  /** Elements in an XML file, which cost far more memory than their text. */
  xmlElements: 2 ** 21,
} as const;
