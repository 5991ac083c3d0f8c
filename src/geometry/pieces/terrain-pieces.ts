import type { Edges } from '../../math/shapes.js';
import type { Frame } from '../../scene/art/frame.js';
import type { Stamp } from '../../scene/art/stamp.js';
import type { ChunkGrid } from '../../scene/cells/chunk-grid.js';
import { opposite, turnedCellX, turnedCellY } from '../../math/turn.js';
import { ACTOR, GROUND } from '../surface/bands.js';
import { CLIPPED, NO_TOP, SHADED } from '../surface/piece.js';
import type { Drawable } from './drawable.js';
import { includeDraped, visitDrapedLayers } from './rare/draped-tiles.js';
import { turnTop } from './rare/one-view.js';
import { isBesideSlope } from './rare/sheet.js';
import { baseOf, visitSlopedColumn } from './rare/sloped-column.js';
import { cutLevel } from './reveal.js';
import { placeOnCell, reachOfTiles } from './tile-art.js';
import type { Viewpoint } from './viewpoint.js';
import type { Visit } from './visit.js';

const DEFAULT_COLOR = 0x8c9484ff;
/** A flat entity is draped over terrain that lies within this many levels of it. */
export const DRAPE_LEVELS = 4;

type Shaper = (visit: Visit) => void;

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

export function aimColumn({ column, viewpoint }: Visit, gridX: number, gridY: number): void {
  column.x = turnedCellX(viewpoint.turn, gridX, gridY);
  column.y = turnedCellY(viewpoint.turn, gridX, gridY);
  column.gridX = gridX;
  column.gridY = gridY;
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
  const sheer = isSheer(color);
  // What the two neighbours in front cover is left out.
  const covered = isSloped
    ? baseOf(visit, sheer)
    : Math.min(coverOf(visit, x + 1, y, sheer), coverOf(visit, x, y + 1, sheer));
  const base = Math.min(height, Math.max(0, covered));
  const exposed = base < height;

  const topId = terrain.tops.get(gridX, gridY);
  const top = frameOf(visit, topId);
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
    describe(visit, column.height);
    placement.enlarge(1 + 1.5 / projection.halfHeight, projection.screenX(x, y), middleY);
    piece.show(stamp, placement);
    piece.fitBox(projection);
    piece.flags |= CLIPPED;
    visit.emit();
    placeTop(visit, topId, top);
  }
  // Art that is only the diamond lies flat, or the steps of its edge would poke through shadows.
  const isFlat = stamp.height * placement.downY <= projection.tileHeight + 1;
  describe(visit, isFlat ? height : 0);
  piece.show(stamp, placement);
  visit.emit();
}

/** `slope` gives a piece the top of a column that is not level. */
export function visitBox(visit: Visit, base: number, showsTop: boolean, slope?: Shaper): void {
  const { scene, column, piece } = visit;
  const rgba = scene.terrain.colors.get(column.gridX, column.gridY) || DEFAULT_COLOR;
  describe(visit, base);
  piece.fitBox(scene.projection);
  piece.color = rgba >>> 8;
  piece.opacity = (rgba & 255) / 255;
  piece.flags |= (scene.shade ? SHADED : 0) | (showsTop ? 0 : NO_TOP);
  slope?.(visit);
  visit.emit();
}

export function visitCliff(visit: Visit, base: number, slope?: Shaper): void {
  const { scene, column, piece, placement } = visit;
  const id = scene.terrain.cliffs.get(column.gridX, column.gridY);
  const cliff = frameOf(visit, id);
  if (!cliff?.stamp) return;
  const period = levelsOfCliff(scene, id, cliff);
  for (let copy = Math.ceil((column.height - base) / period); copy > 0; copy--) {
    describe(visit, base);
    place(visit, id, cliff, column.height - copy * period);
    piece.show(cliff.stamp, placement);
    piece.flags |= CLIPPED | NO_TOP;
    slope?.(visit);
    visit.emit();
  }
}

function placeTop(visit: Visit, id: number, frame: Frame): Stamp | null {
  const { scene, column } = visit;
  place(visit, id, frame, column.height);
  const turns = visit.turnsLeftFor(scene.tiles.kinds[id - 1]);
  return turns > 0 && frame.stamp ? turnTop(visit, frame.stamp, turns) : frame.stamp;
}

function isAtFootOfCliff(visit: Visit): boolean {
  const { heights, maxHeight } = visit.scene.terrain;
  const { x, y, height } = visit.column;
  if (maxHeight <= height) return false;
  return Math.max(valueAt(visit, heights, x - 1, y), valueAt(visit, heights, x, y - 1)) > height;
}

/** What a grid holds for a cell of the turned grid. */
export function valueAt({ viewpoint }: Visit, grid: ChunkGrid, x: number, y: number): number {
  const back = opposite(viewpoint.turn);
  return grid.get(turnedCellX(back, x, y), turnedCellY(back, x, y));
}

export function isGround({ terrain }: Drawable, x: number, y: number, height: number): boolean {
  if (height !== 0 || isSheer(terrain.colors.get(x, y))) return false;
  return !terrain.isSloped || terrain.ramps.get(x, y) + terrain.slopes.grid.get(x, y) === 0;
}

export function isSheer(color: number): boolean {
  return color !== 0 && (color & 255) < 255;
}

export function shownHeight(visit: Visit, x: number, y: number): number {
  const { scene, box: footprint } = visit;
  const height = valueAt(visit, scene.terrain.heights, x, y);
  if (scene.cutaway === null || height <= 0) return height;
  footprint.x0 = x;
  footprint.y0 = y;
  footprint.x1 = x + 1;
  footprint.y1 = y + 1;
  return Math.min(height, Math.max(0, cutLevel(visit, footprint)));
}

/** How high a cell hides its neighbour; below 0, not at all. Water hides water, so a lake shows no inner walls. */
export function coverOf(visit: Visit, x: number, y: number, fromSheer: boolean): number {
  const { terrain } = visit.scene;
  if (terrain.hasSheer && !fromSheer && isSheer(valueAt(visit, terrain.colors, x, y))) return -1;
  return shownHeight(visit, x, y);
}

export function frameOf(visit: Visit, id: number): Frame | null {
  return id === 0 ? null : visit.frameOfTile(visit.scene.tiles.kinds[id - 1]);
}

/** Cliff art hangs from the top and repeats downward. Its faces slope by half a tile's height. */
function levelsOfCliff({ projection, tiles }: Drawable, id: number, frame: Frame): number {
  const height = tiles.kinds[id - 1].settings.drawSize?.[1] ?? frame.height / frame.scale;
  return Math.max(1, height - projection.halfHeight) / projection.unitZ;
}

export function describe({ box, piece, column }: Visit, base: number): void {
  box.x0 = column.x;
  box.y0 = column.y;
  box.x1 = column.x + 1;
  box.y1 = column.y + 1;
  box.z0 = base;
  box.z1 = column.height;
  piece.reset(box);
  piece.feetZ = 0;
  piece.gridX = column.gridX;
  piece.gridY = column.gridY;
}

function place({ scene, column, placement }: Visit, id: number, frame: Frame, level: number): void {
  const { projection, tiles } = scene;
  const vertexX = projection.screenX(column.x, column.y);
  const vertexY = projection.screenY(column.x, column.y, level);
  placeOnCell(placement, projection, tiles.kinds[id - 1].settings, frame, 0, vertexX, vertexY);
}
