import { emptyEdges, include } from '../math/shapes.js';
import type { Rect } from '../math/shapes.js';
import { CHUNK_MASK } from '../scene/cells/chunk-grid.js';
import { TileLayer } from '../scene/cells/tile-layer.js';
import type { Turn } from '../math/turn.js';
import { Surfaces } from '../geometry/picking/surfaces.js';
import type { Scene } from '../scene/scene.js';
import { Ray } from '../geometry/surface/ray.js';
import { Sample, samplePiece } from '../geometry/surface/sample.js';

/** About where the terrain and the tiles lie on screen. Unlike a scene's `bounds`, it looks at no cell. */
export function groundOf({ terrain, layers, projection }: Scene, turn: Turn): Rect | null {
  const grids = layers.flatMap((layer) => (layer instanceof TileLayer ? layer.cells : []));
  const edges = emptyEdges();
  const cover = (minX: number, minY: number, maxX: number, maxY: number): void => {
    for (let corner = 0; corner < 4; corner++) {
      const grid = { x: corner & 1 ? maxX + 1 : minX, y: corner & 2 ? maxY + 1 : minY };
      const { x, y } = projection.toScreen(grid, undefined, turn);
      include(edges, {
        left: x,
        right: x,
        top: y - terrain.maxHeight * projection.unitZ,
        bottom: y,
      });
    }
  };
  for (const { chunks, extent } of [terrain.heights, ...grids]) {
    for (const { x, y } of chunks.values()) {
      const [maxX, maxY] = [
        Math.min(x + CHUNK_MASK, extent.maxX),
        Math.min(y + CHUNK_MASK, extent.maxY),
      ];
      cover(Math.max(x, extent.minX), Math.max(y, extent.minY), maxX, maxY);
    }
  }
  const { left, top, right, bottom } = edges;
  return left < right ? { x: left, y: top, width: right - left, height: bottom - top } : null;
}

/**
 * Paints the terrain and the layers in a screen rectangle, without the entities. It casts a ray for
 * each pixel, so the map's size does not matter, and it pauses after each row.
 */
export function* paintOverview(
  scene: Scene,
  turn: Turn,
  shown: Rect,
  image: ImageData,
): Generator<void, void> {
  const { width, height, data } = image;
  const [surfaces, ray, sample] = [new Surfaces(scene), new Ray(scene.projection), new Sample()];
  const options = { alphaThreshold: 0, turn };
  for (let i = 0; i < width * height; i++) {
    const x = shown.x + (((i % width) + 0.5) / width) * shown.width;
    const y = shown.y + ((Math.floor(i / width) + 0.5) / height) * shown.height;
    const { items, count } = surfaces.find({ x, y }, options);
    let [red, green, blue, alpha] = [0, 0, 0, 0];
    for (let j = 0; j < count && alpha < 255; j++) {
      const { piece } = items[j];
      if (piece.entity !== null || !samplePiece(piece, ray.aim(x, y), sample)) continue;
      const through = 1 - alpha / 255;
      red += through * sample.red;
      green += through * sample.green;
      blue += through * sample.blue;
      alpha += through * sample.alpha;
    }
    const straight = 255 / alpha;
    if (alpha > 0) data.set([red * straight, green * straight, blue * straight, alpha], 4 * i);
    if (i % width === width - 1) yield;
  }
}
