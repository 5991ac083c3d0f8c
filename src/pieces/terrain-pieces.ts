import { emptyBox, emptyEdges, touches } from '../math/shapes.js';
import type { Edges, RampDirection } from '../math/shapes.js';
import type { Frame } from '../art/frame.js';
import type { Scene } from '../scene/scene.js';
import { CellWalk } from './cell-walk.js';
import { CLIPPED, NO_TOP, Piece, SHADED } from '../surface/piece.js';
import type { PieceVisitor } from '../surface/piece.js';
import { Placement } from '../art/placement.js';
import { cutLevel } from './reveal.js';
import { placeOnCell, reachOfTiles } from './tile-art.js';

const DEFAULT_COLOR = 0x8c9484ff;

const box = emptyBox();
const footprint = emptyBox();
const piece = new Piece();
const placement = new Placement();
const walk = new CellWalk();
const reach = emptyEdges();

/** The column being described. */
const column = { x: 0, y: 0, low: 0, high: 0, ramp: null as RampDirection | null };

/** Opaque cells of height 0 belong to the ground band, and all others to the actor band. */
export function visitTerrain(
  scene: Scene,
  band: 'ground' | 'actor',
  area: Edges,
  visit: PieceVisitor,
): void {
  const { terrain } = scene;
  if (terrain.heights.count === 0 || (band === 'actor' && !hasRaisedTerrain(scene))) return;
  const art = reachOfTerrain(scene, band);
  walk.start(terrain.heights, scene.projection, area, art);
  while (walk.next()) {
    if (isGround(scene, walk.x, walk.y, walk.value) !== (band === 'ground')) continue;
    visitColumn(scene, walk.x, walk.y, area, visit);
  }
}

export function hasRaisedTerrain({ terrain }: Scene): boolean {
  return terrain.maxHeight > 0 || terrain.hasSheer;
}

/** How far a column extends from its cell's top vertex. Valid until the next call. */
export function reachOfTerrain(scene: Scene, band: 'ground' | 'actor'): Edges {
  const { terrain, projection } = scene;
  const tops = reachOfTiles(scene, terrain.usedTops, false);
  const height = band === 'ground' ? 0 : terrain.maxHeight;
  reach.left = tops.left;
  reach.right = tops.right;
  reach.top = tops.top - height * projection.unitZ;
  reach.bottom = tops.bottom;
  return reach;
}

/** Visits one cell's box, then the art of its cliffs from the bottom up, then that of its top. */
export function visitColumn(
  scene: Scene,
  x: number,
  y: number,
  area: Edges,
  visit: PieceVisitor,
): void {
  const { terrain, projection } = scene;
  column.x = x;
  column.y = y;
  column.low = shownHeight(scene, x, y);
  column.ramp = column.low < terrain.heights.get(x, y) ? null : terrain.rampAt(x, y);
  column.high = column.ramp === null ? column.low : column.low + terrain.rises.get(x, y);
  const color = terrain.colors.get(x, y);
  const rgba = color || DEFAULT_COLOR;
  const sheer = (rgba & 255) < 255;
  // What the two neighbours in front cover is left out.
  const covered = Math.min(coverOf(scene, x + 1, y, sheer), coverOf(scene, x, y + 1, sheer));
  const base = Math.min(column.low, covered);
  const exposed = base < column.high;

  const topId = terrain.tops.get(x, y);
  const top = frameOf(scene, topId);
  const showsTop = top?.stamp ? (top.stamp.soft ? color !== 0 : column.ramp !== null) : true;
  if (showsTop || exposed) {
    describe(base);
    piece.fitBox(projection);
    piece.color = rgba >>> 8;
    piece.opacity = (rgba & 255) / 255;
    piece.flags |= (scene.shade ? SHADED : 0) | (showsTop ? 0 : NO_TOP);
    if (piece.opacity > 0 && touches(piece, area)) visit(piece);
  }

  const cliffId = exposed ? terrain.cliffs.get(x, y) : 0;
  const cliff = frameOf(scene, cliffId);
  const period = cliff === null ? 1 : levelsOfCliff(scene, cliffId, cliff);
  for (let copy = Math.ceil((column.high - base) / period); cliff?.stamp && copy > 0; copy--) {
    describe(base);
    place(scene, cliffId, cliff, column.high - copy * period);
    piece.show(cliff.stamp, placement);
    piece.flags |= CLIPPED | NO_TOP;
    if (touches(piece, area)) visit(piece);
  }

  if (!top?.stamp) return;
  if (!showsTop && !top.stamp.soft && (exposed || isAtFootOfCliff(scene))) {
    // Art has a stepped edge and a cliff a straight one. A slightly larger copy fills the gaps.
    const { halfWidth, halfHeight, unitZ } = projection;
    const middleY = (x + y + 1) * halfHeight - column.low * unitZ;
    describe(column.high);
    place(scene, topId, top, column.low);
    placement.enlarge(1 + 1.5 / halfHeight, (x - y) * halfWidth, middleY);
    piece.show(top.stamp, placement);
    piece.fitBox(projection);
    piece.flags |= CLIPPED;
    if (touches(piece, area)) visit(piece);
  }
  place(scene, topId, top, column.low);
  // Art that is only the diamond lies flat, or the steps of its edge would poke through shadows.
  const isFlat = top.stamp.height * placement.downY <= projection.tileHeight + 1;
  describe(isFlat && column.ramp === null ? column.high : 0);
  if (column.ramp !== null && scene.tiles.kinds[topId - 1].settings.ramp === null) shear(scene);
  piece.show(top.stamp, placement);
  if (touches(piece, area)) visit(piece);
}

function isAtFootOfCliff({ terrain }: Scene): boolean {
  const { x, y, low } = column;
  if (terrain.maxHeight <= low) return false;
  return (
    Math.max(terrain.heights.get(x - 1, y), terrain.heights.get(x, y - 1)) > low ||
    terrain.ramps.get(x - 1, y) + terrain.ramps.get(x, y - 1) > 0
  );
}

function isGround({ terrain }: Scene, x: number, y: number, height: number): boolean {
  return height === 0 && terrain.ramps.get(x, y) === 0 && !isSheer(terrain.colors.get(x, y));
}

function isSheer(color: number): boolean {
  return color !== 0 && (color & 255) < 255;
}

function shownHeight(scene: Scene, x: number, y: number): number {
  const height = scene.terrain.heights.get(x, y);
  if (scene.cutaway === null || height <= 0) return height;
  footprint.x0 = x;
  footprint.y0 = y;
  footprint.x1 = x + 1;
  footprint.y1 = y + 1;
  return Math.min(height, Math.max(0, cutLevel(scene, footprint)));
}

/** How high a cell hides its neighbour. Water hides water, so a lake shows no inner walls. */
function coverOf(scene: Scene, x: number, y: number, fromSheer: boolean): number {
  const { terrain } = scene;
  if (terrain.hasSheer && !fromSheer && isSheer(terrain.colors.get(x, y))) return 0;
  return Math.max(0, shownHeight(scene, x, y));
}

function frameOf({ tiles, time, changes }: Scene, id: number): Frame | null {
  const art = id === 0 ? null : tiles.kinds[id - 1].art;
  if (art === null) return null;
  const frame = art.frameAt(time);
  if (art.nextChange < changes.nextFrame) changes.nextFrame = art.nextChange;
  return frame;
}

/** Cliff art hangs from the top and repeats downward. Its faces slope by half a tile's height. */
function levelsOfCliff({ projection, tiles }: Scene, id: number, frame: Frame): number {
  const height = tiles.kinds[id - 1].settings.drawSize?.[1] ?? frame.height / frame.scale;
  return Math.max(1, height - projection.halfHeight) / projection.unitZ;
}

function describe(base: number): void {
  box.x0 = column.x;
  box.y0 = column.y;
  box.x1 = column.x + 1;
  box.y1 = column.y + 1;
  box.z0 = base;
  box.z1 = column.high;
  piece.reset(box);
  if (column.ramp !== null) piece.makeRamp(column.ramp, column.low);
  piece.feetZ = 0;
  piece.gridX = column.x;
  piece.gridY = column.y;
}

function place({ projection, tiles }: Scene, id: number, frame: Frame, level: number): void {
  const vertexX = (column.x - column.y) * projection.halfWidth;
  const vertexY = (column.x + column.y) * projection.halfHeight - level * projection.unitZ;
  placeOnCell(placement, projection, tiles.kinds[id - 1].settings, frame, 0, vertexX, vertexY);
}

/** Tilts flat art onto the ramp: each point rises by the ramp's height above its low end. */
function shear({ projection }: Scene): void {
  const { halfWidth, halfHeight, unitZ } = projection;
  const perX = ((piece.slopeX - piece.slopeY) * unitZ) / (2 * halfWidth);
  const perY = ((piece.slopeX + piece.slopeY) * unitZ) / (2 * halfHeight);
  const flatY = placement.originY + column.low * unitZ;
  placement.originY -=
    (piece.planeZ - column.low) * unitZ + perX * placement.originX + perY * flatY;
  placement.acrossY -= perX * placement.acrossX;
  // Seen exactly edge-on there would be no texel to find.
  placement.downY *= 1 - perY || 1e-6;
}
