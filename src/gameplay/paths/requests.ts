import type { Charts } from './charts.js';
import type { FloorGraph } from './floor-graph.js';
import type { Path } from './range.js';
import { Search } from './search.js';
import { SpreadSearch } from './spread-search.js';
import type { Question } from './spread-search.js';

/** A search that `Pathfinder.update` is working on, or has done. */
export interface PathRequest {
  readonly status: 'pending' | 'done' | 'cancelled' | 'failed';
  /** What `findPath` would give, once it is `done`. Otherwise `null`. */
  readonly path: Path | null;
  /** Gives `path` when it is done or cancelled. It is rejected with the error of a search that fails. */
  readonly result: Promise<Path | null>;
  /** Ends it, if it is still pending. */
  cancel(): void;
}

interface Pending {
  search: SpreadSearch;
  resolve(path: Path | null): void;
  reject(error: unknown): void;
}

type Request = { -readonly [Key in keyof PathRequest]: PathRequest[Key] };

/** The requests of one `Pathfinder`. Only the oldest is under way, so they share one search's arrays. */
export class Requests {
  private readonly pending = new Map<Request, Pending>();
  private search: Search;

  constructor(
    private readonly graph: FloorGraph,
    charts: Charts,
  ) {
    this.search = new Search(graph, charts);
  }

  add(question: Question): PathRequest {
    const search = new SpreadSearch(this.graph, question);
    let pending!: Pending;
    const request: Request = {
      status: 'pending',
      path: null,
      result: new Promise((resolve, reject) => (pending = { search, resolve, reject })),
      cancel: () => this.end(request, 'cancelled')?.resolve(null),
    };
    this.pending.set(request, pending);
    return request;
  }

  update(effort: number): void {
    const until = this.graph.effort + effort;
    for (const [request, { search }] of this.pending) {
      if (this.graph.effort >= until) return;
      try {
        const path = search.advance(this.search, until - this.graph.effort);
        if (path === undefined) return;
        if (request.status === 'pending') request.path = path;
        this.end(request, 'done')?.resolve(path);
      } catch (error) {
        this.end(request, 'failed')?.reject(error);
      }
    }
    if (this.search.isTooLarge) this.search = new Search(this.graph, this.search.charts);
  }

  private end(request: Request, status: PathRequest['status']): Pending | undefined {
    const pending = this.pending.get(request);
    if (this.pending.delete(request)) request.status = status;
    return pending;
  }
}
