import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import type { Scene } from '../../scene/scene.js';
import { checkScene, isInRange } from '../checks.js';
import { BlockList } from './block-list.js';
import { NOISE } from './block.js';

const blocks = new BlockList();

/**
 * The height of the ground at a grid point: terrain, a ramp or a walkable top. With `z` it is the
 * highest at or under that level, and without it the lowest. `null` where there is none.
 */
export function groundHeight(scene: Scene, point: PointLike): number | null {
  checkScene(scene);
  const { x, y, z } = checkPoint('point', point);
  if (!isInRange({ x, y })) return null;
  const stack = blocks
    .gatherCell(scene, Math.floor(x), Math.floor(y))
    .keep((block) => block.isGround && block.covers(x, y))
    .toArray();
  const isBuried = (level: number): boolean =>
    stack.some((block) => block.z0 <= level + NOISE && block.topAt(x, y) > level + NOISE);
  const levels = stack.map((block) => block.topAt(x, y)).filter((level) => !isBuried(level));
  levels.sort((a, b) => a - b);
  return (z === undefined ? levels[0] : levels.findLast((level) => level <= z + NOISE)) ?? null;
}
