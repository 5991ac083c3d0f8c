import type { Patch } from 'dimetric';
import { createStore, delMany, get, getMany, keys, setMany, type UseStore } from 'idb-keyval';

/** What a level was when it was opened or last saved. */
export interface Base {
  name: string;
  text: string;
  /** Where it lay among the files that it came with. */
  folder: string;
  /** The store's version of it. `undefined` says that it belongs to no store. */
  version?: string | null;
  /** Whether a file holds just this. */
  isSaved: boolean;
}

interface Head {
  /** Which page's level it is. */
  key: string;
  time: number;
  count: number;
  isSaved: boolean;
}

export interface Restored {
  base: Base;
  files: Map<string, Uint8Array>;
  patches: Patch[];
  isSaved: boolean;
}

/** After a reload, the page before may take a moment to let go of its draft. */
const HANDOVER_MS = 1000;

let database: UseStore | undefined;
const drafts = (): UseStore => (database ??= createStore('dimetric-editor', 'drafts'));

/** A level's unsaved work in the browser's storage: its base, and a patch for each step since. */
export class Draft {
  /** Why the last write failed, if it did. */
  error: Error | null = null;
  private base: Base | null = null;
  private patches: Patch[] = [];
  /** What the storage holds already. */
  private written = { base: null as Base | null, count: 0, files: -1 };
  private queue: Promise<void> = Promise.resolve();
  private waiting = 0;
  private release: (() => void) | null = null;

  constructor(
    private readonly key: string,
    private readonly id: string = crypto.getRandomValues(new Uint32Array(2)).join('-'),
  ) {}

  /** The newest draft for a key that no open tab is working on. Unsaved ones come first. */
  static async find(key: string): Promise<{ draft: Draft; restored: Restored } | null> {
    const heads = (await keys<[string, string]>(drafts())).filter(([, part]) => part === 'head');
    const found = (await getMany<Head>(heads, drafts()))
      .map((head, i) => ({ ...head!, id: heads[i][0] }))
      .filter((head) => head.key === key)
      .sort((a, b) => Number(a.isSaved) - Number(b.isSaved) || b.time - a.time);
    for (const { id } of found) {
      const draft = new Draft(key, id);
      if (await draft.hold()) return { draft, restored: await draft.read() };
    }
    return null;
  }

  /** Whether closing the page now would lose something. */
  get isBehind(): boolean {
    return this.waiting > 0 || this.error !== null;
  }

  /** Starts again from a base. Nothing is written until `write`. */
  rebase(base: Base, patches: readonly Patch[] = []): void {
    this.base = base;
    this.patches = [...patches];
  }

  add(patch: Patch): void {
    this.patches.push(patch);
  }

  /** Writes what is new, in one transaction. After a failure, the next write makes up for it. */
  write(files: ReadonlyMap<string, Uint8Array>, isSaved: boolean): Promise<void> {
    return this.inTurn(async () => {
      if (!this.release) await this.hold();
      const { id, key, base, written } = this;
      const from = base === written.base ? written.count : 0;
      const count = this.patches.length;
      const entries: [IDBValidKey, unknown][] = this.patches
        .slice(from)
        .map((patch, i) => [[id, from + i], JSON.stringify(patch)]);
      if (base !== written.base) entries.push([[id, 'base'], base]);
      if (files.size !== written.files) entries.push([[id, 'files'], files]);
      entries.push([[id, 'head'], { key, time: Date.now(), count, isSaved } satisfies Head]);
      const next = { base, count, files: files.size };
      await setMany(entries, drafts());
      this.written = next;
    });
  }

  /** Takes it out of the storage. It can be written again. */
  erase(): Promise<void> {
    return this.inTurn(async () => {
      const own = (await keys<[string, string]>(drafts())).filter(([id]) => id === this.id);
      await delMany(own, drafts());
      this.written = { base: null, count: 0, files: -1 };
    });
  }

  /** Lets another page take it up. */
  async close(): Promise<void> {
    await this.queue;
    this.release?.();
    this.release = null;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.waiting++;
    this.queue = this.queue
      .then(work)
      .then(
        () => void (this.error = null),
        (error: Error | null) => void (this.error = error ?? new Error('the storage refused')),
      )
      .finally(() => this.waiting--);
    return this.queue;
  }

  /** The browser takes the lock back when the page closes or crashes. */
  private hold(): Promise<boolean> {
    return new Promise((settle) => {
      const untilClosed = (): Promise<void> =>
        new Promise((release) => {
          this.release = release;
          settle(true);
        });
      navigator.locks
        .request(`dimetric-${this.id}`, { signal: AbortSignal.timeout(HANDOVER_MS) }, untilClosed)
        .catch(() => settle(false));
    });
  }

  private async read(): Promise<Restored> {
    const { id } = this;
    const { count, isSaved } = (await get<Head>([id, 'head'], drafts()))!;
    const base = (await get<Base>([id, 'base'], drafts()))!;
    const files = (await get<Map<string, Uint8Array>>([id, 'files'], drafts()))!;
    const places = Array.from({ length: count }, (_, i) => [id, i]);
    const texts = await getMany<string>(places, drafts());
    const patches = texts.map((text) => JSON.parse(text!) as Patch);
    this.rebase(base, patches);
    this.written = { base, count, files: files.size };
    return { base, files, patches, isSaved };
  }
}
