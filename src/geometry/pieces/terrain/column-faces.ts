import type { Frame } from '../../../scene/art/frame.js';
import { CLIPPED, NO_TOP, SHADED } from '../../surface/piece.js';
import type { Drawable } from '../drawable.js';
import { placeOnCell } from '../tiles/tile-art.js';
import type { Visit } from '../visit.js';
import { describeColumn } from './column.js';

const DEFAULT_COLOR = 0x8c9484ff;

type Shaper = (visit: Visit) => void;

/** `slope` gives a piece the top of a column that is not level. */
export function visitBox(visit: Visit, base: number, showsTop: boolean, slope?: Shaper): void {
  const { scene, column, piece } = visit;
  const rgba = scene.terrain.colors.get(column.gridX, column.gridY) || DEFAULT_COLOR;
  describeColumn(visit, base);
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
  const cliff = visit.frameOfTileId(id);
  if (!cliff?.stamp) return;
  const period = levelsOfCliff(scene, id, cliff);
  for (let copy = Math.ceil((column.height - base) / period); copy > 0; copy--) {
    describeColumn(visit, base);
    placeOnColumn(visit, id, cliff, column.height - copy * period);
    piece.show(cliff.stamp, placement);
    piece.flags |= CLIPPED | NO_TOP;
    slope?.(visit);
    visit.emit();
  }
}

/** Cliff art hangs from the top and repeats downward. Its faces slope by half a tile's height. */
function levelsOfCliff({ projection, tiles }: Drawable, id: number, frame: Frame): number {
  const height = tiles.kinds[id - 1].settings.drawSize?.[1] ?? frame.height / frame.scale;
  return Math.max(1, height - projection.halfHeight) / projection.unitZ;
}

export function placeOnColumn(
  { scene, column, placement }: Visit,
  id: number,
  frame: Frame,
  level: number,
): void {
  const { projection, tiles } = scene;
  const vertexX = projection.screenX(column.x, column.y);
  const vertexY = projection.screenY(column.x, column.y, level);
  placeOnCell(placement, projection, tiles.kinds[id - 1].own, frame, 0, vertexX, vertexY);
}
