import { DrawList } from '../gpu/draw-list.js';
import type { Records } from '../gpu/records.js';

/** What each of the actors' passes draws, in the order of the passes. */
export class ActorLists {
  /** By depth: opaque texels in tie order; what may tie with them, again; and then translucent texels. */
  readonly solid: DrawList;
  readonly tied: DrawList;
  readonly translucent: DrawList;
  /** In a painter's order: every texel, and then the depths that silhouettes need. */
  readonly painted: DrawList;
  readonly hiders: DrawList;
  readonly silhouettes: DrawList;
  readonly onTop: DrawList;

  constructor(records: Records) {
    this.solid = new DrawList(records);
    this.tied = new DrawList(records);
    this.translucent = new DrawList(records);
    this.painted = new DrawList(records);
    this.hiders = new DrawList(records);
    this.silhouettes = new DrawList(records);
    this.onTop = new DrawList(records);
  }

  /** Whether any pass after `solid` is tested against depths. */
  get testsDepthsLater(): boolean {
    return !(this.tied.isEmpty && this.translucent.isEmpty && this.silhouettes.isEmpty);
  }

  clear(): void {
    this.solid.clear();
    this.tied.clear();
    this.translucent.clear();
    this.painted.clear();
    this.hiders.clear();
    this.silhouettes.clear();
    this.onTop.clear();
  }
}
