import { checkPositive } from '../../math/checks.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import { floorSnapped } from '../../math/shapes.js';
import type { Point2 } from '../../math/shapes.js';
import type { Entity } from '../../scene/entities/entity.js';
import type { Scene } from '../../scene/scene.js';
import { checkSize } from '../../scene/fields/kinds.js';
import type { Size } from '../../scene/fields/kinds.js';
import { checkGridPoint, checkScene } from '../checks.js';
import { BlockList } from './block-list.js';
import { NOISE } from './block.js';
import type { Block } from './block.js';
import { Column } from './column.js';
import { reachesMiddle, RIM } from './fences.js';
import { readObstacles } from './obstacles.js';
import type { ObstacleOptions } from './obstacles.js';

/** Whether a box can stand somewhere. */
export interface Placement {
  ok: boolean;
  /** The first that applies, in this order. */
  reason: 'off-map' | 'blocked' | 'occupied' | 'uneven' | null;
  /** The position that was asked about, at the level of the highest floor under it. */
  position: [number, number, number];
  /** The cells to which `reason` applies. */
  cells: Point2[];
  /** The entities in the way, in the order added. */
  entities: Entity[];
}

type Reason = NonNullable<Placement['reason']>;

const REASONS: readonly Reason[] = ['off-map', 'blocked', 'occupied', 'uneven'];
/** Cells along one side of a footprint. */
const MAX_SIDE = 1024;

/** The position nearest to a grid point at which a footprint lies squarely on whole cells. */
export function snapFootprint(point: PointLike, size: Size): [number, number] {
  const { x, y } = checkPoint('point', point);
  const [width, length] = checkSize('size', size);
  const snap = (middle: number, side: number): number => {
    const half = Math.max(1, Math.ceil(side - NOISE)) / 2;
    return floorSnapped(middle - half + 0.5) + half;
  };
  return [snap(x, width), snap(y, length)];
}

/**
 * Whether a box of this size has level, free ground at a position. Without a level in `position`
 * it stands on the lowest floor, and with one on the nearest.
 */
export function checkPlacement(
  scene: Scene,
  position: PointLike,
  size: Size,
  options: ObstacleOptions = {},
): Placement {
  const counts = readObstacles(checkScene(scene), options);
  const { x, y, z: wanted } = checkGridPoint('position', position);
  const [width, length, height = 1] = checkSize('size', size);
  checkPositive('size[0]', width, MAX_SIDE);
  checkPositive('size[1]', length, MAX_SIDE);
  const area = { x0: x - width / 2, y0: y - length / 2, x1: x + width / 2, y1: y + length / 2 };
  // A thin solid may run along its edge, as a wall does behind a bed.
  const [rimX, rimY] = [RIM * Math.min(1, width), RIM * Math.min(1, length)];
  const core = { x0: area.x0 + rimX, y0: area.y0 + rimY, x1: area.x1 - rimX, y1: area.y1 - rimY };

  const blocks = new BlockList();
  const column = new Column();
  const faults = new Map<Reason, Point2[]>(REASONS.map((reason) => [reason, []]));
  const entities = new Set<Entity>();
  const levels: { cell: Point2; z: number; isFlat: boolean }[] = [];
  for (let gridY = Math.floor(area.y0 + NOISE); gridY < area.y1 - NOISE; gridY++) {
    for (let gridX = Math.floor(area.x0 + NOISE); gridX < area.x1 - NOISE; gridX++) {
      const cell = scene.projection.gridToCell({ x: gridX, y: gridY });
      column.survey(blocks.gatherCell(scene, gridX, gridY, counts), gridX, gridY);
      const floor = column.choose(wanted, 0) ?? column.choose(0, 0);
      if (floor === undefined) {
        faults.get('off-map')!.push(cell);
        continue;
      }
      const { z, closed, isFlat } = floor;
      levels.push({ cell, z, isFlat });
      const isInTheWay = (block: Block): boolean =>
        block.overlapsFootprint(reachesMiddle(block, gridX, gridY) ? area : core) &&
        fills(block, z, height, gridX + 0.5, gridY + 0.5);
      const owners = blocks.keep(isInTheWay).toArray();
      for (const { entity } of owners) if (entity) entities.add(entity);
      if (closed || owners.some(({ entity }) => !entity)) faults.get('blocked')!.push(cell);
      else if (owners.length > 0) faults.get('occupied')!.push(cell);
    }
  }

  const top = levels.reduce((most, { z }) => Math.max(most, z), levels[0]?.z ?? wanted ?? 0);
  for (const { cell, z, isFlat } of levels) {
    if (!isFlat || z < top - NOISE) faults.get('uneven')!.push(cell);
  }
  const reason = REASONS.find((candidate) => faults.get(candidate)!.length > 0) ?? null;
  return {
    ok: reason === null,
    reason,
    position: [x, y, top],
    cells: reason === null ? [] : faults.get(reason)!,
    entities: [...entities].sort((a, b) => a.order - b.order),
  };
}

/** Whether a block reaches into the room above a floor. A flat obstacle lying on it does. */
function fills(block: Block, z: number, height: number, x: number, y: number): boolean {
  if (block.z0 > z + NOISE) return block.z0 < z + height - NOISE;
  return block.topAt(x, y) > z + NOISE || (!block.isGround && block.z0 >= z - NOISE);
}
