import { isContainer } from '../../formats/scene-file/json-fault.js';
import { isAsTaken, snapshot } from './snapshot.js';

interface Watched<Holder> {
  data: object;
  taken: unknown;
  holders: Set<Holder>;
}

/**
 * Finds `data` that was changed in place, of which the scene is not told. Only lists and plain objects
 * are compared, and one that many things share only once.
 */
export class DataWatch<Holder> {
  private readonly byData = new Map<object, Watched<Holder>>();
  private readonly byHolder = new Map<Holder, Watched<Holder>>();

  get isEmpty(): boolean {
    return this.byHolder.size === 0;
  }

  /** Gives a snapshot of what a holder now has. To be called after `visitChanged`. */
  watch(holder: Holder, data: unknown): unknown {
    if (this.byHolder.get(holder)?.data !== data) this.forget(holder);
    if (!isContainer(data)) return data;
    const watched = this.byData.get(data) ?? { data, taken: snapshot(data), holders: new Set() };
    this.byData.set(data, watched);
    this.byHolder.set(holder, watched);
    watched.holders.add(holder);
    return watched.taken;
  }

  snapshotOf(holder: Holder): unknown {
    return this.byHolder.get(holder)?.taken;
  }

  forget(holder: Holder): void {
    const watched = this.byHolder.get(holder);
    if (watched === undefined) return;
    this.byHolder.delete(holder);
    watched.holders.delete(holder);
    if (watched.holders.size === 0) this.byData.delete(watched.data);
  }

  /** During the visit, the snapshot is still the old one. */
  visitChanged(visit: (holder: Holder) => void): void {
    for (const watched of this.byData.values()) {
      if (isAsTaken(watched.data, watched.taken)) continue;
      for (const holder of watched.holders) visit(holder);
      watched.taken = snapshot(watched.data);
    }
  }
}
