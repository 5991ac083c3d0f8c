import type { Box, Point2 } from '../../math/shapes.js';
import { SlopedTop } from '../../math/sloped-top.js';
import { BlockList } from '../../gameplay/world/block-list.js';
import { NOISE } from '../../gameplay/world/block.js';
import type { Block } from '../../gameplay/world/block.js';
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

/** The boxes whose tops a mark at level `z` of a cell lies on, or `null` if it is in mid-air. */
export function floorsUnder(scene: Scene, x: number, y: number, z: number): Box[] | null {
  const { items, count } = blocks.gatherCell(scene, x, y);
  const isUnder = (block: Block): boolean =>
    block.covers(x + 0.5, y + 0.5) && Math.abs(block.topAt(x + 0.5, y + 0.5) - z) < NOISE;
  const floors = items.slice(0, count).filter(isUnder);
  const decals = scene
    .entitiesIn({ x0: x, y0: y, x1: x + 1, y1: y + 1 })
    .map((entity) => entity.getBox())
    .filter(({ z0, z1 }) => z0 === z && z1 === z);
  // What lies flat at level 0 is ground, and is drawn before all of these.
  const raised = floors.filter(({ z1, entity }) => z1 !== 0 || entity !== null);
  const boxes = raised.map(({ x0, y0, z0, x1, y1, z1, entity, layer }) => {
    return { x0, y0, z0: entity || layer ? z0 : 0, x1, y1, z1 };
  });
  return floors.length > 0 || z === 0 ? [...boxes, ...decals] : null;
}
