import { BlockList } from '../../motion/world/block-list.js';
import { Column } from '../../motion/world/column.js';
import type { Scene } from '../../scene/scene.js';

/** The surface of one cell: its height in the middle, and how much it rises across. */
export interface Ground {
  z: number;
  slopeX: number;
  slopeY: number;
}

/** A level further than this from every floor is meant as it is, in mid-air. */
const NEAR = 0.5 + 1e-6;

const blocks = new BlockList();
const column = new Column();

/** A grid cell's floor near level `z`, or without one its lowest floor. */
export function groundAt(scene: Scene, x: number, y: number, z?: number): Ground | null {
  column.survey(blocks.gatherCell(scene, x, y), x, y);
  const floor = z === undefined ? column.floors[0] : column.choose(z, 0);
  const isMeant = column.count > 0 && floor && Math.abs(floor.z - (z ?? floor.z)) <= NEAR;
  if (isMeant) return { z: floor.z, slopeX: floor.slopeX, slopeY: floor.slopeY };
  return z === undefined ? null : { z, slopeX: 0, slopeY: 0 };
}
