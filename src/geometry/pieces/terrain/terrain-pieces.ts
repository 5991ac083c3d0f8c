import type { Edges } from '../../../math/shapes.js';
import type { Frame } from '../../../scene/art/frame.js';
import type { Stamp } from '../../../scene/art/stamp.js';
import { ACTOR, GROUND } from '../../surface/bands.js';
import { CLIPPED } from '../../surface/piece.js';
import type { Drawable } from '../drawable.js';
import { reachOfTiles } from '../tiles/tile-reach.js';
import { turnTop } from '../tiles/turned-tiles.js';
import type { Viewpoint } from '../viewpoint.js';
import type { Visit } from '../visit.js';
import { placeOnColumn, visitBox, visitCliff } from './column-faces.js';
import {
  aimColumn,
  coverOf,
  describeColumn,
  isBesideSlope,
  isGround,
  isSheer,
  needsOnlyBoxes,
  shownHeight,
  valueAt,
} from './column.js';
import { includeDraped, visitDrapedLayers } from './draped-tiles.js';
import { baseOf, visitSlopedColumn } from './sloped-column.js';

/** Opaque cells of height 0 belong to the ground band, and all others to the actor band. */
export function visitTerrain(visit: Visit, band: number): void {
  const { scene, viewpoint, walk } = visit;
  const { terrain } = scene;
  if (terrain.heights.count === 0 || (band === ACTOR && !hasRaisedTerrain(scene))) return;
  visit.piece.band = band;
  const reach = reachOfTerrain(scene, viewpoint, band, visit.reach);
  walk.start(terrain.heights, scene.projection, visit.area, reach, viewpoint.turn);
  while (walk.next()) {
    if (isGround(scene, walk.x, walk.y, walk.value) !== (band === GROUND)) continue;
    visitColumn(visit, walk.x, walk.y);
  }
  if (band === ACTOR) visitDrapedLayers(visit);
}

function hasRaisedTerrain({ terrain }: Drawable): boolean {
  return terrain.maxHeight > 0 || terrain.hasSheer;
}

/** How far a column extends from its cell's top vertex. */
export function reachOfTerrain(
  scene: Drawable,
  { turn }: Viewpoint,
  band: number,
  reach: Edges,
): Edges {
  const { terrain, projection } = scene;
  const tops = reachOfTiles(scene, terrain.usedTops, false, turn);
  const height = band === GROUND ? 0 : terrain.maxHeight;
  reach.left = tops.left;
  reach.right = tops.right;
  reach.top = tops.top;
  reach.bottom = tops.bottom;
  includeDraped(reach, scene, turn);
  reach.top -= height * projection.unitZ;
  return reach;
}

/** Visits one cell's box, then the art of its cliffs from the bottom up, then that of its top. */
export function visitColumn(visit: Visit, gridX: number, gridY: number): void {
  const { scene, column, piece, placement } = visit;
  const { terrain, projection } = scene;
  aimColumn(visit, gridX, gridY);
  const { x, y } = column;
  const { isSloped } = terrain;
  if (!isSloped) column.height = shownHeight(visit, x, y);
  else if (visitSlopedColumn(visit)) return;
  const { height } = column;
  const color = terrain.colors.get(gridX, gridY);
  if (needsOnlyBoxes(visit, color)) return visitBox(visit, 0, true);
  const sheer = isSheer(color);
  // What the two neighbours in front cover is left out.
  const covered = isSloped
    ? baseOf(visit, sheer)
    : Math.min(coverOf(visit, x + 1, y, sheer), coverOf(visit, x, y + 1, sheer));
  const base = Math.min(height, Math.max(0, covered));
  const exposed = base < height;

  const topId = terrain.tops.get(gridX, gridY);
  const top = visit.frameOfTileId(topId);
  const showsTop = !top?.stamp || (top.stamp.soft && color !== 0);
  if (showsTop || exposed) visitBox(visit, base, showsTop);
  if (exposed) visitCliff(visit, base);

  const stamp = top && placeTop(visit, topId, top);
  if (!top || !stamp) return;
  if (
    !showsTop &&
    !stamp.soft &&
    (exposed || isAtFootOfCliff(visit) || (isSloped && isBesideSlope(visit)))
  ) {
    // Art has a stepped edge and a cliff a straight one. A slightly larger copy fills the gaps.
    const middleY = projection.screenY(x + 0.5, y + 0.5, column.height);
    describeColumn(visit, column.height);
    placement.enlarge(1 + 1.5 / projection.halfHeight, projection.screenX(x, y), middleY);
    piece.show(stamp, placement);
    piece.fitBox(projection);
    piece.flags |= CLIPPED;
    visit.emit();
    placeTop(visit, topId, top);
  }
  // Art that is only the diamond lies flat, or the steps of its edge would poke through shadows.
  const isFlat = stamp.height * placement.downY <= projection.tileHeight + 1;
  describeColumn(visit, isFlat ? height : 0);
  piece.show(stamp, placement);
  visit.emit();
}

function placeTop(visit: Visit, id: number, frame: Frame): Stamp | null {
  const { scene, column } = visit;
  placeOnColumn(visit, id, frame, column.height);
  const turns = visit.turnsLeftFor(scene.tiles.kinds[id - 1]);
  return turns > 0 && frame.stamp ? turnTop(visit, frame.stamp, turns) : frame.stamp;
}

function isAtFootOfCliff(visit: Visit): boolean {
  const { heights, maxHeight } = visit.scene.terrain;
  const { x, y, height } = visit.column;
  if (maxHeight <= height) return false;
  return Math.max(valueAt(visit, heights, x - 1, y), valueAt(visit, heights, x, y - 1)) > height;
}
