import { withRoom } from '../../math/grow.js';
import { emptyEdges, touches } from '../../math/shapes.js';
import type { Edges } from '../../math/shapes.js';
import { IntList } from '../../geometry/order/lists.js';
import { NONE, ON_TOP, SILHOUETTE, SOFT } from '../actors/cast.js';
import type { Cast, CastWatcher } from '../actors/cast.js';
import { WORDS } from '../gpu/records.js';
import { PixelBox } from './pixel-space.js';
import type { PixelSpace } from './pixel-space.js';

/** What has changed is drawn live for this many frames, in case it changes again. */
const SETTLING_FRAMES = 30;
/** The same for an entity that is new, which shows in the very next frame whether it moves. */
const TRIAL_FRAMES = 2;
/** Values of `restsFrom`. */
const [UNSEEN, AT_ONCE] = [0, -1];

export interface StillListener {
  /** A still record that lay there has changed or gone. */
  lose(edges: Edges): void;
  /** A record there has become still. */
  gain(edges: Edges): void;
  loseAll(): void;
}

/** Watches the cast, and tells the records that belong in the cached picture from the live ones. */
export class StillSet implements CastWatcher {
  /** By record: whether it is still, and its place in the order that was last sorted. */
  isStill = new Uint8Array(0);
  places = new Int32Array(0);
  readonly stills = new IntList();
  readonly live = new IntList();
  /** What drawing each list costs, in pixels. */
  stillPixels = 0;
  livePixels = 0;
  /** The part of `stillPixels` whose records have translucent texels. */
  softPixels = 0;
  private readonly cast: Cast;
  private readonly listener: StillListener;
  /** By record: the frame from which it counts as still. */
  private restsFrom = new Float64Array(0);
  private frame = 0;
  private readonly edges = emptyEdges();
  private readonly shown = new PixelBox();
  private readonly lastView = emptyEdges();
  private readonly chains = [new IntList(), new IntList()];

  constructor(cast: Cast, listener: StillListener) {
    this.cast = cast;
    this.listener = listener;
    this.grow();
  }

  change(record: number, isSameOwner: boolean): void {
    if (record >= this.isStill.length) this.grow();
    if (this.isStill[record]) this.listener.lose(this.edgesOf(record));
    this.isStill[record] = 0;
    this.restsFrom[record] = isSameOwner ? this.frame + SETTLING_FRAMES : UNSEEN;
  }

  clear(): void {
    this.isStill.fill(0);
    this.lastView.left = Infinity;
    this.listener.loseAll();
  }

  /** A record that comes back the same keeps its pixels. Only one stretch may grow or shrink. */
  replace(oldFirst: number, newFirst: number): void {
    const before = this.listChain(oldFirst, this.chains[0]);
    const after = this.listChain(newFirst, this.chains[1]);
    const shorter = Math.min(before.length, after.length);
    let same = 0;
    while (same < shorter && this.inherit(before.data[same], after.data[same])) same++;
    for (let i = 1; i <= shorter - same; i++) {
      this.inherit(before.data[before.length - i], after.data[after.length - i]);
    }
    // Cells change too seldom to be worth drawing live.
    for (let i = 0; i < after.length; i++) this.restsFrom[after.data[i]] = AT_ONCE;
  }

  /**
   * Lists the still records among some entries, which are in the order of drawing or of ties, and
   * `shift` bits wider than a record's number. `painted` is the screen area of the picture's blocks.
   */
  listStills(
    entries: Int32Array,
    count: number,
    shift: number,
    space: PixelSpace,
    painted: Edges,
  ): void {
    const { kinds } = this.cast;
    const { isStill, places, restsFrom, stills, live } = this;
    const frame = ++this.frame;
    let pixels = 0;
    let softPixels = 0;
    stills.length = live.length = 0;
    for (let i = 0; i < count; i++) {
      const record = entries[i] >> shift;
      if (kinds[record] === ON_TOP) continue;
      places[record] = i;
      if (!isStill[record] && restsFrom[record] <= frame) this.settle(record, painted);
      if (!isStill[record]) live.push(record);
    }
    // By number, which is how they lie in memory.
    for (let record = 0; record < isStill.length; record++) {
      if (!isStill[record] || this.shown.intersect(space.measure(record), space.whole).area === 0)
        continue;
      stills.push(record);
      pixels += this.shown.cost;
      if (kinds[record] & SOFT) softPixels += this.shown.cost;
    }
    this.stillPixels = pixels;
    this.softPixels = softPixels;
  }

  /** Leaves only the live records in view. */
  measureLive(space: PixelSpace): void {
    const { data, length } = this.live;
    this.live.length = this.livePixels = 0;
    for (let i = 0; i < length; i++) {
      if (this.shown.intersect(space.measure(data[i]), space.whole).area === 0) continue;
      this.live.push(data[i]);
      this.livePixels += this.shown.cost;
    }
  }

  /** Call it last in each frame. */
  noteView(view: Edges): void {
    Object.assign(this.lastView, view);
  }

  private settle(record: number, painted: Edges): void {
    const { restsFrom, frame } = this;
    if (restsFrom[record] === UNSEEN) {
      // What a jump of the camera shows is taken to be still, or all of it would be painted twice.
      const edges = this.edgesOf(record);
      const isUncovered = touches(edges, painted) && !touches(edges, this.lastView);
      restsFrom[record] = isUncovered ? AT_ONCE : frame + TRIAL_FRAMES;
    }
    if (frame < restsFrom[record] || this.cast.kinds[record] & SILHOUETTE) return;
    this.isStill[record] = 1;
    this.listener.gain(this.edgesOf(record));
  }

  private inherit(before: number, after: number): boolean {
    const { words } = this.cast.records;
    for (let i = 0; i < WORDS; i++) {
      if (words[before * WORDS + i] !== words[after * WORDS + i]) return false;
    }
    this.isStill[after] = this.isStill[before];
    this.isStill[before] = 0;
    return true;
  }

  private listChain(first: number, list: IntList): IntList {
    list.length = 0;
    for (let record = first; record !== NONE; record = this.cast.next[record]) list.push(record);
    return list;
  }

  private edgesOf(record: number): Edges {
    return this.cast.records.edgesOf(record, this.edges);
  }

  private grow(): void {
    const { length } = this.cast.kinds;
    this.isStill = withRoom(this.isStill, length);
    this.places = withRoom(this.places, length);
    this.restsFrom = withRoom(this.restsFrom, length);
  }
}
