import { emptyEdges, include } from '../../math/shapes.js';
import type { Edges, Rect } from '../../math/shapes.js';
import { turnedCellX, turnedCellY } from '../../math/turn.js';
import { CHUNK_MASK, CHUNK_SIDE } from '../../scene/cells/chunk-grid.js';
import type { ChunkGrid } from '../../scene/cells/chunk-grid.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import { ACTOR } from '../surface/bands.js';
import { visitEntity } from './entities/entity-pieces.js';
import { markOf } from './entities/figure.js';
import { visitLayer } from './layer-pieces.js';
import { reachOfLayer } from './layer-shift.js';
import { reachOfTerrain, visitColumn } from './terrain/terrain-pieces.js';
import { visitTile } from './tiles/tile-pieces.js';
import type { Visit } from './visit.js';

/** Rounding a box to the lattice must not add a row of pixels to the picture. */
const PIXEL_NOISE = 1 / 64;

/** The whole pixels that hold everything drawn. */
export function drawnBounds(visit: Visit, visitParticles: () => void): Rect | null {
  const { scene, viewpoint } = visit;
  const edges = emptyEdges();
  visit.visitor = (piece) => include(edges, piece);
  const { halfWidth, halfHeight } = scene.projection;

  /** Skips each chunk that cannot reach past what is known, outermost chunks first. */
  const scan = (
    grid: ChunkGrid,
    reach: Edges,
    visitCell: (x: number, y: number, value: number) => void,
  ): void => {
    const middleX = (grid.extent.minX + grid.extent.maxX - CHUNK_SIDE) / 2;
    const middleY = (grid.extent.minY + grid.extent.maxY - CHUNK_SIDE) / 2;
    const away = ({ x, y }: { x: number; y: number }): number =>
      Math.abs(x - middleX) + Math.abs(y - middleY);
    for (const chunk of [...grid.chunks.values()].toSorted((a, b) => away(b) - away(a))) {
      const x = turnedCellX(viewpoint.turn, chunk.x, chunk.y) & ~CHUNK_MASK;
      const y = turnedCellY(viewpoint.turn, chunk.x, chunk.y) & ~CHUNK_MASK;
      const [column, row] = [x - y, x + y];
      const inside =
        (column - CHUNK_SIDE) * halfWidth + reach.left >= edges.left &&
        (column + CHUNK_SIDE) * halfWidth + reach.right <= edges.right &&
        row * halfHeight + reach.top >= edges.top &&
        (row + 2 * CHUNK_SIDE) * halfHeight + reach.bottom <= edges.bottom;
      if (!inside) grid.forEachIn(chunk, visitCell);
    }
  };

  scan(scene.terrain.heights, reachOfTerrain(scene, viewpoint, ACTOR, emptyEdges()), (x, y) =>
    visitColumn(visit, x, y),
  );
  for (const layer of scene.layers) {
    if (layer.type === 'image') visitLayer(visit, layer);
    if (!(layer instanceof TileLayer) || !layer.visible) continue;
    scan(layer.cells, reachOfLayer(layer, viewpoint, emptyEdges()), (x, y, value) =>
      visitTile(visit, layer, x, y, value),
    );
  }
  // Lines, texts and bars count, and a view's overlays do not.
  for (const entity of scene.index.entities) {
    if (entity && (!entity.overlay || entity.transient || markOf(entity)))
      visitEntity(visit, entity);
  }
  visitParticles();

  const x = Math.floor(edges.left + PIXEL_NOISE);
  const y = Math.floor(edges.top + PIXEL_NOISE);
  const width = Math.ceil(edges.right - PIXEL_NOISE) - x;
  const height = Math.ceil(edges.bottom - PIXEL_NOISE) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}
