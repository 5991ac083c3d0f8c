import { NOISE, yieldsToWalkers } from '../world/block.js';
import type { Mover } from './mover.js';

/** How far ahead of its box a mover opens a door, in cells. */
const REACH = 0.25;

/** Opens the doors that a mover is about to walk into. */
export function openDoorsAhead({ body, route, steering }: Mover): void {
  const { around, x, y, z } = body;
  const dx = route === null ? steering.x : route.target.x - x;
  const dy = route === null ? steering.y : route.target.y - y;
  const length = Math.sqrt(dx * dx + dy * dy);
  if (length === 0 || body.hasOpenWay(dx * (REACH / length), dy * (REACH / length))) return;
  // On a path, it may turn or stop before it gets there.
  const share = route === null ? REACH / length : Math.min(1, REACH / length);
  around.lookAround(x, y);
  const { items, count } = around.blocks;
  for (let i = 0; i < count; i++) {
    const block = items[i];
    if (block.entity === null || !yieldsToWalkers(block.entity)) continue;
    const isLevel = block.z0 < z + around.shape.z1 - NOISE && block.z1 > z + NOISE;
    if (isLevel && around.touches(block, x + dx * share, y + dy * share)) block.entity.open = true;
  }
}
