import type { Point2 } from '../../math/shapes.js';
import { SlopedTop } from '../../math/sloped-top.js';
import { BlockList } from '../../gameplay/world/block-list.js';
import { NOISE } from '../../gameplay/world/block.js';
import { Column } from '../../gameplay/world/column.js';
import type { Hit } from '../../geometry/picking/hit.js';
import type { Scene } from '../../scene/scene.js';

/** The surface of one cell: its height in the middle, and how much it rises across. */
export interface Ground {
  z: number;
  slopeX: number;
  slopeY: number;
  /** The terrain's top, if that is it and it slopes. Flat marks are draped over it. */
  top?: SlopedTop;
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
  if (isMeant) {
    const top = scene.terrain.slopedTop(x, y, new SlopedTop());
    const isTerrain = top && Math.abs(top.heightAt(x + 0.5, y + 0.5) - floor.z) < NOISE;
    if (isTerrain) return { z: floor.z, slopeX: 0, slopeY: 0, top };
    return { z: floor.z, slopeX: floor.slopeX, slopeY: floor.slopeY };
  }
  return z === undefined ? null : { z, slopeX: 0, slopeY: 0 };
}

/** A hit's cell, with the level of the floor that was hit if that is not the terrain. */
export function cellOfHit({ kind, cell, entity, face, point }: Hit): Point2 & { z?: number } {
  const isFloor = entity ? entity.walkable || entity.ramp !== null : kind === 'tile';
  if (!isFloor) return cell;
  if (face === 'top') return { ...cell, z: point.z };
  return entity && entity.ramp === null ? { ...cell, z: entity.getBox().z1 } : cell;
}
