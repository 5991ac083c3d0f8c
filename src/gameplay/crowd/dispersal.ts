import { emptyBox } from '../../math/shapes.js';
import type { Body } from '../movers/body.js';
import { areKin } from '../movers/neighbours.js';
import { NOISE } from '../world/block.js';
import { areLevel } from './contact.js';
import type { Member } from './member.js';

/** Where walls have turned it this often, there is no room to be had. */
const MAX_TRIES = 32;
/** The steps of the R2 sequence, which spreads points evenly over a square. */
const [SPREAD_X, SPREAD_Y] = [0.7548776662466927, 0.5698402909980532];

const area = emptyBox();
const found: number[] = [];

/** One that it is inside of. Those that are loose themselves do not count, so a heap is no burden. */
function hostOf(body: Body): Body | null {
  const { grid, tenants } = body.commons;
  const count = grid.search(body.around.widen(body.x, body.y, -NOISE, area), found);
  for (let i = 0; i < count; i++) {
    if (!areLevel(body, found[i], -NOISE)) continue;
    const other = tenants[found[i]] as Body;
    if (!areKin(body.entity, other.entity)) return other;
  }
  return null;
}

/** Makes a loose member one of the crowd, if it is clear of the others. Returns whether it was. */
export function join(member: Member): boolean {
  if (hostOf(member.body) !== null) return false;
  member.body.setLoose(false);
  member.exitsTried = 0;
  return true;
}

/** Walks a loose member on toward free ground. Returns false if it has given that up. */
export function disperse(member: Member): boolean {
  const { stride } = member;
  if (member.exitsTried > MAX_TRIES || stride === 0 || !member.body.grounded) return false;
  if (member.exitsTried === 0) turn(member, hostOf(member.body));
  if (member.sidestep(member.wayX * stride, member.wayY * stride) < stride / 2) turn(member, null);
  return true;
}

/** Each takes a way of its own, roughly away from `host`. */
function turn(member: Member, host: Body | null): void {
  const { body } = member;
  const seed = 1 + body.id + 1000 * member.exitsTried++;
  head(member, ((seed * SPREAD_X) % 1) - 0.5, ((seed * SPREAD_Y) % 1) - 0.5);
  if (host === null) return;
  const [awayX, awayY] = [body.x - host.x, body.y - host.y];
  const length = 0.9 * Math.sqrt(awayX * awayX + awayY * awayY);
  if (length > NOISE) head(member, member.wayX + awayX / length, member.wayY + awayY / length);
}

function head(member: Member, dx: number, dy: number): void {
  const length = Math.sqrt(dx * dx + dy * dy);
  member.wayX = dx / length;
  member.wayY = dy / length;
}
