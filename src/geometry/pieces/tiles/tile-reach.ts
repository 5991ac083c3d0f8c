import type { Projection } from '../../../math/projection.js';
import { clearEdges, emptyEdges, include } from '../../../math/shapes.js';
import type { Edges } from '../../../math/shapes.js';
import type { Frame } from '../../../scene/art/frame.js';
import { Placement } from '../../../scene/art/placement.js';
import type { CellHost } from '../../../scene/cells/cell-host.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../../../scene/cells/tiles.js';
import type { TileSettings } from '../../../scene/cells/tiles.js';
import { placeOnCell } from './tile-art.js';

interface KnownReach extends Edges {
  revision: number;
}

const known = new WeakMap<ReadonlySet<number>, KnownReach[]>();
const placement = new Placement();

/** How far the art of a set of tiles extends from a cell's top vertex. It holds the cell too. */
export function reachOfTiles(
  scene: CellHost,
  ids: ReadonlySet<number>,
  swapped: boolean,
  turn: number,
): Edges {
  // Each term only ever rises, so the sum changes whenever one of them does.
  const revision = scene.art.revision + scene.tiles.revision + ids.size + Number(swapped);
  let byTurn = known.get(ids);
  if (byTurn === undefined) known.set(ids, (byTurn = []));
  const reach = (byTurn[turn] ??= { ...emptyEdges(), revision: -1 });
  if (reach.revision === revision) return reach;
  const { projection } = scene;
  reach.revision = revision;
  clearEdges(reach);
  for (const id of ids) {
    const { settings, art } = scene.tiles.kinds[id - 1];
    for (const { frame } of art?.steps ?? []) {
      if (frame === null || frame.width === 0 || frame.height === 0) continue;
      // Only anchored art leaves its rectangle when it is flipped.
      const mirrored = settings.anchored ? [0, FLIP_X + FLIP_Y] : [0];
      for (const flips of swapped ? [...mirrored, FLIP_DIAGONAL] : mirrored) {
        placeOnCell(placement, projection, settings, frame, flips, 0, 0);
        placement.include(reach, 0, 0, frame.width, frame.height);
        if (turn !== 0 || settings.direction !== 0) {
          includeAdapted(reach, frame, settings, projection);
        }
      }
    }
  }
  reach.left = Math.min(reach.left, -projection.halfWidth) - 1;
  reach.right = Math.max(reach.right, projection.halfWidth) + 1;
  reach.top = Math.min(reach.top, 0) - 1;
  reach.bottom = Math.max(reach.bottom, projection.tileHeight) + 1;
  return reach;
}

/** Art with one view may be mirrored or turned about the middle of its box, which itself moves. */
function includeAdapted(
  reach: Edges,
  frame: Frame,
  tile: TileSettings,
  projection: Projection,
): void {
  const { halfWidth, halfHeight } = projection;
  const art = emptyEdges();
  placement.include(art, 0, 0, frame.width, frame.height);
  const moved = 2 * (Math.abs(tile.boxOffset[0]) + Math.abs(tile.boxOffset[1]));
  const across = Math.max(-art.left, art.right, 1.5 * halfWidth) + moved * halfWidth + 4;
  const down = (across * halfHeight) / halfWidth;
  include(reach, {
    left: -across,
    right: across,
    top: Math.min(art.top - moved * halfHeight, halfHeight - down),
    bottom: Math.max(art.bottom + moved * halfHeight, halfHeight + down),
  });
}
