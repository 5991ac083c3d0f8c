/** Which object layers entities walk among by default: those where depth gives Tiled's picture. */
import type { Edges } from '../../math/shapes.js';
import type { TileLayer } from '../../scene/cells/tile-layer.js';
import { TILE_ID_MASK } from '../../scene/cells/tiles.js';
import { CellWalk } from '../../geometry/pieces/cell-walk.js';
import { type ConvertedLayer, most, riseOf, TALL } from './bands.js';
import type { Figure } from './tile-objects.js';

const NOISE = 1e-6;

/**
 * The actor layers: `tiles` or else the layer with the most objects, and the layers of tall objects
 * next to it. `open` are those that may be chosen.
 */
export function withObjects(
  tiles: ConvertedLayer | undefined,
  open: ConvertedLayer[],
  all: ConvertedLayer[],
): ConvertedLayer[] {
  const first =
    tiles ?? most(open, ({ figures = [] }) => (depthAgrees(figures) ? figures.length : 0));
  if (!first) return [];
  const drawn = all.filter(
    ({ source, figures, uses }) =>
      source.visible && (figures?.length ?? uses?.some(Boolean) ?? true),
  );
  const tall = (1 + TALL) * first.layer.scene.projection.tileHeight;
  let chosen = [first];
  for (const step of [1, -1]) {
    for (let at = drawn.indexOf(first) + step; open.includes(drawn[at]); at += step) {
      const { figures = [] } = drawn[at];
      const together = step > 0 ? [...chosen, drawn[at]] : [drawn[at], ...chosen];
      const fits =
        figures.some(({ top, bottom }) => bottom - top > tall) &&
        depthAgrees(together.flatMap((entry) => entry.figures ?? [])) &&
        (!tiles || keepsOrder(figures, tiles.layer as TileLayer, step));
      if (!fits) break;
      chosen = together;
    }
  }
  return chosen;
}

/** Whether, of any two that overlap, the one that Tiled draws later does not stand behind. */
function depthAgrees(figures: Figure[]): boolean {
  if (figures.some(({ rotated }) => rotated)) return false;
  const fromLeft = figures
    .map((figure, order) => ({ ...figure, order }))
    .sort((a, b) => a.left - b.left);
  return fromLeft.every((a, index) => {
    for (let next = index + 1; fromLeft[next]?.left < a.right; next++) {
      const b = fromLeft[next];
      const [under, over] = a.order < b.order ? [a, b] : [b, a];
      if (a.top < b.bottom && b.top < a.bottom && over.feetY < under.feetY - NOISE) return false;
    }
    return true;
  });
}

/** Whether each figure stands in front of (1) or behind (−1) all the tiles that it overlaps. */
function keepsOrder(figures: Figure[], layer: TileLayer, side: number): boolean {
  const { projection, tiles } = layer.scene;
  const walk = new CellWalk();
  // One walk for each figure, as far round it as the largest tile reaches.
  const places = new Map([...layer.usedTiles].map((id) => [id, placeOfTile(layer, id)]));
  const reach = [...places.values()].reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
  return figures.every((figure) => {
    walk.start(layer.cells, projection, figure, reach);
    while (walk.next()) {
      const id = walk.value & TILE_ID_MASK;
      const { left, top, right, bottom } = places.get(id)!;
      const [x, y] = [projection.screenX(walk.x, walk.y), projection.screenY(walk.x, walk.y, 0)];
      const overlaps =
        x + left < figure.right &&
        figure.left < x + right &&
        y + top < figure.bottom &&
        figure.top < y + bottom;
      const isInOrder = side * (figure.feetY - y - projection.halfHeight) > NOISE;
      if (overlaps && !isInOrder && tiles.get(id)!.image !== null) return false;
    }
    return true;
  });
}

/** The rectangle of a tile's art, from its cell's top vertex. */
function placeOfTile({ scene }: TileLayer, id: number): Edges {
  const { projection } = scene;
  const { settings, art } = scene.tiles.kinds[id - 1];
  const left = settings.offset[0] - projection.halfWidth;
  const right = left + (settings.drawSize?.[0] ?? art?.steps[0].frame?.width ?? 0);
  return {
    left,
    right,
    top: -riseOf(id, scene),
    bottom: projection.tileHeight + settings.offset[1],
  };
}
