import { holds } from '../../math/cell-range.js';
import { FieldError, LIMITS } from '../../math/checks.js';
import { finish } from '../../math/job.js';
import type { Job } from '../../math/job.js';
import { checkPoint } from '../../math/points.js';
import type { PointLike } from '../../math/points.js';
import { forEachCell } from '../../scene/cells/cell-bounds.js';
import { TileLayer } from '../../scene/cells/tile-layer.js';
import type { Recorder } from '../../scene/changes/change-log.js';
import type { ClockListener } from '../../scene/changes/clock.js';
import { tell } from '../../scene/changes/listeners.js';
import { checkScene } from '../../scene/checks.js';
import type { Scene } from '../../scene/scene.js';
import { chunkAt, placeKey } from './chunk.js';
import type { Chunk, ChunkContent, ChunkSource } from './chunk.js';
import { checkStreamOptions } from './options.js';
import type { StreamOptions, StreamSettings } from './options.js';
import { visitPlaces } from './patch-places.js';
import type { Thing } from './residents.js';
import { Surroundings } from './surroundings.js';
import type { StreamCenter } from './surroundings.js';
import { Transfer } from './transfer.js';
import type { Plot } from './transfer.js';

const LOADS_AT_ONCE = 8;
/** Milliseconds before a failed load is tried again. Each failure doubles it. */
const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 8000];

/** A chunk that is near, or that has yet to leave. */
interface Visit {
  readonly plot: Plot;
  state: 'due' | 'loading' | 'loaded' | 'failed' | 'present';
  /** Aborts its load, or the wait before the next. */
  cancel: () => void;
  source: ChunkSource;
  /** The entities and lights that its load has added so far. */
  readonly came: Thing[];
  failures: number;
  error: unknown;
}

/** Keeps the chunks near some points in a scene, and the others out. See `streamChunks`. */
export class ChunkStream {
  /** The list of the options. It may be changed, or replaced. */
  around: StreamCenter[];
  private readonly settings: StreamSettings;
  private readonly surroundings: Surroundings;
  private readonly transfer: Transfer;
  /** The chunks that are visited or changed. */
  private readonly plots = new Map<number, Plot>();
  private readonly visits = new Map<Plot, Visit>();
  /** Nearest first. */
  private coming: Visit[] = [];
  private going: Visit[] = [];
  /** Only one chunk at a time is partly in the scene. */
  private job: { plot: Plot; steps: Job } | null = null;
  private loads = 0;
  /** Whether `load` has ever given a promise. */
  private isLoadSlow = false;
  private needsPlan = true;
  private isStreaming = false;
  private isDisposed = false;
  /** Calls into the program, which wait until what it does there would count as edits. */
  private readonly notices: (() => void)[] = [];
  private readonly waiters: (() => void)[] = [];
  private readonly recorder: Recorder;
  private readonly ticker: ClockListener;

  /** @internal */
  constructor(
    private readonly scene: Scene,
    options: StreamOptions,
  ) {
    const { changes, clock } = checkScene(scene);
    const { around, size, radius } = (this.settings = checkStreamOptions(options));
    if (changes.hasStream) throw new FieldError('scene', 'it has a stream; dispose of that first');
    this.around = around;
    this.surroundings = new Surroundings(scene, size, radius);
    this.surroundings.follow(around);
    this.transfer = new Transfer(scene, size);
    this.recorder = {
      willChange: (owner, x, y) => this.willChange(owner, x, y),
      willPatch: (patch) => this.willPatch(patch),
    };
    const hasWork = (): boolean => this.hasWork();
    this.ticker = {
      tick: () => this.update(),
      get due() {
        return hasWork() ? -Infinity : Infinity;
      },
    };
    this.noteWhatIsThere();
    // First, so that a chunk is back before a journal reads what one of its cells holds.
    changes.recorders.unshift(this.recorder);
    changes.hasStream = changes.hadStream = true;
    clock.listeners.add(this.ticker);
    changes.touch();
  }

  /** The chunks that are wholly in the scene. */
  get chunks(): Chunk[] {
    return [...this.visits.keys()].filter((plot) => this.isWhole(plot)).map(({ chunk }) => chunk);
  }

  /** Whether the chunk of a grid point is wholly in the scene. */
  has(point: PointLike): boolean {
    const { x, y } = this.scene.projection.gridToCell(checkPoint('point', point));
    const plot = this.plots.get(this.keyAt(x, y));
    return plot !== undefined && this.isWhole(plot);
  }

  /** Works for some milliseconds. It is called each time that the scene's time is set, as a view does. */
  update(budget: number = this.settings.budget): void {
    if (this.isDisposed || this.isStreaming || !this.hasWork()) return;
    const deadline = performance.now() + budget;
    this.stream(() => {
      do {
        this.job ??= this.nextJob();
        if (this.job === null) break;
        if (this.job.steps.next().done) this.job = null;
      } while (performance.now() < deadline);
    });
    this.giveNotices();
  }

  /** Loads all that is near, with no budget. It rejects if a load fails. */
  async ready(): Promise<void> {
    for (const visit of this.visits.values()) if (visit.state === 'failed') this.retry(visit);
    while (!this.isDisposed) {
      this.update(Infinity);
      const failed = this.coming.find(({ state }) => state === 'failed');
      if (failed) throw failed.error;
      if (this.hasWork()) await Promise.resolve();
      else if (this.coming.some(({ state }) => state === 'loading')) {
        await new Promise<void>((resolve) => this.waiters.push(resolve));
      } else return;
    }
  }

  /** What has changed in each chunk, in the scene or kept, by its `key`. It is to be spread over what `load` gives. */
  save(): Record<string, ChunkContent> {
    this.finishJob();
    const saved = [...this.plots.values()].map((plot) => [
      plot.chunk.key,
      finish(this.transfer.save(plot)),
    ]);
    return Object.fromEntries(saved.filter(([, content]) => content !== null));
  }

  /** Stops. What is in the scene stays there, and what was kept is lost. */
  dispose(): void {
    if (this.isDisposed) return;
    const { changes, clock } = this.scene;
    this.finishJob();
    this.isDisposed = true;
    changes.recorders.splice(changes.recorders.indexOf(this.recorder), 1);
    changes.hasStream = false;
    clock.listeners.delete(this.ticker);
    for (const visit of this.visits.values()) visit.cancel();
    for (const held of [this.visits, this.plots, this.transfer.homes]) held.clear();
    this.coming = this.going = [];
    this.wake();
    this.giveNotices();
  }

  private isWhole(plot: Plot): boolean {
    return this.visits.get(plot)?.state === 'present' && this.job?.plot !== plot;
  }

  private keyAt(x: number, y: number): number {
    const { size } = this.settings;
    return placeKey(Math.floor(x / size), Math.floor(y / size));
  }

  private plotAt(x: number, y: number): Plot {
    const { size } = this.settings;
    const key = this.keyAt(x, y);
    let plot = this.plots.get(key);
    if (plot === undefined) {
      const chunk = chunkAt(Math.floor(x / size) + 0, Math.floor(y / size) + 0, size);
      const nothing = { original: null, kept: null, keptFog: null };
      this.plots.set(key, (plot = { chunk, isChanged: false, isFogChanged: false, ...nothing }));
    }
    return plot;
  }

  private visitOf(plot: Plot): Visit {
    let visit = this.visits.get(plot);
    if (visit === undefined) {
      const unloaded = { source: null, came: [], failures: 0, error: null };
      this.visits.set(plot, (visit = { plot, state: 'due', cancel() {}, ...unloaded }));
      this.needsPlan = true;
    }
    return visit;
  }

  /** No load would bring it back. */
  private noteWhatIsThere(): void {
    const { terrain, layers, projection, fog } = this.scene;
    const painted = layers.filter((layer) => layer instanceof TileLayer && !layer.transient);
    for (const grid of [...terrain.grids, ...painted.map((layer) => (layer as TileLayer).cells)]) {
      forEachCell(projection, grid, (x, y) => (this.plotAt(x, y).isChanged = true));
    }
    fog?.cells.forEach((x, y) => (this.plotAt(x, y).isFogChanged = true));
  }

  private willChange(owner: object, x: number, y: number): void {
    const { scene, job } = this;
    if (this.isStreaming && job !== null && holds(job.plot.chunk, x, y)) return;
    const isFog = owner === scene.fog;
    if (!isFog && owner !== scene.terrain && !this.transfer.streams(owner)) return;
    // If it is leaving, that ends first, and may make the stream forget it.
    if (job !== null && holds(job.plot.chunk, x, y)) this.finishJob();
    const plot = this.plotAt(x, y);
    if (!this.isStreaming) this.recall(plot, isFog);
    if (isFog) plot.isFogChanged = true;
    else plot.isChanged = true;
  }

  private willPatch(patch: Record<string, unknown>): void {
    if (this.isStreaming) return;
    const recallAt = (x: number, y: number, isFog: boolean): void => {
      if (!(Math.max(Math.abs(x), Math.abs(y)) <= LIMITS.coordinate)) return;
      const plot = isFog ? this.plots.get(this.keyAt(x, y)) : this.plotAt(x, y);
      if (plot) this.recall(plot, isFog);
    };
    this.finishJob();
    visitPlaces(patch, {
      cell: (x, y) => recallAt(x, y, false),
      fogCell: (x, y) => recallAt(x, y, true),
      name: (id) => {
        for (const kind of ['entity', 'light']) {
          const home = this.transfer.homes.get(`${kind} ${id}`);
          if (home) this.recall(home, false);
        }
      },
    });
  }

  /** Puts a chunk in now, to be edited, if that needs no wait. If it is far, it soon leaves again. */
  private recall(plot: Plot, onlyFog: boolean): void {
    const state = this.visits.get(plot)?.state ?? 'due';
    const canLoad = state === 'loaded' || (state === 'due' && !this.isLoadSlow);
    if (onlyFog ? !plot.keptFog : !plot.kept && !canLoad) return;
    this.finishJob();
    const visit = this.visitOf(plot);
    this.job = { plot, steps: onlyFog ? this.restoreFog(plot) : this.enter(visit) };
    this.finishJob();
  }

  private *restoreFog(plot: Plot): Job {
    yield this.transfer.restoreFog(plot);
  }

  private finishJob(): void {
    const { job } = this;
    if (job === null || this.isStreaming) return;
    this.stream(() => finish(job.steps));
    this.job = null;
  }

  private stream(work: () => void): void {
    const { recorders } = this.scene.changes;
    for (const recorder of recorders) recorder.willStream?.();
    this.isStreaming = true;
    try {
      work();
    } finally {
      this.isStreaming = false;
      for (const recorder of recorders) recorder.didStream?.();
    }
  }

  private giveNotices(): void {
    for (const notice of this.notices.splice(0)) tell(notice, undefined);
  }

  private hasWork(): boolean {
    if (this.surroundings.follow(this.around)) this.needsPlan = true;
    if (this.needsPlan) this.plan();
    const { job, going, coming, notices } = this;
    return job !== null || going.length + notices.length > 0 || coming.some(this.canGoOn);
  }

  private readonly canGoOn = ({ state, plot }: Visit): boolean =>
    state === 'loaded' || (state === 'due' && (plot.kept !== null || this.loads < LOADS_AT_ONCE));

  private plan(): void {
    const { surroundings } = this;
    const { size } = this.settings;
    const near = [...surroundings.near().values()].map(([x, y]) => ({
      visit: this.visitOf(this.plotAt(x * size, y * size)),
      distance: surroundings.distanceTo(x, y),
    }));
    this.coming = near
      .filter(({ visit }) => visit.state !== 'present')
      .sort((a, b) => a.distance - b.distance)
      .map(({ visit }) => visit);
    this.going = [...this.visits.values()].filter(({ plot: { chunk } }) =>
      surroundings.isFar(chunk.x, chunk.y),
    );
    for (const visit of this.going) if (visit.state === 'loading') this.retry(visit);
    this.needsPlan = false;
  }

  /** What is near goes first, unless far chunks are piling up. */
  private nextJob(): ChunkStream['job'] {
    if (this.needsPlan) this.plan();
    const visit = this.coming.find(this.canGoOn);
    if (visit && 2 * this.going.length <= this.visits.size) {
      return { plot: visit.plot, steps: this.enter(visit) };
    }
    const far = this.going.pop();
    return far ? { plot: far.plot, steps: this.leave(far) } : null;
  }

  private *enter(visit: Visit): Job {
    const { transfer } = this;
    const { plot, came } = visit;
    try {
      if (plot.kept) yield* transfer.restore(plot);
      else {
        if (visit.state === 'due') this.load(visit);
        if (visit.state === 'loading') return;
        yield;
        const { source } = visit;
        const content =
          typeof source === 'function' ? transfer.residents.watch(source, came) : source;
        yield* transfer.enter(plot, content ?? {}, came);
      }
      visit.state = 'present';
      came.length = 0;
      this.notices.push(() => this.settings.onReady?.(plot.chunk));
    } catch (error) {
      yield* transfer.abandon(plot, came);
      this.fail(visit, error);
    }
    visit.source = null;
  }

  private load(visit: Visit): void {
    const life = new AbortController();
    const call = (): unknown => this.settings.load(visit.plot.chunk, life.signal);
    const result = this.transfer.residents.watch(call, visit.came);
    if (typeof (result as Partial<Promise<unknown>> | undefined)?.then !== 'function') {
      Object.assign(visit, { state: 'loaded', source: result });
      return;
    }
    const end = (source: ChunkSource): void => {
      if (life.signal.aborted) return;
      this.loads--;
      Object.assign(visit, { state: 'loaded', source, cancel() {} });
      this.wake();
    };
    this.loads++;
    this.isLoadSlow = true;
    visit.state = 'loading';
    visit.cancel = () => {
      end(null);
      life.abort();
    };
    // A rejection takes the same way as content that is bad.
    (result as Promise<ChunkSource>).then(end, (error: unknown) =>
      end(() => {
        throw error;
      }),
    );
  }

  private fail(visit: Visit, error: unknown): void {
    const pause = Math.min(FIRST_PAUSE * 2 ** visit.failures++, LONGEST_PAUSE);
    const timer = setTimeout(() => this.retry(visit), pause);
    Object.assign(visit, { state: 'failed', error, cancel: () => clearTimeout(timer) });
    this.notices.push(() => this.settings.onError(error, visit.plot.chunk));
  }

  private retry(visit: Visit): void {
    visit.cancel();
    visit.state = 'due';
    this.wake();
  }

  private *leave(visit: Visit): Job {
    const { transfer } = this;
    const { plot } = visit;
    visit.cancel();
    if (visit.state === 'present') {
      const saved = yield* transfer.leave(plot, this.settings.unload !== undefined);
      const { kept, keptFog, isChanged, isFogChanged } = plot;
      if (saved) {
        const isAsLeft = (): boolean => plot.kept === kept && plot.keptFog === keptFog;
        this.notices.push(() => void this.store(plot, saved, isChanged || isFogChanged, isAsLeft));
      }
    } else {
      yield* transfer.abandon(plot, visit.came);
      transfer.takeFog(plot);
    }
    this.visits.delete(plot);
    this.needsPlan = true;
    if (!plot.isChanged && !plot.isFogChanged) this.drop(plot);
  }

  private async store(
    plot: Plot,
    saved: ChunkContent,
    isChanged: boolean,
    isAsLeft: () => boolean,
  ): Promise<void> {
    const { keep, unload, onError } = this.settings;
    try {
      await unload?.(plot.chunk, saved, isChanged);
    } catch (error) {
      return onError(error, plot.chunk);
    }
    // An undo cannot wait for a load.
    const hasJournal = this.scene.changes.recorders.some((one) => one !== this.recorder);
    if (isChanged && !keep && !hasJournal && !this.visits.has(plot) && isAsLeft()) this.drop(plot);
  }

  private drop(plot: Plot): void {
    this.transfer.forget(plot);
    this.plots.delete(this.keyAt(plot.chunk.minX, plot.chunk.minY));
  }

  private wake(): void {
    this.scene.changes.touch();
    for (const resolve of this.waiters.splice(0)) resolve();
  }
}

/**
 * Loads the chunks near some points into a scene, nearest first and a little in each frame, and takes
 * far ones out again. What has changed in a chunk is there when it returns.
 */
export function streamChunks(scene: Scene, options: StreamOptions): ChunkStream {
  return new ChunkStream(scene, options);
}
