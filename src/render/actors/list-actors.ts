import type { DrawList } from '../gpu/draw-list.js';
import { FLOOR_LIFT, WORDS } from '../gpu/records.js';
import type { ActorLists } from './actor-lists.js';
import { CARD, ON_TOP, SILHOUETTE, SOFT, SOLID } from './actor-order.js';
import type { ActorSet } from './actor-set.js';
import { listHiders } from './silhouettes.js';
import type { SortedList } from './sorted-list.js';

/** For `tuple` and `frontmost`. */
export function listByKey(actors: ActorSet, lists: ActorLists): void {
  const { byTie, byTuple } = actors.order;
  list(actors, byTuple, SOLID | SOFT, lists.painted);
  list(actors, byTuple, SILHOUETTE, lists.silhouettes);
  list(actors, byTie, ON_TOP, lists.onTop);
  listHiders(lists);
}

/** For `zbuffer` and `exact`: all but the passes that draw translucent texels. */
export function listByDepth(actors: ActorSet, lists: ActorLists): void {
  const { byTie } = actors.order;
  list(actors, byTie, SOLID, lists.solid);
  list(actors, byTie, SILHOUETTE, lists.silhouettes);
  list(actors, byTie, ON_TOP, lists.onTop);
}

export function listTranslucent(actors: ActorSet, lists: ActorLists): void {
  list(actors, actors.order.byTuple, SOFT, lists.translucent);
}

/**
 * Cards on one level give the same picture by depth as painted in their tie order, which draws each
 * only once. If that is all there is, this lists them so. Returns whether it did.
 */
export function listLevelCards(actors: ActorSet, lists: ActorLists): boolean {
  const { records, order } = actors;
  const { items, count } = order.byTie.update();
  let level = NaN;
  for (let i = 0; i < count; i++) {
    const record = items[i];
    const kind = order.kinds[record];
    if (kind === ON_TOP) continue;
    const lift = records.table.floats[record * WORDS + FLOOR_LIFT];
    const isPlainCard = (kind & (CARD | SILHOUETTE)) === CARD && !records.isSloped(record);
    if (!isPlainCard || (i > 0 && lift !== level)) return false;
    level = lift;
  }
  list(actors, order.byTie, SOLID | SOFT, lists.painted);
  list(actors, order.byTie, ON_TOP, lists.onTop);
  return true;
}

function list(
  { order: { kinds } }: ActorSet,
  sorted: SortedList,
  kind: number,
  to: DrawList,
): void {
  const { items, count } = sorted.update();
  for (let i = 0; i < count; i++) if (kinds[items[i]] & kind) to.add(items[i]);
}
