import type { Projection } from '../../math/projection.js';
import { clearEdges, emptyEdges } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import type { Frame } from '../../scene/art/frame.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../../scene/cells/tiles.js';
import type { TileSettings } from '../../scene/cells/tiles.js';
import { Placement } from '../../scene/art/placement.js';
import type { CellHost } from '../../scene/cells/cell-host.js';
import type { LayerSettings } from '../../scene/cells/layer.js';
import { includeAdapted } from './rare/one-view.js';

/** Places a tile's frame on the cell whose top vertex lies at a screen point. */
export function placeOnCell(
  placement: Placement,
  projection: Projection,
  tile: TileSettings,
  frame: Frame,
  flips: number,
  vertexX: number,
  vertexY: number,
): void {
  const { drawSize, offset } = tile;
  const width = drawSize === null ? frame.width / frame.scale : drawSize[0];
  const height = drawSize === null ? frame.height / frame.scale : drawSize[1];
  const swapped = (flips & FLIP_DIAGONAL) !== 0;
  const signX = flips & FLIP_X ? -1 : 1;
  const signY = flips & FLIP_Y ? -1 : 1;
  let left = vertexX - projection.halfWidth + offset[0];
  let top = vertexY + projection.tileHeight + offset[1] - (swapped ? width : height);
  if (Number.isInteger(projection.tileWidth) && Number.isInteger(projection.tileHeight)) {
    // As Tiled draws it: on whole pixels, with halves going right and down.
    left = Math.floor(left + 0.5);
    top = Math.floor(top + 0.5);
  }
  placement.originX = signX < 0 ? left + (swapped ? height : width) : left;
  placement.originY = signY < 0 ? top + (swapped ? width : height) : top;
  placement.acrossX = swapped ? 0 : (signX * width) / frame.width;
  placement.acrossY = swapped ? (signY * width) / frame.width : 0;
  placement.downX = swapped ? (signX * height) / frame.height : 0;
  placement.downY = swapped ? 0 : (signY * height) / frame.height;
}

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
      for (const flips of swapped ? [0, FLIP_DIAGONAL] : [0]) {
        placeOnCell(placement, projection, settings, frame, flips, 0, 0);
        placement.include(reach, 0, 0, frame.width, frame.height);
        if (turn !== 0 || settings.direction)
          includeAdapted(reach, placement, frame, settings, projection);
      }
    }
  }
  reach.left = Math.min(reach.left, -projection.halfWidth) - 1;
  reach.right = Math.max(reach.right, projection.halfWidth) + 1;
  reach.top = Math.min(reach.top, 0) - 1;
  reach.bottom = Math.max(reach.bottom, projection.tileHeight) + 1;
  return reach;
}

/** Whether a tile is more than a card. */
export function statesShape(tile: TileSettings, layer: LayerSettings): boolean {
  const hasBox = tile.size !== null || tile.boxOffset[0] !== 0 || tile.boxOffset[1] !== 0;
  if (hasBox || tile.ramp !== null || (tile.walkable ?? layer.walkable) === true) return true;
  return layer.elevation !== null || layer.tileHeight !== null;
}
