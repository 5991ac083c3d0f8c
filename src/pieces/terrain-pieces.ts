import type { Edges } from '../math/shapes.js';
import type { Frame } from '../art/frame.js';
import type { Stamp } from '../art/stamp.js';
import type { ChunkGrid } from '../cells/chunk-grid.js';
import { opposite, turnedCellX, turnedCellY, turnedSide } from '../math/turn.js';
import { ACTOR, GROUND } from '../surface/bands.js';
import { CLIPPED, NO_TOP, SHADED } from '../surface/piece.js';
import type { Drawable } from './drawable.js';
import { RARE } from './rare-shapes.js';
import { cutLevel } from './reveal.js';
import { placeOnCell, reachOfTiles } from './tile-art.js';
import type { Viewpoint } from './viewpoint.js';
import type { Visit } from './visit.js';

const DEFAULT_COLOR = 0x8c9484ff;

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
  reach.top = tops.top - height * projection.unitZ;
  reach.bottom = tops.bottom;
  return reach;
}

/** Visits one cell's box, then the art of its cliffs from the bottom up, then that of its top. */
export function visitColumn(visit: Visit, gridX: number, gridY: number): void {
  const { scene, column, piece, placement } = visit;
  const { terrain, projection } = scene;
  const { turn } = visit.viewpoint;
  const x = (column.x = turnedCellX(turn, gridX, gridY));
  const y = (column.y = turnedCellY(turn, gridX, gridY));
  column.gridX = gridX;
  column.gridY = gridY;
  column.low = shownHeight(visit, x, y);
  const ramp = column.low < terrain.heights.get(gridX, gridY) ? null : terrain.rampAt(gridX, gridY);
  column.ramp = ramp && turnedSide(turn, ramp);
  column.high = ramp === null ? column.low : column.low + terrain.rises.get(gridX, gridY);
  const color = terrain.colors.get(gridX, gridY);
  const rgba = color || DEFAULT_COLOR;
  const sheer = (rgba & 255) < 255;
  // What the two neighbours in front cover is left out.
  const covered = Math.min(coverOf(visit, x + 1, y, sheer), coverOf(visit, x, y + 1, sheer));
  const base = Math.min(column.low, covered);
  const exposed = base < column.high;

  const topId = terrain.tops.get(gridX, gridY);
  const top = frameOf(visit, topId);
  const showsTop = top?.stamp ? (top.stamp.soft ? color !== 0 : column.ramp !== null) : true;
  if (showsTop || exposed) {
    describe(visit, base);
    piece.fitBox(projection);
    piece.color = rgba >>> 8;
    piece.opacity = (rgba & 255) / 255;
    piece.flags |= (scene.shade ? SHADED : 0) | (showsTop ? 0 : NO_TOP);
    visit.emit();
  }

  const cliffId = exposed ? terrain.cliffs.get(gridX, gridY) : 0;
  const cliff = frameOf(visit, cliffId);
  const period = cliff === null ? 1 : levelsOfCliff(scene, cliffId, cliff);
  for (let copy = Math.ceil((column.high - base) / period); cliff?.stamp && copy > 0; copy--) {
    describe(visit, base);
    place(visit, cliffId, cliff, column.high - copy * period);
    piece.show(cliff.stamp, placement);
    piece.flags |= CLIPPED | NO_TOP;
    visit.emit();
  }

  const stamp = top && placeTop(visit, topId, top);
  if (!top || !stamp) return;
  if (!showsTop && !stamp.soft && (exposed || isAtFootOfCliff(visit))) {
    // Art has a stepped edge and a cliff a straight one. A slightly larger copy fills the gaps.
    const middleY = projection.screenY(x + 0.5, y + 0.5, column.low);
    describe(visit, column.high);
    placement.enlarge(1 + 1.5 / projection.halfHeight, projection.screenX(x, y), middleY);
    piece.show(stamp, placement);
    piece.fitBox(projection);
    piece.flags |= CLIPPED;
    visit.emit();
    placeTop(visit, topId, top);
  }
  // Art that is only the diamond lies flat, or the steps of its edge would poke through shadows.
  const isFlat = stamp.height * placement.downY <= projection.tileHeight + 1;
  describe(visit, isFlat && column.ramp === null ? column.high : 0);
  if (column.ramp !== null && scene.tiles.kinds[topId - 1].settings.ramp === null) shear(visit);
  piece.show(stamp, placement);
  visit.emit();
}

function placeTop(visit: Visit, id: number, frame: Frame): Stamp | null {
  const { scene, column } = visit;
  place(visit, id, frame, column.low);
  const turns = visit.turnsLeftFor(scene.tiles.kinds[id - 1]);
  return turns > 0 && frame.stamp && RARE.shapes
    ? RARE.shapes.turnTop(visit, frame.stamp, turns)
    : frame.stamp;
}

function isAtFootOfCliff(visit: Visit): boolean {
  const { heights, ramps, maxHeight } = visit.scene.terrain;
  const { x, y, low } = visit.column;
  if (maxHeight <= low) return false;
  return (
    Math.max(valueAt(visit, heights, x - 1, y), valueAt(visit, heights, x, y - 1)) > low ||
    valueAt(visit, ramps, x - 1, y) + valueAt(visit, ramps, x, y - 1) > 0
  );
}

/** What a grid holds for a cell of the turned grid. */
function valueAt({ viewpoint }: Visit, grid: ChunkGrid, x: number, y: number): number {
  const back = opposite(viewpoint.turn);
  return grid.get(turnedCellX(back, x, y), turnedCellY(back, x, y));
}

function isGround({ terrain }: Drawable, x: number, y: number, height: number): boolean {
  return height === 0 && terrain.ramps.get(x, y) === 0 && !isSheer(terrain.colors.get(x, y));
}

function isSheer(color: number): boolean {
  return color !== 0 && (color & 255) < 255;
}

function shownHeight(visit: Visit, x: number, y: number): number {
  const { scene, box: footprint } = visit;
  const height = valueAt(visit, scene.terrain.heights, x, y);
  if (scene.cutaway === null || height <= 0) return height;
  footprint.x0 = x;
  footprint.y0 = y;
  footprint.x1 = x + 1;
  footprint.y1 = y + 1;
  return Math.min(height, Math.max(0, cutLevel(visit, footprint)));
}

/** How high a cell hides its neighbour. Water hides water, so a lake shows no inner walls. */
function coverOf(visit: Visit, x: number, y: number, fromSheer: boolean): number {
  const { terrain } = visit.scene;
  if (terrain.hasSheer && !fromSheer && isSheer(valueAt(visit, terrain.colors, x, y))) return 0;
  return Math.max(0, shownHeight(visit, x, y));
}

function frameOf(visit: Visit, id: number): Frame | null {
  return id === 0 ? null : visit.frameOfTile(visit.scene.tiles.kinds[id - 1]);
}

/** Cliff art hangs from the top and repeats downward. Its faces slope by half a tile's height. */
function levelsOfCliff({ projection, tiles }: Drawable, id: number, frame: Frame): number {
  const height = tiles.kinds[id - 1].settings.drawSize?.[1] ?? frame.height / frame.scale;
  return Math.max(1, height - projection.halfHeight) / projection.unitZ;
}

function describe({ box, piece, column }: Visit, base: number): void {
  box.x0 = column.x;
  box.y0 = column.y;
  box.x1 = column.x + 1;
  box.y1 = column.y + 1;
  box.z0 = base;
  box.z1 = column.high;
  piece.reset(box);
  if (column.ramp !== null) piece.makeRamp(column.ramp, column.low);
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

/** Tilts flat art onto the ramp: each point rises by the ramp's height above its low end. */
function shear({ scene, column, piece, placement }: Visit): void {
  const { halfWidth, halfHeight, unitZ } = scene.projection;
  const perX = ((piece.slopeX - piece.slopeY) * unitZ) / (2 * halfWidth);
  const perY = ((piece.slopeX + piece.slopeY) * unitZ) / (2 * halfHeight);
  const flatY = placement.originY + column.low * unitZ;
  placement.originY -=
    (piece.planeZ - column.low) * unitZ + perX * placement.originX + perY * flatY;
  placement.acrossY -= perX * placement.acrossX;
  // Seen exactly edge-on there would be no texel to find.
  placement.downY *= 1 - perY || 1e-6;
}
